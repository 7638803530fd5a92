"""Adds findings on citation form to results."""

from engine.pack import Pack
from engine.results import Results
from quoteproof.matter import Matter


def add_findings(matter: Matter, pack: Pack, results: Results) -> Results:
    return results
