"""What people decided about results."""

from collections.abc import Callable

from engine.model.pack import Pack
from engine.model.results import Results
from parsers.errors import QuoteproofError
from quoteproof.matter.paths import Matter
from quoteproof.store import database, decisions


def add_decisions(matter: Matter, pack: Pack, results: Results, warn: Callable[[str], None]) -> Results:
    """A store that cannot be read does not stop a check."""
    if not database.exists():
        return results
    try:
        return decisions.applied(matter, pack, results)
    except QuoteproofError as error:
        warn(f"Reviewers' decisions are not shown. {error}")
        return results
