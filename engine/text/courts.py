"""Tells which court a citation's parenthetical or a caption names."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

_NAMES = """Alaska:Alaska Ala:Alabama Ariz:Arizona Ark:Arkansas Cal:California Colo:Colorado Conn:Connecticut
Del:Delaware Fla:Florida Ga:Georgia Haw:Hawaii Idaho:Idaho Ill:Illinois Ind:Indiana Iowa:Iowa Kan:Kansas Ky:Kentucky
La:Louisiana Me:Maine Md:Maryland Mass:Massachusetts Mich:Michigan Minn:Minnesota Miss:Mississippi Mont:Montana
Mo:Missouri Neb:Nebraska Nev:Nevada NH:NewHampshire NJ:NewJersey NM:NewMexico NY:NewYork NC:NorthCarolina
ND:NorthDakota Ohio:Ohio Okla:Oklahoma Or:Oregon Pa:Pennsylvania RI:RhodeIsland SC:SouthCarolina SD:SouthDakota
Tenn:Tennessee Tex:Texas Utah:Utah Vt:Vermont Va:Virginia Wash:Washington WVa:WestVirginia Wis:Wisconsin Wyo:Wyoming
DC:Columbia"""
_STATES = {name.lower(): short for short, name in (pair.split(":") for pair in _NAMES.split())}
_STATE = "|".join(_STATES.values())
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
"""The last three are those that moot courts invent."""
_CIRCUITS = {word: str(number) for number, word in enumerate(_ORDINALS.split(), 1)} | {
    "columbia": "DC",
    "federal": "Fed",
}
_SUPREME = re.compile(r"US|SCOTUS|USSupCt|(?:UnitedStates|US)SupremeCourt|SupremeCourtoftheUnitedStates")
_CIRCUIT = re.compile(r"(?:(\d\d?)(?:st|n?d|rd|th)|(DC|Fed))Cir(?:cuit)?(?:Unit[AB])?|CA(\d\d?|DC|Fed)")
_DISTRICT = re.compile(rf"([NSEWCM]?)D({_STATE})")
_OF_A_STATE = re.compile(rf"({_STATE})(?![a-z])")
_FEDERAL = r"(?:unitedstates|^(?:inthe)?us)"
_STATE_COURT = r"supreme(?:judicial)?court|courtof(?:\w{5,8})?appeal|superiorcourt|chancery|appellate|commonpleas"
_RANKS = (
    (r"^(?:NY|Md|TexCrim(?:App)?|OklaCrim(?:App)?)$", "HIGHEST"),
    (r"(?i)appellate(?:division|term)", "APPEALS"),
    (r"(?i)newyork|maryland|criminalappeals|^NYSup|^PaSuper|superiorcourt\w*pennsylvania|^PaComm", "UNKNOWN"),
    (rf"(?i)supreme(?:judicial)?court|^(?:{_STATE})$", "HIGHEST"),
    (r"App|(?i:courtof\w*appeal|appealscourt|appellatecourt)", "APPEALS"),
    (r"(?:Super|Cir|Dist)Ct$|Ch$|(?i:superiorcourt|circuitcourt|chancery|commonpleas)", "TRIAL"),
)
"""The first that fits gives a state court's rank. Some states give their courts names that mean otherwise elsewhere."""


class Rank(Enum):
    """A rank is a state court's place among the courts of its state."""

    HIGHEST = auto()
    APPEALS = auto()
    TRIAL = auto()
    UNKNOWN = auto()


class Level(Enum):
    """A level is one tier of the federal courts, or the courts of the states."""

    SUPREME = auto()
    CIRCUIT = auto()
    DISTRICT = auto()
    STATE = auto()
    UNKNOWN = auto()


class Court(NamedTuple):
    """A court is known by its level and place."""

    level: Level
    place: str = ""
    """A circuit's number, a district such as `S NY`, or a state. Empty when it is not known."""


@lru_cache(maxsize=1 << 10)
def court_named(written: str) -> Court:
    """Returns the court. One that cannot be told for certain is unknown: a special court, or a bare "Ct. App."."""
    letters = re.sub(r"[\W_]", "", written)
    if _SUPREME.fullmatch(letters):
        return Court(Level.SUPREME)
    if circuit := _CIRCUIT.fullmatch(letters):
        return Court(Level.CIRCUIT, next(filter(None, circuit.groups())))
    if court := _in_a_caption(letters.lower()):
        return court
    if district := _DISTRICT.fullmatch(letters):
        return Court(Level.DISTRICT, f"{district[1]} {district[2]}".strip())
    state = _OF_A_STATE.match(letters)
    # "DC" alone is also how a district court has been named, and "N.D." begins a district's name.
    if (
        state
        and state[1] != "DC"
        and "bankr" not in letters.lower()
        and (state[1] not in ("ND", "SD") or letters == state[1])
    ):
        return Court(Level.STATE, state[1])
    return Court(Level.UNKNOWN)


def _in_a_caption(letters: str) -> Court | None:
    """Returns the court whose name is written out."""
    if re.search(rf"{_FEDERAL}courtofappeals\w*circuit", letters):
        circuit = re.search(rf"({'|'.join(_CIRCUITS)})circuit", letters)
        return Court(Level.CIRCUIT, _CIRCUITS[circuit[1]] if circuit else "")
    if re.search(rf"{_FEDERAL}districtcourt", letters):
        division = r"(?:([nsewcm])(?:orthern|outhern|astern|estern|entral|iddle)?)?"
        district = re.search(rf"court(?:for)?(?:the)?{division}(?:districtof|d)({'|'.join(_STATES)})", letters)
        return Court(
            Level.DISTRICT, f"{(district[1] or '').upper()} {_STATES[district[2]]}".strip() if district else ""
        )
    states = set(re.findall(rf"({'|'.join(_STATES)})(?!county)", letters)) - {"columbia"}
    if len(states) == 1 and re.search(_STATE_COURT, letters) and not re.search(f"{_FEDERAL}|bankr", letters):
        return Court(Level.STATE, _STATES[states.pop()])
    return None


@lru_cache(maxsize=1 << 10)
def rank_of(written: str) -> Rank:
    """Returns the rank of a state's court, as a citation or a caption names it."""
    letters = re.sub(r"[\W_]", "", written)
    return next((Rank[rank] for pattern, rank in _RANKS if re.search(pattern, letters)), Rank.UNKNOWN)


def same_court(first: Court, second: Court) -> bool | None:
    """Returns whether both are one court, or of one state, and None if either says too little to tell."""
    if Level.UNKNOWN in (first.level, second.level):
        return None
    if first.level is not second.level:
        return False
    return first.place == second.place if (first.place and second.place) or first.level is Level.SUPREME else None


@lru_cache(maxsize=1 << 12)
def different_courts(first: str, second: str) -> bool:
    """Returns True only when both courts can be told, and differ."""
    return same_court(court_named(first), court_named(second)) is False
