"""The kinds of process that make up a running desk."""

PIPELINE_QUEUES = ("analysis", "link")
"""Their work is computing: a process runs one task at a time, and yields the processor to pages."""
THREADED_QUEUES = ("collect", "interactive")
"""Their tasks mostly wait, for the network or the database."""
QUEUES = (*PIPELINE_QUEUES, *THREADED_QUEUES)
BACKGROUND_ROLES = (*QUEUES, "scheduler")
ROLES = ("web", *BACKGROUND_ROLES)
