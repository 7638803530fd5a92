"""Lays a brief's standing on a fresh check."""

from collections.abc import Callable

from engine.model.pack import Pack
from engine.model.results import Results
from quoteproof.matter.paths import Matter
from quoteproof.store import standing


def apply(matter: Matter, pack: Pack, results: Results, warn: Callable[[str], None], *, record: bool) -> Results:
    """Returns the results as they stand."""
    return standing.after_check(matter, pack, results, warn, record=record).results
