class DeskError(Exception):
    """Something the user can put right. The command prints the message without a traceback."""
