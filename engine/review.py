"""What a person decided about a result. It is shown beside the machine's verdict and never alters it."""

from enum import StrEnum

from engine.source import Value


class Action(StrEnum):
    ACCEPTED = "accepted"
    DISMISSED = "dismissed"
    NOTED = "noted"


class Decision(Value, frozen=True):
    action: Action
    who: str
    when: str
    """ISO 8601."""
    reason: str = ""
