"""Defines how long work reports its progress."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str
    """It is fit to show, as "Reading sources" is."""
    done: int = 0
    total: int = 0
    """It is zero when it is not known."""


Reporter = Callable[[Progress], None]
"""A reporter is called often. An exception that it raises cancels the work, which leaves nothing half done."""


def silent(progress: Progress) -> None:
    """Ignores a report, for a caller that wants none."""
