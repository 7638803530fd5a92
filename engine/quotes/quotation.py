"""Parses a quotation into literal words, brackets and ellipses."""

import re
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from engine.text.words import ELLIPSIS, LETTER, WORD, key, keys

_BRACKET = r"\[[^\[\]]*\]"
_ATTACHED = rf"(?:{LETTER}|\d|['’](?={LETTER}|\[))"
_ALTERED = re.compile(rf"(?<!{LETTER})(?<!\d){_ATTACHED}*+(?:{_BRACKET}{_ATTACHED}*+)+")
_LEFT_OUT = r"(?:foot)?notes?|fns?\.|cit(?:ations?|s?\.)|quot\w+|marks|alterations?|brackets|ellips[ei]s|punctuation"
_REMARK = (
    r"(?:(?:first|second|some|all) )?(?:emphas[ie]s|italics|under(?:lin|scor)ing|bold\w*)(?: (?:is|in|the))* \w+"
    rf"|(?:(?:internal|some|quotation|and|in|the|original|emphas[ie]s|{_LEFT_OUT}),? ){{1,7}}(?:omitted|deleted)"
)
_REMARKS = rf"\s*(?:sic|cleaned up|(?:{_REMARK})(?:(?:[;,.]| and) (?:{_REMARK}))*)[.!]?\s*"
# `[citation omitted]` is a bracket like any other, since it stands for words of the source.
_EDITORIAL = re.compile(rf"\[(?![^\]]*cit)(?:{_REMARKS}|\s*¶\s*)\]", re.I)
REMARK = re.compile(rf"\({_REMARKS}\)", re.I)
"""The writer's remark in parentheses, as many courts' styles set it inside a quotation."""
_POSSESSIVE_NAME = re.compile(r"\[[^\[\]]{2,}\]['’]s")
"""In `[Birch]'s` the ending belongs to the writer's word, which may stand for "his"."""
# A bracket inside a word changes its case, or its ending or beginning; this many letters is generous for either.
_ALTERED_LETTERS = ".{0,7}"
_ROOT, _AFTER_A_ROOT = 5, ".{0,10}"
"""So many letters leave little doubt of the word, whatever its ending: `appli[cation]` for "applicability"."""


class AtomKind(Enum):
    """Says how a part of a quotation answers to the source."""

    WORD = auto()
    ALTERED = auto()
    """A word with a bracket in it: `reache[d]`."""
    BRACKET = auto()
    """Words in brackets, which may stand for other words or for none."""
    EDITORIAL = auto()
    """A remark such as `[sic]` or `(Emphasis added.)`, which stands for nothing but the same remark."""


_LITERAL = (AtomKind.WORD, AtomKind.ALTERED)


class Atom(Struct, frozen=True):
    """Holds one word, bracket or remark of a quotation."""

    kind: AtomKind
    key: str
    """As it reads with any brackets opened; a bracket's words are parted by spaces."""
    start: int
    end: int
    pattern: re.Pattern[str] | None = None

    @property
    def literal(self) -> bool:
        return self.kind in _LITERAL


class Piece(Struct, frozen=True):
    """Holds the atoms between two ellipses. Their offsets are into `text`, the whole quotation."""

    text: str
    atoms: tuple[Atom, ...]
    size: int
    """How many of the atoms must be found in the source."""


@lru_cache(maxsize=1 << 14)
def pieces(text: str) -> tuple[Piece, ...]:
    """Returns the pieces that have words to find, in order."""
    edges = [0, *(edge for dots in ELLIPSIS.finditer(text) for edge in _outside_brackets(dots)), len(text)]
    found = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        atoms = _atoms(text, start, end)
        if size := sum(atom.literal for atom in atoms):
            found.append(Piece(text, tuple(atoms), size))
    return tuple(found)


@lru_cache(maxsize=1 << 14)
def size(text: str) -> int:
    """Returns how many words of a quotation must be found in its source."""
    if "[" not in text and "(" not in text:  # only saves work
        return len(WORD.findall(text))
    return sum(piece.size for piece in pieces(text))


def _outside_brackets(dots: re.Match[str]) -> tuple[int, int]:
    """Returns the ends of an ellipsis, which takes brackets only as a pair: `[the] . . .` keeps its own."""
    opens, closes = dots[0].startswith("["), dots[0].endswith("]")
    return dots.start() + (opens and not closes), dots.end() - (closes and not opens)


def _atoms(text: str, start: int, end: int) -> list[Atom]:
    atoms: list[Atom] = []
    if "(" in text and (remark := REMARK.search(text, start, end)):
        editorial = Atom(AtomKind.EDITORIAL, " ".join(keys(remark[0])), *remark.span())
        return [*_atoms(text, start, remark.start()), editorial, *_atoms(text, remark.end(), end)]
    if "[" in text:
        for altered in _ALTERED.finditer(text, start, end):
            atoms += _plain(text, start, altered.start())
            atoms += _altered(altered)
            start = altered.end()
    return atoms + _plain(text, start, end)


def _plain(text: str, start: int, end: int) -> list[Atom]:
    kind = AtomKind.WORD
    return [Atom(kind, key(word[0]), word.start(), word.end()) for word in WORD.finditer(text, start, end)]


def _altered(found: re.Match[str]) -> list[Atom]:
    written, (start, end) = found[0], found.span()
    if remark := _EDITORIAL.search(written):
        before, after = start + remark.start(), start + remark.end()
        editorial = Atom(AtomKind.EDITORIAL, " ".join(keys(remark[0])), before, after)
        return [*_plain(found.string, start, before), editorial, *_atoms(found.string, after, end)]
    literals = ["".join(keys(part)) for part in re.split(_BRACKET, written)]
    reads = keys(written.replace("[", "").replace("]", ""))
    if not any(literals) or _POSSESSIVE_NAME.fullmatch(written):
        return [Atom(AtomKind.BRACKET, " ".join(reads), start, end)]
    if not any(character.isalnum() for inside in re.findall(_BRACKET, written) for character in inside[1:-1]) and (
        "[]" not in written.replace(" ", "")
    ):
        return _plain(found.string, start, end)  # only punctuation is bracketed: `law[,]`
    changed = _AFTER_A_ROOT if len(literals[0]) >= _ROOT else _ALTERED_LETTERS
    pattern = re.compile(changed.join(map(re.escape, literals)))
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
