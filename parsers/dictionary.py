"""Says which words are English. The list is pyspellchecker's, with the words of the law that it lacks."""

import gzip
import re
from functools import cache
from importlib.util import find_spec
from itertools import chain, repeat
from pathlib import Path
from string import digits

from engine.text.words import ABBREVIATIONS, BROKEN_WORD, LETTERS, key

_LEGAL = """amici amicus certiorari curiae curiam dicta estoppel facie fortiori habeas judicata limine mandamus
mens novo pendente priori quo rea res scienter sponte sua supra infra tortfeasor tortious vel voir inter alia
movant nonmovant nonmoving arguendo decisis stare bono se ex parte banc en de jure facto"""
_COMMON = re.compile(r"ed (?<=[a-z]ed )|, (?:(?<=[a-z)], )[A-Z\d]|(?<=\d, )\d)|\. ?[A-Z][a-z]*\.")
"""What a line of prose or citations has if it lacks the commonest words, and a garbled one hardly ever."""
_GARBLED_MARKS = 20
"""Fewer letters than this prove nothing about a line."""
_GARBLED_KINDS = 8
"""With fewer different characters than this, a line is a rule or a blank to fill in."""
_VOWELS = 0.27
"""The share of its letters that even a line of German has."""
_SHIFT = 5
"""Letters that are moved farther than this lose their vowels, and are known by that."""
_NO_WORD = re.compile(r"://|www\.|\w@\w+\.|^[\W\d]*[A-Z][\w.’']{0,6}\.[\W\d]*$|[0-9a-f]{12}")
"""An address, an abbreviation or a digest."""
_FIGURES = re.compile(r"[\d.,:;()$%/_*§¶–—•·…=|-]")
_CASED_WORD = re.compile(r"[A-Z]?[a-z]{3,}|\b[A-Z]{3,}\b")
_ACCENTED = "é".encode()[:1]
"""In UTF-8, this begins each accented letter that the list has."""
_NO_LETTERS = (digits + '.,;:()-?!"').encode()
_FOLDED = bytes.maketrans(_NO_LETTERS, b" " * len(_NO_LETTERS)).lower()
_PREFIXES = ("non", "un", "pre", "re", "sub", "over", "under", "mis", "co", "anti", "inter", "post")
_SUFFIXES = ("s", "es", "ly", "ness", "able", "ability", "ing", "ed", "d", "er", "ers", "or", "ors")


@cache
def _words() -> set[str]:
    """Returns the listed words, without their apostrophes."""
    # Importing the package would build a spelling corrector, which takes longer than reading a brief.
    spec = find_spec("spellchecker")
    listed = Path(spec.origin or "" if spec else "").parent / "resources" / "en.json.gz"
    # The file is JSON that gives each word's frequency. Decoding those too would take half as long again.
    english = set(gzip.decompress(listed.read_bytes()).translate(None, b"{}\"':,0123456789").decode().split())
    english.update(_LEGAL.split(), ABBREVIATIONS)
    return english


def known(word: str) -> bool:
    """Returns whether a word is English. `word` is a key: lower case, and letters only."""
    words = _words()
    if word in words or len(word) < 6:
        return word in words
    stems = [word[len(prefix) :] for prefix in _PREFIXES if word.startswith(prefix)]
    stems += [word[: -len(suffix)] for suffix in _SUFFIXES if word.endswith(suffix)]
    return any(len(stem) > 4 and stem in words for stem in stems)


def unknown_words(text: str) -> tuple[str, ...]:
    """Returns the keys that no dictionary lists, of the words and of those that line ends have hyphenated."""
    # Most pieces are a listed word, and are dropped before any pattern has to look at them.
    pieces = set(map(str.strip, _pieces(text), repeat(".,;:()“”"))).difference(_words())
    written = set(re.findall(LETTERS, " ".join(pieces)))
    # A pattern that begins with one character is searched for many times faster than one that begins with a choice.
    endings = (re.finditer(rf"{sign}[ \t]*[\n\ue000]", text) for sign in "-\u00ad‐" if sign in text)
    for hyphen in chain.from_iterable(endings):
        start = max(text.rfind(" ", max(0, hyphen.start() - 40), hyphen.start()), 0, hyphen.start() - 40)
        end = text.find(" ", hyphen.end() + 1, hyphen.end() + 40)
        written.update(BROKEN_WORD.findall(text, start, end if end > 0 else hyphen.end() + 40))
    keys = {word.lower() if word.isascii() and word.isalpha() else key(word) for word in written}.difference(_words())
    return tuple(sorted(word for word in keys if word.isalpha() and not known(word)))


def _pieces(text: str) -> list[str]:
    """Returns the different pieces between a text's spaces, which are far fewer without capitals, figures and stops.

    A listed word that has an accent is known only as it is written, so a text that may have one keeps all of those.
    """
    data = text.encode(errors="replace")
    return b" ".join(set((data if _ACCENTED in data else data.translate(_FOLDED)).split())).decode().split()


def is_garbled(line: str) -> bool:
    """Returns whether a line is in a private encoding, as when a font has the wrong table of its characters.

    Such a line has few vowels and hardly a word. Another language has the vowels, and a caption has names.
    """
    if len(line) < _GARBLED_MARKS or "the " in line or " of " in line or "tion" in line or "and " in line:
        return False
    if " to " in line or "ing " in line or _COMMON.search(line):
        return False
    if 4 * len("".join(_words().intersection(line.lower().split()))) > len(line):
        return False
    pieces = "".join(piece for piece in line.split() if len(piece) > 3 and not _NO_WORD.search(piece))
    marks = _FIGURES.sub("", pieces).lower()
    if len(marks) < _GARBLED_MARKS or len(set(marks)) < _GARBLED_KINDS:
        return False
    if sum(map(marks.count, "aeiouáéíóúàèäöü")) > _VOWELS * len(marks):
        return _is_shifted(line)
    words = _CASED_WORD.findall(line)
    return sum(len(word) for word in words if word.istitle() or known(word.lower())) * 4 < len(marks)


def _is_shifted(line: str) -> bool:
    """Returns whether a line becomes English when each of its letters is moved a few places along the alphabet."""
    pieces, words = [piece for piece in line.split() if len(piece) > 3], _words()
    if len(pieces) < 3 or any(piece.lower() in words for piece in pieces[:3]):
        return False
    moved = ([piece.translate(table).lower() for piece in pieces] for table in _shifts())
    return any(2 * sum(piece in words for piece in each) > len(pieces) for each in moved)


@cache
def _shifts() -> list[dict[int, int]]:
    return [{code: code + step for code in range(65, 128)} for step in range(-_SHIFT, _SHIFT + 1) if step]
