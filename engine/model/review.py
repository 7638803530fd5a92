"""What a person decided about a result. It is shown beside the machine's verdict and never alters it."""

from enum import StrEnum

from engine.model.values import Value


class Action(StrEnum):
    ACCEPTED = "accepted"
    """The person agrees with the result."""
    DISMISSED = "dismissed"
    """The person overrides it, and says why."""
    NOTED = "noted"
    """A remark, which settles nothing."""


class Decision(Value, frozen=True):
    action: Action
    who: str
    when: str
    """ISO 8601."""
    reason: str = ""
    notes: "tuple[Decision, ...]" = ()
    """Other remarks on the same result, oldest first."""

    def __post_init__(self) -> None:
        if not self.who.strip():
            raise ValueError("a decision needs the name of the person who made it")
        if self.action is not Action.ACCEPTED and not self.reason.strip():
            raise ValueError("a dismissal needs a reason" if self.settles else "a note needs some words")

    @property
    def settles(self) -> bool:
        return self.action is not Action.NOTED
