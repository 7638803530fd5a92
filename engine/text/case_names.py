"""Whether two ways of writing a case's name are the same case's."""

import re
import unicodedata
from functools import lru_cache

VERSUS = re.compile(r"\s+vs?\.?\s+", re.I)
_PROCEDURAL = re.compile(r"(?:in re|in the (?:matter|interest) of|ex parte|matter of|estate of)\b", re.I)
_UNTELLING = """v vs of the and for in re ex rel et al ux inc llc llp lp ltd co corp corporation company incorporated
petitioner petitioners respondent respondents plaintiff plaintiffs defendant defendants appellant appellants appellee
appellees cross matter a an no na sa limited parte etc interest"""
_NOISE = frozenset(_UNTELLING.split())
_GOVERNMENT = "united states state people commonwealth us usa america city county cnty cty board bd department dept"
_COMMON = frozenset(_GOVERNMENT.split())
_SPELLED_OUT = {"us": ("united", "states"), "usa": ("united", "states"), "cir": ("commissioner",)}


@lru_cache(maxsize=1 << 14)
def _telling(name: str) -> tuple[str, ...]:
    folded = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    joined = re.sub(r"['’]|(?<=\b\w)\. ?(?=\w\.)", "", folded).lower()
    return tuple(word for word in re.findall(r"[^\W_]+", joined) if word not in _NOISE)


@lru_cache(maxsize=1 << 14)
def _shortened(name: str) -> frozenset[str]:
    """The words that are written as abbreviations."""
    return frozenset(re.sub(r"\W", "", word).lower() for word in re.findall(r"\w+(?:\.|['’]\w+)", name))


def abbreviates(short: str, long: str) -> bool:
    """`constr` for "construction", `assn` for "association"."""
    if short == long:
        return True
    letters = iter(long)
    return 1 < len(short) < len(long) and short[0] == long[0] and all(letter in letters for letter in short)


def is_caption(name: str) -> bool:
    """A whole name, as against one party's."""
    return bool(VERSUS.search(name) or _PROCEDURAL.match(name))


def tells_apart(name: str) -> bool:
    """Whether a name has any word that could pick out one case, as "United States" cannot."""
    return any(word not in _COMMON for word in _telling(name))


def search_words(name: str) -> list[str]:
    """For each party, the first word that every form of the name is likely to have."""
    chosen = []
    for party in VERSUS.split(name, maxsplit=1):
        whole = [w for w in _telling(party) if w not in _COMMON and w not in _shortened(party) and len(w) > 2]
        chosen += [word for word in whole if word in party.lower() and word.upper() not in party][:1]
    return chosen


def _present(word: str, party: str, caption: str) -> bool:
    """Whether a word of the party is in the caption: whole, abbreviated either way, or as initials."""
    others = _telling(caption)
    if word in others:
        return True
    if len(word) > 1 and word.upper() in party.replace(".", "") and word in "".join(other[0] for other in others):
        return True
    return any(
        (word in _shortened(party) and abbreviates(word, other))
        or (other in _shortened(caption) and abbreviates(other, word))
        for other in others
    )


def _party_in(party: str, caption: str) -> bool:
    words = _telling(party)
    if len(words) > 1 and "".join(word[0] for word in words) in _telling(caption):
        return True
    found = [_present(w, party, caption) for w in [w for w in words if w not in _COMMON and len(w) > 1] or words]
    return bool(found) and 2 * sum(found) >= len(found) + (not found[0] and not found[-1])


@lru_cache(maxsize=1 << 16)
def agree(name: str, caption: str) -> bool:
    """Whether a name in a brief can be that of the case with this caption. Each party must be in it."""
    return all(_party_in(party, caption) for party in VERSUS.split(name, maxsplit=1))


def shares_a_party(name: str, caption: str) -> bool:
    """The weaker test for a case that its citation already identifies: captions are shortened in many ways."""
    parties = [party for party in VERSUS.split(name, maxsplit=1) if tells_apart(party)]
    return not parties or any(_party_in(party, caption) for party in parties)


def same_case(name: str, caption: str) -> bool:
    """The strict test, for saying that a case exists: each party is one side of the caption, word for word.

    "First National Bank" is not "Second National Bank", and a name that both sides share proves nothing.
    """
    name = re.sub(r"\s*\([^()]*\)$", "", name)
    parties, sides = VERSUS.split(name, maxsplit=1), VERSUS.split(caption, maxsplit=1)
    if len(parties) == 1:
        return tells_apart(name) and _same_party(name, caption)
    if len(sides) == 1:
        return False
    return any(all(map(_same_party, parties, order)) for order in (sides, sides[::-1]))


def same_first_party(name: str, caption: str) -> bool:
    """The other side's name changes when an officer is replaced, or when a caption lists defendants otherwise."""
    party = VERSUS.split(name, maxsplit=1)[0]
    return tells_apart(party) and _same_party(party, VERSUS.split(caption, maxsplit=1)[0])


def _same_party(party: str, side: str) -> bool:
    return _within(party, side) or (_within(side, party) and (tells_apart(side) or not tells_apart(party)))


def _within(party: str, side: str) -> bool:
    words, others = _telling(party), _telling(side)
    if not words:
        return not others and party.casefold() == side.casefold()
    # JPMorgan and JP Morgan; FDIC and a caption that stops at "Federal Deposit Insurance".
    runs = {"".join(others[first:last]) for first in range(len(others)) for last in (first + 2, first + 3)}
    initials = "".join(other[0] for other in others)
    missing = [
        word
        for at, word in enumerate(words)
        if not (
            _present(word, party, side)
            or word in runs
            or {"".join(words[at : at + 2]), "".join(words[max(0, at - 1) : at + 1])} & set(others)
            or (word in _SPELLED_OUT and set(_SPELLED_OUT[word]) <= set(others))
            or (len(initials) > 2 and word[:-1] == initials and word.upper() in party.replace(".", ""))
            or (len(word) == 1 and len(words) > 1 and word in initials)
        )
    ]
    return not missing or (len(words) > 4 and len(missing) == 1 and missing[0] != words[0])
