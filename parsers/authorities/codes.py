"""Recognises the name of a code, a set of rules or a constitution, from the words in forms/codes.toml."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.model.cited import FEDERAL, Provision
from parsers.authorities import tables
from parsers.authorities.prose import OPENERS
from parsers.authorities.tables import squeezed

WORD = re.compile(r"[A-Za-z][A-Za-z'’]*\.?|&")
_SMALL = frozenset({"of", "the", "and", "for", ""})
_FEDERAL_CODES = frozenset({"usc", "cfr"})
_LAW = "L."
"""This is "Law" only at the end of a New York code's name. Elsewhere it is a journal's word, or an initial."""
_LONGEST_JURISDICTION = 3
"""Words, as in "District of Columbia"."""


class TwoReadings(msgspec.Struct):
    """These letters name a rule in some states, and the record elsewhere."""

    written: str
    code: str
    number: str
    states: list[str]


class _CodeForms(msgspec.Struct):
    noise: str
    jurisdictions: dict[str, str]
    heads: dict[str, str]
    subjects: dict[str, str]
    titled: dict[str, str]
    names: dict[str, str]
    also_the_record: list[TwoReadings]


class Vocabulary(Struct, frozen=True):
    """A vocabulary maps each way of writing a word or name, squeezed, to what it means."""

    jurisdictions: Mapping[str, str]
    heads: Mapping[str, str]
    subjects: Mapping[str, str]
    noise: frozenset[str]
    titled: Mapping[str, str]
    names: Mapping[str, str]
    whole_words: frozenset[str]
    last_words: frozenset[str]
    """The words with which a name can end."""
    two_readings: Mapping[str, TwoReadings]


def _meanings(table: Mapping[str, str]) -> dict[str, str]:
    return {squeezed(written): meant for meant, ways in table.items() for written in ways.split("|")}


@cache
def vocabulary() -> Vocabulary:
    """Returns the tables, which are read when the first provision is looked for."""
    forms = tables.forms("codes", _CodeForms)
    states = {short: f"{short}|{long}" for short, long in tables.states().items()}
    words = "|".join([forms.noise, *forms.heads.values(), *forms.subjects.values(), *states.values()]).split("|")
    names = "|".join([*forms.titled.values(), *forms.names.values()]).split("|")
    heads, subjects = _meanings(forms.heads), _meanings(forms.subjects)
    noise = frozenset(map(squeezed, forms.noise.split("|")))
    last = {squeezed(written) for name in names for written in (name, WORD.findall(name)[-1])}
    return Vocabulary(
        jurisdictions=_meanings(states) | _meanings(forms.jurisdictions),
        heads=heads,
        subjects=subjects,
        noise=noise,
        titled=_meanings(forms.titled),
        names=_meanings(forms.titled) | _meanings(forms.names),
        whole_words=frozenset(squeezed(word) for word in words if word.isalpha()),
        last_words=frozenset({*last, *heads, *subjects, *noise, squeezed(_LAW)}),
        two_readings={each.written: each for each in forms.also_the_record},
    )


def code_of(name: str) -> Provision | None:
    """Returns the code that these words name, with no section, or None if they name none."""
    number = re.match(r"(\d{1,3}) ", name)
    code = named(tuple(WORD.findall(name)), freely=True)
    return replace(code, title=number[1]) if code and number else code


def takes_a_title(words: Sequence[str]) -> bool:
    """Returns whether a title's number is written before this code, as in `42 U.S.C.`."""
    return squeezed("".join(words)) in vocabulary().titled


@lru_cache(maxsize=1 << 12)
def named(words: tuple[str, ...], *, freely: bool) -> Provision | None:
    """Returns the code that all of these words name. `freely` allows words that are in no table: "Clean Air Act"."""
    known = vocabulary()
    if words[-1:] == (_LAW,):
        jurisdiction, rest = _jurisdiction(words)
        if jurisdiction == known.jurisdictions["ny"] and len(rest) > 1:
            words = (*words[:-1], "Law")
    keys = [squeezed(word) for word in words]
    if not words or not words[0][0].isupper() or keys[0] in _SMALL or keys[-1] in _SMALL:
        return None
    if any(word.endswith(".") and key in known.whole_words for word, key in zip(words[:-1], keys, strict=False)):
        return None
    if listed := _listed(words):
        return listed
    jurisdiction, rest = _jurisdiction(words)
    if jurisdiction and (listed := _listed(rest)) and listed.jurisdiction in ("", jurisdiction):
        return replace(listed, jurisdiction=jurisdiction)
    return _spelled(jurisdiction, rest, freely=freely) or _in_the_manuals(words)


def _listed(words: Sequence[str]) -> Provision | None:
    written = "".join(words)
    meant = vocabulary().names.get(squeezed(written))
    # "Far", "As" and "Trap" are ordinary words.
    if meant is None or (len(words) == 1 and written.istitle()) or written.islower():
        return None
    title = re.match(r"\d*", meant)
    if title and (code := squeezed(meant[title.end() :])) in _FEDERAL_CODES:
        return Provision(code, FEDERAL, title[0])
    return _spelled(*_jurisdiction(WORD.findall(meant)), freely=True)


def _in_the_manuals(words: Sequence[str]) -> Provision | None:
    """Reads a code that reporters-db lists although its name has none of our words: `P.R. Leyes An.`."""
    jurisdiction, rest = _jurisdiction(words)
    if jurisdiction and len(rest) > 1 and squeezed("".join(words)) in tables.codes():
        return Provision(" ".join(sorted(map(squeezed, rest))), jurisdiction)
    return None


def _jurisdiction(words: Sequence[str]) -> tuple[str, Sequence[str]]:
    """Parts a name into its jurisdiction, which may come first or after "of", and its other words."""
    known = vocabulary()
    words = (
        words[1:] if len(words) > 1 and words[0][-2:] in ("'s", "’s") and squeezed(words[0]) in known.noise else words
    )
    for count in range(min(_LONGEST_JURISDICTION, len(words) - 1), 0, -1):
        if found := known.jurisdictions.get(squeezed(re.sub("['’]s$", "", "".join(words[:count])))):
            return found, words[count:]
        found, rest = known.jurisdictions.get(squeezed("".join(words[-count:]))), list(words[:-count])
        if found and rest[-1].lower() in ("of", "the"):
            while rest and rest[-1].lower() in ("of", "the", "state", "commonwealth"):
                rest.pop()
            return found, rest
    return "", words


def _spelled(jurisdiction: str, words: Sequence[str], *, freely: bool) -> Provision | None:
    known = vocabulary()
    stems, heads, strange = set(), set(), []
    for word in words:
        key = squeezed(word)
        if key in _SMALL or key in known.noise:
            continue
        if not word[0].isupper() and key not in known.heads:
            return None
        if key in known.heads:
            heads.add(known.heads[key])
        elif key in known.subjects:
            stems.add(known.subjects[key])
        elif key != "state":
            strange.append(word)
    if strange and not jurisdiction and squeezed(words[-1]) not in known.heads:
        return None  # "Law of Torts" is a book
    if not heads or (strange and not (freely and _may_name(strange, heads, placed=bool(jurisdiction)))):
        return None
    if "conduct" in stems and "proc" in stems:  # "Pro." is "Professional" here
        stems = stems - {"proc"} | {"prof"}
    if "rule" in heads and stems & {"civ", "crim", "app", "bankr"}:  # Civil Rule 56 is a rule of civil procedure
        stems.add("proc")
    return Provision(" ".join(sorted({*heads, *stems, *map(squeezed, strange)})), jurisdiction)


def _may_name(words: Sequence[str], heads: set[str], *, placed: bool) -> bool:
    """Returns whether words in no table can be part of a code's name, and are not the sentence's own."""
    if any(word.rstrip(".").lower() in OPENERS for word in words):
        return False
    if placed:
        return True
    foreign = any(word.endswith((".", "'s", "’s")) or squeezed(word) in vocabulary().jurisdictions for word in words)
    return not foreign and bool(heads & {"act", "code", "law", "ordinance", "charter"})
