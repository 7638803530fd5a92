"""Advice on whether each cited source supports its proposition."""

from collections.abc import Callable

from engine.pack import Pack
from engine.results import Results
from quoteproof.matter import Matter
from quoteproof.progress import Reporter
from quoteproof.shelf import Shelf


def add_support(
    matter: Matter, pack: Pack, results: Results, shelf: Shelf, progress: Reporter, warn: Callable[[str], None]
) -> Results:
    raise NotImplementedError
