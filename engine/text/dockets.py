"""Tells when two ways of writing a docket number name the same case."""

import re
from functools import lru_cache

_OFFICE = re.compile(r"\b\d:")
_THOUSANDS = re.compile(r"(?<![\d-])(\d{1,3}),(?=\d{3}\b(?!-))")
_CENTURY = re.compile(r"^(?:19|20)(?=\d\d-)")
_AFTERWORD = re.compile(r"[,;(&]|(?<=\d{3})/|\band\b|(?<=\d{3})-[A-Z]{3}\b")
"""Begins a judge's initials, or the dockets that were joined to the first."""


@lru_cache(maxsize=1 << 12)
def docket_key(docket: str) -> str:
    """Returns the same text for `1:20-cv-01234-ABC` and `20 Civ. 1234`, and "" where there is no number."""
    number = _AFTERWORD.split(_THOUSANDS.sub(r"\1", _OFFICE.sub("", docket)), maxsplit=1)[0]
    parts = _CENTURY.sub("", "-".join(re.findall(r"\d+", number))).split("-")
    return "-".join(part.lstrip("0") or "0" for part in parts if part)


def same_docket(first: str, second: str) -> bool:
    """Returns whether both have a number, and it is the same."""
    return bool(key := docket_key(first)) and key == docket_key(second)
