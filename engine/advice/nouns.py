"""Tells when two nouns name the same thing, so that "twelve workers" can be held against "14 employees"."""

from functools import cache

from engine.quotes.lexicon import stem

_SYNONYMS = """courts circuits|cases decisions opinions precedents|employees workers staffers|people persons individuals
officers policemen deputies troopers|cars vehicles automobiles|children kids minors|students pupils|customers clients
emails messages|photographs photos pictures|shots gunshots rounds|homes houses|stores shops|doctors physicians
lawyers attorneys|times occasions|tenants renters|inmates prisoners|shareholders stockholders|deaths fatalities
pounds lbs|miles mph|feet ft|kilograms kilos kg|milligrams mg"""


@cache
def synonyms(unit: str) -> frozenset[str]:
    """Returns the stems that count the same thing as a stem does, itself among them."""
    groups = (frozenset(map(stem, group.split())) for line in _SYNONYMS.splitlines() for group in line.split("|"))
    return next((group for group in groups if unit in group), frozenset({unit}))
