"""Reads a matter's brief into a pack, and writes comments into a copy of it."""

from pathlib import Path

from engine.model.pack import Pack
from quoteproof.matter.opening import Opened, annotate, naming
from quoteproof.matter.paths import folder_of

__all__ = ["annotate", "naming", "read"]


def read(path: Path) -> tuple[bytes, Pack]:
    """Returns the brief's bytes, and a pack that has everything but its sources."""
    opened = Opened(path, folder_of(path))
    return opened.data, opened.pack
