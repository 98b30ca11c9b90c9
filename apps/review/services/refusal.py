class RefusedError(Exception):
    """Nothing was changed. The message tells the analyst why."""
