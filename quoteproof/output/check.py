"""The value that a finished check returns."""

from dataclasses import dataclass
from pathlib import Path

from engine.model.pack import Pack
from engine.model.results import Results
from quoteproof.matter.paths import Matter


@dataclass(frozen=True, slots=True)
class Check:
    """A finished check."""

    matter: Matter
    pack: Pack
    results: Results
    checked_copy: Path | None = None
    """None when nothing was written, or when a pack was checked."""
    warnings: tuple[str, ...] = ()
    """What the user should know that is not a finding about the brief."""
