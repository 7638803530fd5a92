def is_sample(sha256: str) -> bool:
    return False
