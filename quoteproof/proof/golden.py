"""Reads what the engine made of each case in the golden set, as data/golden/record.json keeps it."""

from enum import StrEnum
from importlib import resources

import msgspec

from engine.model.values import Value

RECORD_FORMAT = 1
LAYERS = {
    "words": "Quoted words",
    "pins": "Pin cites",
    "sense": "Omissions that change the sense",
    "voice": "Whose words",
    "marks": "Capitals, punctuation and emphasis",
    "form": "Citation form",
    "existence": "Existence, at stand-in services",
}


class GoldenOutcome(StrEnum):
    PASSED = "passed"
    FLAGGED = "flagged"
    DECLINED = "declined"
    """It could not be checked, which is neither a pass nor an alarm."""


class GoldenCase(Value, frozen=True):
    outcome: GoldenOutcome
    verdicts: str
    """Every verdict, pin result and rule, so that any change shows."""
    inputs: str
    """A digest of the case and its sources."""


class GoldenLayer(Value, frozen=True):
    planted: dict[str, GoldenCase]
    right: dict[str, GoldenCase]


class GoldenRecord(Value, frozen=True):
    format: int
    engine: str
    layers: dict[str, GoldenLayer]


def shipped() -> GoldenRecord | None:
    file = resources.files("quoteproof.data").joinpath("golden", "record.json")
    return msgspec.json.decode(file.read_bytes(), type=GoldenRecord) if file.is_file() else None


def count(cases: dict[str, GoldenCase], outcome: GoldenOutcome) -> int:
    return sum(case.outcome is outcome for case in cases.values())
