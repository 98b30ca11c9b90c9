import os


def cores() -> int:
    """How many processes analyse at once: NEWSDESK_WORKERS, or one for each core that we may use."""
    chosen = os.environ.get("NEWSDESK_WORKERS", "")
    if chosen.isdecimal() and int(chosen) > 0:
        return int(chosen)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
