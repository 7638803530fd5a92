"""Says what counts as a word, and when two words are the same."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

MASK = "\ue000"
"""Stands in for each character of a star page, note mark or label, so that offsets hold."""

LETTER = r"[^\W\d_²³¹⁰-⁹¼-¾⅐-⅞]"
# Accents that a PDF sets beside their letter, apostrophes, soft hyphens and a source's own brackets sit inside words.
_INSIDE = r"[\u0300-\u036f\u00ad\u200b-\u200d\u2060'’`´¨\[\]]"
LETTERS = rf"{LETTER}+(?:{_INSIDE}+{LETTER}+)*"
_FRACTION = r"\d+(?:\s?[/⁄]\s?\d+)+(?![.,]?\d)|[¼-¾⅐-⅞]"
NUMBER = rf"(?:{_FRACTION}|(?:(?<![\w.\])”’\"'])\.(?=\d))?\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)*)"
SYMBOL = r"[$%&£€]"
LINE_END_HYPHEN = rf"[-\u00ad‐][ \t]*(?:\n|{MASK})[\s{MASK}]*"
_PLAIN = r"[A-Za-z]++(?=[ ,.;\n])"
"""Nearly every word. It is tried first only to save work."""
_NO_GAP = r"(?=[^ ,\n])"
"""This only saves trying every shape of word at each space."""
WORD = re.compile(rf"{_NO_GAP}(?:{_PLAIN}|{LETTERS}|{NUMBER}|{SYMBOL})")
BROKEN_WORD = re.compile(rf"{_NO_GAP}(?:{_PLAIN}|{LETTERS}(?:{LINE_END_HYPHEN}{LETTERS})*|{NUMBER}|{SYMBOL})")
"""A word, taken whole where a line end or page break has hyphenated it."""

ELLIPSIS = re.compile(r"(?=\W)\[?(?:(?:\.\s?){2,}\s*\.|\.?\s*…(?:\s*\.)?|\*\s*\*\s*\*(?:\s*\*)?)\]?")
QUOTE_MARKS = "\"'“”‘’`„‟«»"

_ASCII = bytes(range(128))
_BETWEEN = b"\xff"
"""No UTF-8 has this byte."""
_LOWER = bytes(range(256)).lower()
_NOT_ALNUM = bytes(code for code in range(256) if not bytes([code]).isalnum())
_ABBREVIATIONS = """v vs no nos inc co corp ltd llc mr mrs ms dr jr sr st ct cir app supp ed id ibid cf eg ie etc
al art sec ch cl pp nn op dep decl compl ex tr fed civ crim reg stat rev ann cal ill mass assn dept gen rep cong
sess const amend mot opp br aff dkt doc am def pl hon jan feb aug sept oct nov dec"""
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())


class Word(Struct, frozen=True, gc=False):
    """Holds a word's key and its offsets."""

    key: str
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def key(word: str) -> str:
    """Returns a word without case, accents, ligatures or inner punctuation. A number keeps its point or slash."""
    if word.isascii() and word.isalpha():
        return word.lower()
    if word[0].isdigit() or word[0] == "." or "¼" <= word[0] <= "¾" or "⅐" <= word[0] <= "⅞":
        return "".join(unicodedata.normalize("NFKD", word).replace("⁄", "/").replace(",", "").split())
    folded = unicodedata.normalize("NFKD", word).casefold().replace("æ", "ae").replace("œ", "oe").replace("ı", "i")
    return "".join(filter(str.isalnum, folded)) or word


def words(text: str) -> list[Word]:
    return [Word(key(found[0]), found.start(), found.end()) for found in WORD.finditer(text)]


def keys(text: str) -> list[str]:
    return list(map(key, WORD.findall(text)))


def single_spaced(text: str) -> str:
    """Returns a text with one space for each run of white space, and none at its ends."""
    if text.isprintable() and "  " not in text:  # only saves work: no white space but the space is printable
        return text.strip()
    return " ".join(text.split())


def skeleton(text: str) -> bytes:
    """Returns the letters and digits alone, which find candidates and never decide anything."""
    data = text.encode(errors="ignore")
    return (data if text.isascii() else _unaccented(data)).translate(_LOWER, _NOT_ALNUM)


def skeletons(texts: Iterable[str]) -> list[bytes]:
    """Returns the skeleton of each of some texts, far sooner than one by one."""
    data = _BETWEEN.join([text.encode(errors="ignore") for text in texts])
    return _unaccented(data).translate(_LOWER, _NOT_ALNUM.replace(_BETWEEN, b"")).split(_BETWEEN)


def _unaccented(data: bytes) -> bytes:
    """Decomposes only the few characters that are not ASCII, which is several times quicker than the whole text."""
    for character in set(data.translate(None, _ASCII + _BETWEEN).decode()):
        if letters := _decomposed(character):
            data = data.replace(character.encode(), letters)
    return data


@lru_cache(maxsize=1 << 12)
def _decomposed(character: str) -> bytes:
    return unicodedata.normalize("NFKD", character).encode("ascii", "ignore").translate(None, _NOT_ALNUM)


def excerpt(text: str, length: int = 8) -> str:
    """Returns the first and last words of a long passage."""
    parts = text.split()
    if len(parts) <= length + 2:
        return " ".join(parts)
    return " ".join([*parts[: length // 2], "…", *parts[-(length // 2) :]])
