"""Tells when two ways of writing a docket number name the same case."""

import re

_OFFICE = re.compile(r"\b\d:")
_AFTERWORD = re.compile(r"[,;(]|\band\b|(?<=\d{3})-[A-Z]{3}\b")
"""Begins a judge's initials, or the dockets that were joined to the first."""


def docket_key(docket: str) -> str:
    """Returns the same text for `1:20-cv-01234-ABC` and `20 Civ. 1234`, and "" where there is no number."""
    number = _AFTERWORD.split(_OFFICE.sub("", docket), maxsplit=1)[0]
    return "-".join(part.lstrip("0") or "0" for part in re.findall(r"\d+", number))


def same_docket(first: str, second: str) -> bool:
    return bool(key := docket_key(first)) and key == docket_key(second)
