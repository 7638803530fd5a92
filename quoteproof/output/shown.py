"""Defines what a screen or the report shows of one result, and puts its decision, look-up and advice into words."""

from collections.abc import Sequence
from enum import StrEnum

from engine import wording
from engine.model import existence, review, support
from engine.model.pack import Place
from engine.model.results import (
    Correction,
    Finding,
)
from engine.model.source import Part
from engine.model.values import Value
from quoteproof.output.marks import MarkedText
from quoteproof.store import weighing
from quoteproof.store.weighing import Group, ReviewState


class Tone(StrEnum):
    """A tone picks the colour that a result is shown in."""

    ERROR = "error"
    WARNING = "warning"
    UNCHECKED = "unchecked"
    NOTE = "note"
    OK = "ok"
    PLAIN = "plain"


class ShownDecision(Value, frozen=True):
    action: review.Action
    who: str
    when: str
    reason: str
    text: str


class ShownExistence(Value, frozen=True):
    heading: str
    tone: Tone
    message: str
    link: str
    basis: str
    """Who answered, and when."""


class ShownPassage(Value, frozen=True):
    text: str
    where: str
    has_pages: bool


class ShownSupport(Value, frozen=True):
    heading: str
    tone: Tone
    proposition: str
    advice: str
    passages: tuple[ShownPassage, ...]
    remarks: tuple[str, ...]


class Item(Value, frozen=True, kw_only=True, cache_hash=True):
    """An item is all that a screen or the report shows of one result."""

    subject: str
    kind: str
    heading: str
    title: str
    tone: Tone
    group: Group
    place: Place
    where: str
    before: str
    text: str
    after: str
    brief: tuple[MarkedText, ...]
    source: tuple[MarkedText, ...] = ()
    lines: tuple[str, ...]
    location: str = ""
    has_pages: bool = False
    existence: ShownExistence | None = None
    support: ShownSupport | None = None
    decision: ShownDecision | None
    state: ReviewState = ReviewState.OPEN
    whereabouts: str = ""
    """This gives its heading and paragraph in the brief, or its note."""
    correction: Correction | None = None
    is_new: bool = False
    """It is a problem that the last draft did not have."""
    was: str = ""
    """This is how the last draft's problem was headed, when this draft mends it."""
    lapsed: tuple[str, ...] = ()
    """These are earlier decisions on it that no longer apply, in their makers' words."""
    decide_again: bool = False
    nearest: ShownPassage | None = None
    """This is the source's sentence that is most like words that were not found."""
    read_first: bool = False
    """The advice on its support is unclear, so a person should read its source before the rest."""


def shown_passage(passage: support.Passage, *, has_pages: bool) -> ShownPassage:
    """Returns a passage with its page, and its part where that is not the court's opinion."""
    part = "" if passage.part is Part.COURT else passage.part.value
    where = ", ".join(filter(None, (wording.pages(passage.pages, passage.pagination), part)))
    return ShownPassage(passage.text, where, has_pages)


def tone_of(findings: Sequence[Finding]) -> Tone:
    return Tone(wording.severity(findings) or Tone.PLAIN)


def shown_decision(made: review.Decision | None) -> ShownDecision | None:
    return ShownDecision(made.action, made.who, made.when, made.reason, wording.decided(made)) if made else None


def state_of(made: review.Decision | None) -> ReviewState:
    return weighing.state(made.action if made else None)


def shown_existence(found: existence.Existence) -> ShownExistence:
    verdicts = existence.ExistenceVerdict
    tones = {verdicts.VERIFIED: Tone.OK, verdicts.NOT_FOUND: Tone.ERROR, verdicts.RETRACTED: Tone.ERROR}
    basis = ", ".join(
        filter(None, (found.source, found.checked[:16].replace("T", " "), "replayed" if found.replayed else ""))
    )
    return ShownExistence(
        wording.EXISTENCE[found.verdict],
        tones.get(found.verdict, Tone.UNCHECKED),
        found.message if found.remark in found.message else f"{found.message} {found.remark}",
        found.link if found.link.startswith(("https://", "http://")) else "",
        basis,
    )


def shown_support(advice: support.Support, readable: bool) -> ShownSupport:
    """Lays out advice, which is never shown in the colour of a confirmation or of an error."""
    remarks = [
        *advice.remarks,
        *(
            f"{each.model}, not shown the proposition, was asked “{each.question}” "
            f"Its answer {'agrees' if each.agrees else 'does not agree'}: {each.answer}"
            for each in advice.rederivations
        ),
    ]
    if advice.assessment is not support.Assessment.NOT_ASSESSED:
        by = f", from {' and '.join(advice.assessed_by)}" if advice.assessed_by else ""
        remarks.append(f"This is advice{by}, with confidence {advice.confidence:.0%}. Read the source.")
    return ShownSupport(
        wording.SUPPORT[advice.assessment],
        Tone.NOTE if advice.advice or advice.read_first else Tone.PLAIN,
        advice.proposition,
        advice.advice,
        tuple(shown_passage(passage, has_pages=readable) for passage in advice.passages),
        tuple(remarks),
    )
