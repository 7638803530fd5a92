"""Finds the passages of a source that bear on a citation, and advises on whether they support its proposition."""

from collections.abc import Callable

from engine.model.pack import Pack
from engine.model.results import Results
from quoteproof.matter.paths import Matter
from quoteproof.progress import Reporter
from quoteproof.reading.shelf import Shelf


def add_support(
    matter: Matter, pack: Pack, results: Results, shelf: Shelf, progress: Reporter, warn: Callable[[str], None]
) -> Results:
    """Gives `support` to every citation outside a table of authorities. What goes wrong here is only a warning."""
    # The adviser brings in an HTTP client, which finding passages by their words does not need.
    from quoteproof.support import adviser

    return adviser.add_support(matter, pack, results, shelf, progress, warn)
