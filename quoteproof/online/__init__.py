"""Looks citations up and fetches missing sources. Importing this package loads no network library."""

from collections.abc import Callable

from engine.pack import Pack
from engine.results import Results
from quoteproof.matter import Matter
from quoteproof.progress import Reporter


def enabled(matter: Matter) -> bool:
    return False


def fetch_missing(matter: Matter, pack: Pack, progress: Reporter, warn: Callable[[str], None]) -> None:
    raise NotImplementedError


def add_existence(
    matter: Matter, pack: Pack, results: Results, progress: Reporter, warn: Callable[[str], None]
) -> Results:
    raise NotImplementedError
