"""Which court a citation's parenthetical names, in any style."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

_STATES = """Alaska Ala Ariz Ark Cal Colo Conn Del Fla Ga Haw Idaho Ill Ind Iowa Kan Ky La Me Md Mass Mich Minn Miss Mont Mo
Neb Nev NH NJ NM NY NC ND Ohio Okla Or Pa RI SC SD Tenn Tex Utah Vt Va Wash WVa Wis Wyo DC"""
_STATE = "|".join(_STATES.split())
_ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth", "Eleventh"]
_SUPREME = re.compile(r"US|SCOTUS|USSupCt|(?:UnitedStates|US)SupremeCourt|SupremeCourtoftheUnitedStates")
_CIRCUIT = re.compile(
    rf"(?:.*forthe)?(?:(\d\d?)(?:st|n?d|rd|th)|(DC|Fed)(?:eral)?|({'|'.join(_ORDINALS)}))Cir(?:cuit)?(?:Unit[AB])?"
    r"|CA(\d\d?|DC|Fed)"
)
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
        place = next(filter(None, circuit.groups()))
        return Court(Level.CIRCUIT, str(_ORDINALS.index(place) + 1) if place in _ORDINALS else place)
    if district := _DISTRICT.fullmatch(letters):
        return Court(Level.DISTRICT, f"{district[1]} {district[2]}".strip())
    state = _OF_A_STATE.match(letters)
    # "DC" alone is also how a district court has been named, and "N.D." begins a district's name.
    if state and state[1] != "DC" and (state[1] not in ("ND", "SD") or letters == state[1]):
        return Court(Level.STATE, state[1])
    return Court(Level.UNKNOWN)


def different_courts(first: str, second: str) -> bool:
    """True only when both can be told."""
    courts = court_named(first), court_named(second)
    return courts[0] != courts[1] and all(court.level is not Level.UNKNOWN for court in courts)
