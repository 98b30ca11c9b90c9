def is_loaded() -> bool:
    return False
