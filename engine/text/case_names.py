"""Tells whether two ways of writing a case's name are the same case's.

`fits` is the one comparison. It says how well each party of a name fits a caption, and each test below is a
threshold on its answer.
"""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from operator import add
from typing import NamedTuple

VERSUS = re.compile(r"\s+vs?\.?\s+", re.I)
_PLAIN_VERSUS = re.compile(r"\s+vs?\.?\s+")
"""Where a name has one of these, a capital V in it is someone's initial."""
_PROCEDURAL = re.compile(r"(?:in re|in the (?:matter|interest) of|ex parte|matter of|estate of)\b", re.I)
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*\.?")
_BETWEEN_INITIALS = re.compile(r"\.(?<=\b\w\.) ?(?=\w\.)")
_UNTELLING = """v vs of the and for in re ex rel et al ux inc llc llp lp ltd co corp corporation company incorporated
petitioner petitioners respondent respondents plaintiff plaintiffs defendant defendants appellant appellants appellee
appellees cross matter a an no na sa limited parte etc interest"""
_NOISE = frozenset(_UNTELLING.split())
_GOVERNMENT = "united states state people commonwealth us usa america city county cnty cty board bd department dept"
_COMMON = frozenset(_GOVERNMENT.split())
_WIDESPREAD = """national natl nat american am amer general gen federal fed international intl first second third new
north south east west northern southern eastern western central bank trust mutual mut insurance ins life association
assn university univ school sch district dist town village estate secretary secy commissioner commr public pub"""
_GENERIC = _COMMON | frozenset(_WIDESPREAD.split())
"""So many parties have these words that sharing one shows nothing."""
_SPELLED_OUT = {"us": ("united", "states"), "usa": ("united", "states"), "cir": ("commissioner",)}
_LONG_NAME = 5
"""A party of this many words may lack one, other than its first, and still be the same."""


class Fit(IntEnum):
    """A fit says how well one party answers to a caption."""

    NONE = 0
    LEADING_WORD = 1
    """The word that the party is known by is there, though the rest differs or the caption has no sides."""
    WHOLE = 2
    """It is one side of the caption word for word, allowing for abbreviations, initials and co-parties."""


class _NameWord(NamedTuple):
    key: str
    shortened: bool
    """It is written as an abbreviation."""
    capitals: bool


@lru_cache(maxsize=1 << 14)
def _words(name: str) -> tuple[_NameWord, ...]:
    if not name.isascii():
        name = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    found = map(_word, _WORD.findall(_BETWEEN_INITIALS.sub("", name)))
    return tuple([word for word in found if word.key not in _NOISE])


@lru_cache(maxsize=1 << 14)
def _word(word: str) -> _NameWord:
    if (bare := word.removesuffix(".")).isalnum():  # only saves work
        return _NameWord(bare.lower(), bare != word, word.isupper())
    return _NameWord(re.sub(r"\W", "", word).lower(), not re.sub(r"^\w['’]|['’]s$", "", word).isalnum(), word.isupper())


def parties(name: str) -> list[str]:
    """Returns the sides of a name. A caption that joins several cases has more than two."""
    return (_PLAIN_VERSUS if _PLAIN_VERSUS.search(name) else VERSUS).split(name)


def abbreviates(short: str, long: str) -> bool:
    """Returns whether one word can stand for another, as `constr` does for "construction"."""
    if short == long:
        return True
    letters = iter(long)
    return 1 < len(short) < len(long) and short[0] == long[0] and all(letter in letters for letter in short)


@lru_cache(maxsize=1 << 14)
def is_caption(name: str) -> bool:
    """Returns whether this is a whole name, as against one party's."""
    return bool(VERSUS.search(name) or _PROCEDURAL.match(name))


@lru_cache(maxsize=1 << 14)
def tells_apart(name: str) -> bool:
    """Returns whether a name has any word that could pick out one case, as "United States" cannot."""
    return any(word.key not in _COMMON for word in _words(name))


def search_words(name: str) -> list[str]:
    """Returns, for each party, the first word that every form of the name is likely to have."""
    chosen = []
    for party in parties(name)[:2]:
        plain = [w.key for w in _words(party) if not (w.key in _COMMON or w.shortened or w.capitals) and len(w.key) > 2]
        chosen += [word for word in plain if word in party.lower()][:1]
    return chosen


@lru_cache(maxsize=1 << 14)
def index_words(name: str) -> frozenset[str]:
    """Returns keys of which two forms of one name share at least one, for finding the captions worth comparing."""
    keys = {word.key[:3] for word in _words(name) if word.key not in _COMMON}
    initials = ["".join([word.key[0] for word in _words(party)[:3]]) for party in _sides(name)]
    return frozenset(keys | {each for each in initials if len(each) > 1})


@lru_cache(maxsize=1 << 16)
def fits(name: str, caption: str) -> tuple[Fit, ...]:
    """Returns how each party of the name fits the caption. Sides may have changed places, as they do on appeal."""
    named, sides = _named(name), _sides(caption)
    if len(named) == 1:
        return (max(_fit(named[0], side) for side in (caption, *sides)),)
    if len(sides) == 1:
        return tuple(min(_fit(party, caption), Fit.LEADING_WORD) for party in named)
    if named == sides:  # only saves work
        return Fit.WHOLE, Fit.WHOLE
    orders = [order for pair in pairwise(sides) for order in (pair, pair[::-1])]
    return max([tuple(map(_fit, named, order)) for order in orders], key=lambda found: (min(found), sum(found)))


def same_case(name: str, caption: str) -> bool:
    """Returns whether each party is one side of the caption. "First National Bank" is not "Second National Bank"."""
    found = fits(name, caption)
    return min(found) is Fit.WHOLE and (len(found) > 1 or tells_apart(name))


def agree(name: str, caption: str) -> bool:
    """Returns whether each party is in the caption, if only by the word that it is known by."""
    return min(fits(name, caption)) >= Fit.LEADING_WORD


@lru_cache(maxsize=1 << 14)
def shares_a_party(name: str, caption: str) -> bool:
    """Returns whether any party that could pick out a case is in the caption, or the name has none."""
    telling = [party for party in _sides(name)[:2] if tells_apart(party)]
    return not telling or any(fits(party, caption)[0] >= Fit.LEADING_WORD for party in telling)


def same_first_party(name: str, caption: str) -> bool:
    """Returns whether the first parties are the same. The other's name changes when an officer is replaced."""
    return same_case(_sides(name)[0], _sides(caption)[0])


@lru_cache(maxsize=1 << 16)
def _fit(party: str, side: str) -> Fit:
    if party == side:  # only saves work
        return Fit.WHOLE
    first, second = _initials(party), _initials(side)
    if not first or not second:
        return Fit.WHOLE if party.casefold() == side.casefold() else Fit.NONE
    if first.isdisjoint(second):  # only saves work: every form of a word keeps some word's initial
        return Fit.NONE
    ours, theirs = _party(party), _party(side)
    # A running head shortens a party, but "United States" is no short form of "United States Steel".
    shortened = theirs.particular or not tells_apart(party) or len(theirs.words) > 2
    if ours.within(theirs) or (shortened and theirs.within(ours)):
        return Fit.WHOLE
    return Fit.LEADING_WORD if ours.leading and all(ours.found(at, theirs) for at in ours.leading) else Fit.NONE


class _PartyForms:
    """Holds a party's words in each form that is compared, since every name meets every caption."""

    def __init__(self, words: tuple[_NameWord, ...]) -> None:
        self.words, keys = words, [word.key for word in words]
        pairs = [first + second for first, second in pairwise(["", *keys, ""])]
        self.joined = list(pairwise(pairs))
        """Each word run together with the one before, and with the one after."""
        self.present = {*keys, *pairs[1:], *map(add, keys, pairs[2:])}
        self.initials = "".join([key[0] for key in keys])
        self.acronyms = [w.key for w in words if w.capitals and len(w.key) > 1 and (w.shortened or len(w.key) > 2)]
        self.particular = not _GENERIC.issuperset(keys)
        leading = next((word for word in words if word.key not in _GENERIC and len(word.key) > 1), None)
        self.leading = [at for at, word in enumerate(words) if word == leading]
        """The places of the word that the party is known by."""

    def within(self, other: "_PartyForms") -> bool:
        """Tells whether the other has all of these words, or all but one of a long name."""
        spare = int(len(self.words) >= _LONG_NAME)
        for at, word in enumerate(self.words):
            if not self.found(at, other):
                if not spare or word == self.words[0]:
                    return False
                spare -= 1
        return True

    def found(self, at: int, other: "_PartyForms") -> bool:
        """Tells whether the other has one of these words in any form: whole, abbreviated, run together or lettered."""
        (key, shortened, capitals), present = self.words[at], other.present
        if (
            key in present
            or (at > 0 and not present.isdisjoint((key + "s", key.removesuffix("s"))))
            or not present.isdisjoint(self.joined[at])
            or (key in _SPELLED_OUT and present.issuperset(_SPELLED_OUT[key]))
            or (capitals and len(self.words) + len(key) > 2 and key in other.initials)
            or (capitals and len(other.initials) > 2 and key[:-1] == other.initials)
        ):
            return True
        for acronym in other.acronyms:
            if 0 <= (start := self.initials.find(acronym)) <= at < start + len(acronym):
                return True
        return key[0] in other.initials and any(
            (shortened and abbreviates(key, word.key)) or (word.shortened and abbreviates(word.key, key))
            for word in other.words
        )


@lru_cache(maxsize=1 << 14)
def _initials(name: str) -> frozenset[str]:
    return frozenset([word.key[0] for word in _words(name)])


@lru_cache(maxsize=1 << 14)
def _party(name: str) -> _PartyForms:
    return _PartyForms(_words(name))


@lru_cache(maxsize=1 << 14)
def _sides(name: str) -> tuple[str, ...]:
    return tuple(parties(name))


@lru_cache(maxsize=1 << 14)
def _named(name: str) -> tuple[str, ...]:
    """Returns the two parties of a name, without a closing parenthesis such as "(Smith II)"."""
    return _sides(re.sub(r"\s*\([^()]*\)$", "", name) if ")" in name else name)[:2]
