"""Which court a citation's parenthetical or a caption names."""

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
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh"
_CIRCUITS = {word: str(number) for number, word in enumerate(_ORDINALS.split(), 1)} | {
    "columbia": "DC",
    "federal": "Fed",
}
_SUPREME = re.compile(r"US|SCOTUS|USSupCt|(?:UnitedStates|US)SupremeCourt|SupremeCourtoftheUnitedStates")
_CIRCUIT = re.compile(r"(?:(\d\d?)(?:st|n?d|rd|th)|(DC|Fed))Cir(?:cuit)?(?:Unit[AB])?|CA(\d\d?|DC|Fed)")
_DISTRICT = re.compile(rf"([NSEWCM]?)D({_STATE})")
_OF_A_STATE = re.compile(rf"({_STATE})(?![a-z])")


class Level(Enum):
    SUPREME = auto()
    CIRCUIT = auto()
    DISTRICT = auto()
    STATE = auto()
    UNKNOWN = auto()


class Court(NamedTuple):
    level: Level
    place: str = ""
    """A circuit's number, a district such as `S NY`, or a state."""


@lru_cache(maxsize=1 << 10)
def court_named(written: str) -> Court:
    """Whatever cannot be told for certain is unknown: a special court, a bankruptcy panel, a bare "Ct. App."."""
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
    """A federal court's name written out."""
    if circuit := re.search(rf"(?:unitedstates|us)courtofappeals\w*?({'|'.join(_CIRCUITS)})circuit", letters):
        return Court(Level.CIRCUIT, _CIRCUITS[circuit[1]])
    division = r"(?:([nsewcm])(?:orthern|outhern|astern|estern|entral|iddle)?)?"
    named = rf"(?:unitedstates|us)districtcourt(?:for)?(?:the)?{division}(?:districtof|d)({'|'.join(_STATES)})"
    district = re.search(named, letters)
    return Court(Level.DISTRICT, f"{(district[1] or '').upper()} {_STATES[district[2]]}".strip()) if district else None


def different_courts(first: str, second: str) -> bool:
    """True only when both can be told."""
    courts = court_named(first), court_named(second)
    return courts[0] != courts[1] and all(court.level is not Level.UNKNOWN for court in courts)
