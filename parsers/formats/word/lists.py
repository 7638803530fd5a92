"""Works out the numbers that Word puts before the paragraphs of its automatic lists. The file does not hold them."""

import re
from collections.abc import Callable
from functools import cached_property

from msgspec import Struct

from parsers.formats.word.package import Element, Package
from parsers.formats.word.styles import ParagraphLook

_LEVELS = 9
_NUMERALS = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_NUMERALS |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def _roman(number: int) -> str:
    written = ""
    for numeral, value in _NUMERALS.items():
        count, number = divmod(number, value)
        written += numeral * count
    return written


def _letters(number: int) -> str:
    """Returns `aa` after `z`, and then `bb`, as Word does."""
    rounds, letter = divmod(number - 1, 26)
    return chr(ord("a") + letter) * (rounds + 1)


_FORMATS: dict[str, Callable[[int], str]] = {
    "lowerRoman": _roman,
    "upperRoman": lambda number: _roman(number).upper(),
    "lowerLetter": _letters,
    "upperLetter": lambda number: _letters(number).upper(),
    "decimalZero": "{:02}".format,
    "none": lambda _: "",
}
"""Any other format is written in figures: `ARTICLE ONE` is cited as Article 1."""


class _ListLevel(Struct, frozen=True):
    start: int = 1
    form: str = "decimal"
    pattern: str = ""
    """`%1.%2`: each figure stands for the count at that level."""
    style: str = ""
    restarted_by: int = _LEVELS
    """A paragraph in one of this many top levels starts its count again."""
    figures: bool = False
    """Word's "legal style", which writes every level in figures."""


class _List(Struct):
    levels: list[_ListLevel]
    counts: dict[int, int]
    """By level. Lists with one definition share it, and so go on from each other."""
    restarts: dict[int, int]
    """By level: the number at which this list starts, until its first paragraph there."""


class ListCounter:
    """Counts a document's numbered paragraphs. Give it each of them once, in order."""

    def __init__(self, package: Package) -> None:
        self._package, self._w, self._value = package, package.w, package.value
        self._lists: dict[str, _List | None] = {}
        self._counts: dict[Element, dict[int, int]] = {}

    def next(self, look: ParagraphLook) -> str:
        """Returns the number of the next paragraph, as Word shows it. A bullet, or no list, gives nothing."""
        if look.list_id not in self._lists:
            self._lists[look.list_id] = self._read(look.list_id) if look.list_id else None
        found = self._lists[look.list_id]
        if found is None:
            return ""
        levels, counts = found.levels, found.counts
        styled = (at for at, level in enumerate(levels) if level.style and level.style == look.style)
        depth = next(styled, 0) if look.list_level is None else min(look.list_level, _LEVELS - 1)
        for above in range(depth):
            counts.setdefault(above, levels[above].start)
        counts[depth] = found.restarts.pop(depth, counts.get(depth, levels[depth].start - 1) + 1)
        for below in range(depth + 1, _LEVELS):
            if depth < levels[below].restarted_by:
                counts.pop(below, None)

        def written(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            form = str if levels[depth].figures else _FORMATS.get(levels[at].form, str)
            return form(counts.get(at, levels[at].start))

        return "" if levels[depth].form == "bullet" else re.sub(r"%([1-9])", written, levels[depth].pattern).strip()

    @cached_property
    def _definitions(self) -> dict[tuple[str, str], Element]:
        """Returns the lists and their definitions, by kind and id, and definitions by their list style too."""
        w, root = self._w, self._package.part("numbering")
        found = {}
        for each in () if root is None else root.iterchildren(w + "num"):
            found["list", each.get(w + "numId", "")] = each
        for each in () if root is None else root.iterchildren(w + "abstractNum"):
            found["definition", each.get(w + "abstractNumId", "")] = each
            if style := self._value(each, "styleLink"):
                found["style", style] = each
        return found

    def _read(self, name: str) -> _List | None:
        w, own = self._w, self._definitions.get(("list", name))
        definition = None if own is None else self._definitions.get(("definition", self._value(own, "abstractNumId")))
        if own is None or definition is None:
            return None
        definition = self._definitions.get(("style", self._value(definition, "numStyleLink")), definition)
        described = {each.get(w + "ilvl"): each for each in (*definition.iter(w + "lvl"), *own.iter(w + "lvl"))}
        levels = [self._level(described[str(at)]) if str(at) in described else _ListLevel() for at in range(_LEVELS)]
        restarts = {
            _count(each.get(w + "ilvl", ""), 0): _count(start, 1)
            for each in own.iterchildren(w + "lvlOverride")
            if (start := self._value(each, "startOverride"))
        }
        return _List(levels, self._counts.setdefault(definition, {}), restarts)

    def _level(self, level: Element) -> _ListLevel:
        return _ListLevel(
            _count(self._value(level, "start"), 0),
            self._value(level, "numFmt"),
            self._value(level, "lvlText"),
            self._value(level, "pStyle"),
            _count(self._value(level, "lvlRestart"), _LEVELS),
            level.find(self._w + "isLgl") is not None and self._value(level, "isLgl") not in ("0", "false"),
        )


def _count(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,5}", text) else default
