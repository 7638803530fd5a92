"""Keeps each brief's drafts and the log of people's acts, and works out where its results stand."""

from collections.abc import Callable

from engine.model.pack import Pack
from engine.model.results import Results
from quoteproof.matter.paths import Matter


def add_decisions(matter: Matter, pack: Pack, results: Results, warn: Callable[[str], None]) -> Results:
    """Returns the results, which have their decisions already."""
    return results
