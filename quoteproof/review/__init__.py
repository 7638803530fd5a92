"""What people decided about results."""

from collections.abc import Callable

from engine.pack import Pack
from engine.results import Results
from quoteproof.matter import Matter


def add_decisions(matter: Matter, pack: Pack, results: Results, warn: Callable[[str], None]) -> Results:
    return results
