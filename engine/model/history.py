"""These values hold what a file says about a case's later history: its own, or another's."""

from engine.model.identity import ReporterCite
from engine.model.values import Span, Value


class CitatorFlag(Value, frozen=True):
    """Holds a citator's flag, as it stood when the file was downloaded."""

    citator: str
    name: str
    """As the citator calls it: "Yellow Flag", "Questioned"."""
    grave: bool
    """It is red or questioned, as against yellow."""
    treatment: str = ""
    downloaded: str = ""
    """A day in ISO 8601, or only a year; empty where the file does not say."""


class Treatment(Value, frozen=True):
    """Holds a sentence that says a case was undone. With neither cites nor names, the case is the file's own."""

    action: str
    """Reversed, vacated, overruled, abrogated or superseded, in lower case."""
    span: Span
    cites: tuple[ReporterCite, ...] = ()
    names: tuple[str, ...] = ()
    """Where the sentence gives no citation: the cases as it calls them."""
