"""How long work reports on itself."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    stage: str
    """Fit to show: "Reading sources"."""
    done: int = 0
    total: int = 0
    """Zero when it is not known."""


Reporter = Callable[[Progress], None]
"""Called often. An exception that it raises cancels the work, which leaves nothing half done."""


def silent(progress: Progress) -> None:
    """The reporter for a caller that wants none."""
