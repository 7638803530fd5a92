"""Parses a quotation into literal words, brackets and ellipses."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from engine.text.words import ELLIPSIS, LETTER, WORD, key, keys

_BRACKET = r"\[[^\[\]]*\]"
_ATTACHED = rf"(?:{LETTER}|\d|['’](?={LETTER}|\[))"
_ALTERED = re.compile(rf"(?<!{LETTER})(?<!\d){_ATTACHED}*+(?:{_BRACKET}{_ATTACHED}*+)+")
_EDITORIAL = re.compile(r"\[\s*(?:sic|¶|(?:emphasis|italics) \w+|(?:foot)?(?:notes?|fns?\.) omitted)[.!]?\s*\]", re.I)
# A bracket inside a word changes its case, or its ending or beginning; this many letters is generous for either.
_ALTERED_LETTERS = ".{0,7}"


class AtomKind(Enum):
    WORD = auto()
    ALTERED = auto()
    """A word with a bracket in it: `reache[d]`."""
    BRACKET = auto()
    """Words in brackets, which may stand for other words or for none."""
    EDITORIAL = auto()
    """A remark such as `[sic]`, which stands for nothing."""


@dataclass(frozen=True, slots=True)
class Atom:
    kind: AtomKind
    key: str
    """As it reads with any brackets opened; a bracket's words are parted by spaces."""
    start: int
    end: int
    pattern: re.Pattern[str] | None = None

    @property
    def literal(self) -> bool:
        return self.kind is AtomKind.WORD or self.kind is AtomKind.ALTERED


@dataclass(frozen=True, slots=True)
class Piece:
    """The atoms between two ellipses. Their offsets are into `text`, the whole quotation."""

    text: str
    atoms: tuple[Atom, ...]
    size: int
    """How many of the atoms must be found in the source."""


@lru_cache(maxsize=1 << 14)
def pieces(text: str) -> tuple[Piece, ...]:
    """The pieces that have words to find, in order."""
    edges = [0, *(edge for dots in ELLIPSIS.finditer(text) for edge in _outside_brackets(dots)), len(text)]
    found = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        atoms = _atoms(text, start, end)
        if size := sum(atom.literal for atom in atoms):
            found.append(Piece(text, tuple(atoms), size))
    return tuple(found)


def size(text: str) -> int:
    return sum(piece.size for piece in pieces(text))


def _outside_brackets(dots: re.Match[str]) -> tuple[int, int]:
    """An ellipsis takes brackets with it only as a pair: in `[the] . . .` they belong to the word."""
    opens, closes = dots[0].startswith("["), dots[0].endswith("]")
    return dots.start() + (opens and not closes), dots.end() - (closes and not opens)


def _atoms(text: str, start: int, end: int) -> list[Atom]:
    atoms: list[Atom] = []
    if "[" in text:
        for altered in _ALTERED.finditer(text, start, end):
            atoms += _plain(text, start, altered.start())
            atoms += _altered(altered)
            start = altered.end()
    return atoms + _plain(text, start, end)


def _plain(text: str, start: int, end: int) -> list[Atom]:
    return [Atom(AtomKind.WORD, key(word[0]), *word.span()) for word in WORD.finditer(text, start, end)]


def _altered(found: re.Match[str]) -> list[Atom]:
    written, (start, end) = found[0], found.span()
    if remark := _EDITORIAL.search(written):
        before, after = start + remark.start(), start + remark.end()
        editorial = Atom(AtomKind.EDITORIAL, "", before, after)
        return [*_plain(found.string, start, before), editorial, *_atoms(found.string, after, end)]
    literals = ["".join(keys(part)) for part in re.split(_BRACKET, written)]
    reads = keys(written.replace("[", "").replace("]", ""))
    if not any(literals):
        return [Atom(AtomKind.BRACKET, " ".join(reads), start, end)]
    if not any(character.isalnum() for inside in re.findall(_BRACKET, written) for character in inside[1:-1]) and (
        "[]" not in written.replace(" ", "")
    ):
        return _plain(found.string, start, end)  # only punctuation is bracketed: `law[,]`
    pattern = re.compile(_ALTERED_LETTERS.join(map(re.escape, literals)))
    if " " not in written.replace("[ ]", "[]"):
        return [Atom(AtomKind.ALTERED, "".join(reads), start, end, pattern)]
    # One bracket both alters a word and adds others: `provid[es a]`, `[and t]he`, `th[e rule i]s`.
    atoms = [Atom(AtomKind.BRACKET, " ".join(reads[bool(literals[0]) : len(reads) - bool(literals[-1])]), start, end)]
    if literals[0]:
        opening = re.compile(re.escape(literals[0]) + _ALTERED_LETTERS)
        atoms.insert(0, Atom(AtomKind.ALTERED, reads[0], start, start + written.index("["), opening))
    if literals[-1]:
        closing = re.compile(_ALTERED_LETTERS + re.escape(literals[-1]))
        atoms.append(Atom(AtomKind.ALTERED, reads[-1], start + written.rindex("]") + 1, end, closing))
    return atoms
