"""Tells the words of a title that name its own paper from those that name the paper that it is about."""

import re

_ACTS_ON = re.compile(
    r"(?i)\b(?:(?:motion|mot|answer|objections?|order|stipulation|application|request|petition)\b\.?[^;]*?"
    r"\b(?:to|for|on|re|regarding|granting|denying|dismissing|striking)|notice of(?! (?:filing|lodging|motion)))\b"
)
_WHICH = r"[\w.]+['’]s?|first|second|third|fourth|amended|am\.?|supplemental|verified|consolidated"
_PAPER = (
    r"compl(?:aint)?|decl(?:aration)?|affidavit|dep(?:o|osition)?|testimony|transcript|brief|motion|answer"
    r"|counterclaim|petition|indictment|report|order"
)
_ANOTHER = re.compile(
    rf"(?i)(?<![\w'’])(?:(?:{_WHICH})\s+(?:and\s+)?)*(?:(?:{_PAPER})s?\b|(?:first|second|third|amended)$)"
    r".*?(?=;|,? (?:and|with) (?:\w+ ){0,2}(?:memorandum|brief|counterclaim|motion)|$)"
)


def own_words(title: str) -> str:
    """Returns a title without the other paper that it names: a motion to dismiss an amended complaint is neither."""
    acts = _ACTS_ON.search(title)
    return title[: acts.end()] + _ANOTHER.sub("", title[acts.end() :], count=1).rstrip() if acts else title
