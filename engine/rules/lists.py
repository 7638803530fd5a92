"""Reads an item of a list together with the words that introduce the list, as in a statute's "may not—"."""

import re

from engine.quotes.index import SourceIndex
from engine.text.sentences import sentence_starts

_LONGEST_LIST = 4000
"""Characters that are searched for a list's beginning."""
_DEEPEST = 3
"""Levels of a list within a list."""
_ITEM = re.compile(r"(?:^|[\n;:,—–-]|\b(?:or|and)\b)[ \t]*(?P<label>\((?P<name>\d{1,2}|[a-z]{1,4}|[A-Z])\))")
_LABEL = re.compile(r"\((?:1|[aAi])\)")
"""Every list has a first item."""
_INTRODUCES = re.compile(r"(?:(?: (?:do|engage in))? (?:any|either) of the following(?: \w+)?)?\s*(?:[:—–]|-+)\s*$")


def introduction(index: SourceIndex, offset: int) -> str | None:
    """Returns the sentence up to an offset with the list's other items taken out, or None outside a list."""
    floor = max(index.flow(offset).start, offset - _LONGEST_LIST)
    labelled = _LABEL.search(index.source.text, floor, offset)  # far quicker than looking for items
    items = list(_ITEM.finditer(index.source.text, floor, offset)) if labelled else []
    end = offset
    parts: list[str] = []
    for _ in range(_DEEPEST):
        if not items:
            break
        own = index.shown(items[-1].end(), end)
        first = _first_item(items)
        if first is None or sentence_starts(own + "A") or ";" in own:
            break
        opening = index.shown(floor, items[first].start("label")).rstrip()
        # A heading also ends in lower case, but the item under it begins a sentence of its own.
        runs_on = opening[-1:].islower() and not own.lstrip()[:1].isupper()
        if opening.endswith(".") or not (_INTRODUCES.search(opening) or runs_on):
            break
        parts.insert(0, _INTRODUCES.sub("", own))
        end, items = items[first].start("label"), items[:first]
    if not parts:
        return None
    opening = index.shown(items[-1].end() if items else floor, end)
    opening = opening[max([0, *sentence_starts(opening)]) :]
    return " ".join(" ".join([_INTRODUCES.sub("", opening), *parts]).split()) + " "


def _first_item(items: list[re.Match[str]]) -> int | None:
    """Returns the place of the item that opens the last item's list."""
    name = items[-1]["name"]
    roman = bool(re.fullmatch("[ivx]+", name)) and not (name == "i" and any(item["name"] == "h" for item in items))
    opener = "1" if name.isdigit() else "i" if roman else "a" if name.islower() else "A"
    return next((at for at in reversed(range(len(items))) if items[at]["name"] == opener), None)
