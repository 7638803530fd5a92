"""Defines what one comparison of a file with an authority can find. It returns None when it cannot tell."""

from enum import Enum, auto
from typing import NamedTuple

from engine.model.identity import Clue


class Bearing(Enum):
    """A bearing is the way in which a clue bears on a tie."""

    AGREES = auto()
    PARTLY = auto()
    """It agrees as far as it goes."""
    CONTRADICTS = auto()


class Outcome(NamedTuple):
    """This is what one comparison found, with a sentence that tells it to a lawyer."""

    bearing: Bearing
    sentence: str


def agrees(sentence: str) -> Outcome:
    """Returns a finding for the tie."""
    return Outcome(Bearing.AGREES, sentence)


def partly(sentence: str) -> Outcome:
    """Returns a weaker finding for the tie."""
    return Outcome(Bearing.PARTLY, sentence)


def contradicts(sentence: str) -> Outcome:
    """Returns a finding against the tie."""
    return Outcome(Bearing.CONTRADICTS, sentence)


def gives(clue: Clue, lead: str = "") -> str:
    """Returns a sentence that says what a clue is and where it stands."""
    text = clue.text if len(clue.text) < 120 else clue.text[:110].rpartition(" ")[0] + " …"
    return f"Its {clue.where} gives {lead}{text.rstrip('.')}."
