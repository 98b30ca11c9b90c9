"""`newsdesk serve`: the processes of a running desk, and their supervisor."""
