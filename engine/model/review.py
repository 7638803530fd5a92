"""These types hold what people decided about results, and how a draft differs from the one before it."""

from enum import StrEnum

from engine.model.values import Value


class Action(StrEnum):
    """A reviewer can do one of these things with a result."""

    ACCEPTED = "accepted"
    """The person agrees with the result."""
    DISMISSED = "dismissed"
    """The person overrides it, and says why."""
    NOTED = "noted"
    """A remark, which settles nothing."""


class Decision(Value, frozen=True):
    """A decision is shown beside the machine's verdict and never alters it."""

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


class Lapse(Value, frozen=True):
    """A decision no longer applies, because what it was about has changed. Its words stay readable."""

    decision: Decision
    was: str
    """This names the result that was decided, by its heading and citation."""
    why: str
    subject: str = ""
    """This is the result that has taken its place, or empty when none has."""
    decide_again: bool = False
    """The result in its place is a problem that nobody has decided."""
    recent: bool = True
    """It lapsed with this draft, and not with an earlier one."""


class Mended(Value, frozen=True):
    """A problem of the last draft is not a problem in this one."""

    was: str
    outcome: str
    """This says whether it is right now, was taken out, or can no longer be checked."""
    subject: str = ""


class DraftChanges(Value, frozen=True):
    """This says how a check differs from that of the draft before it."""

    number: int
    """The first draft that was checked is 1."""
    earlier: str = ""
    """This is the file name of the draft before, or empty for the first."""
    new_problems: tuple[str, ...] = ()
    mended: tuple[Mended, ...] = ()
    gone: tuple[Mended, ...] = ()
    """These problems were taken out of the brief or can no longer be checked, so nothing shows them mended."""
    lapsed: tuple[Lapse, ...] = ()


class DraftQuestion(Value, frozen=True):
    """A brief may be a draft of a known one. It shares nothing with that one until a person says that it is."""

    folder: str
    brief: str
    why: str

    @property
    def text(self) -> str:
        """Returns the question as a person is asked it."""
        return f"Is this a draft of {self.brief} in {self.folder}? {self.why}"
