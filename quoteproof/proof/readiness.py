"""What stands in the way of signing a check, and what a signature would be given in spite of."""

from collections.abc import Iterator
from enum import StrEnum

from engine import wording
from engine.model.existence import ExistenceVerdict
from engine.model.pack import Status
from engine.model.results import PinResult, Results, SourceResult, Verdict
from engine.model.review import Action
from engine.model.source import Reading
from engine.model.values import Value
from parsers.formats.text import decode
from parsers.sources import fetched
from quoteproof.matter import briefs
from quoteproof.matter.demo import is_sample
from quoteproof.output.check import Check
from quoteproof.output.summary import counted
from quoteproof.proof import audits
from quoteproof.reading.shelf import source_bytes
from quoteproof.store import escalations, grades, identity
from quoteproof.store.escalations import EscalationState

_NOT_LOOKED_UP = (ExistenceVerdict.OUTSIDE_COVERAGE, ExistenceVerdict.SOURCE_UNAVAILABLE, ExistenceVerdict.UNCONFIRMED)


class Obstacle(StrEnum):
    UNDECIDED = "undecided"
    UNACCEPTED = "unaccepted"
    NOT_REAL = "not_real"
    AUDIT = "audit"


class ReadinessLine(Value, frozen=True):
    text: str
    detail: str = ""
    subject: str = ""


class Blocker(Value, frozen=True):
    obstacle: Obstacle
    text: str
    subject: str = ""
    authority: str = ""
    file: str = ""
    """With `authority`, the row of the source table to accept."""


class ReadinessSection(Value, frozen=True):
    title: str
    lines: tuple[ReadinessLine, ...]


def blockers(check: Check) -> list[Blocker]:
    """Empty when it may be signed."""
    results = check.results
    found = [
        Blocker(Obstacle.UNDECIDED, f"Undecided. {grades.title(item)}", subject)
        for subject, item in identity.items(results).items()
        if wording.is_problem(grades.findings(item)) and not (item.decision and item.decision.settles)
    ]
    for citation in results.citations:
        if citation.source and citation.source_status is not Status.ACCEPTED:
            authority = str(citation.authority)
            text = f"Nobody has accepted {citation.source} as {authority}."
            found.append(Blocker(Obstacle.UNACCEPTED, text, authority=authority, file=citation.source))
    found += [Blocker(Obstacle.NOT_REAL, text) for text in _not_real(check)]
    if (audit := audits.draw(check)).failed and audit.waiting:
        text = f"The audit failed. Compare the other {counted(audit.waiting, 'confirmation')} with the page."
        found.append(Blocker(Obstacle.AUDIT, text))
    return list(dict.fromkeys(found))


def exceptions(check: Check) -> list[ReadinessSection]:
    """What the station, the command and the certificate all list. An empty section is kept, to say "None"."""
    questioned = escalations.listed(EscalationState.OPEN, check.matter)
    return [
        ReadinessSection("Could not be checked", tuple(_unchecked(check.results))),
        ReadinessSection("Overridden by a person", tuple(_decided(check.results, Action.DISMISSED))),
        ReadinessSection(
            "Problems acknowledged and left in the brief", tuple(_decided(check.results, Action.ACCEPTED))
        ),
        ReadinessSection(
            "Questioned and not yet settled", tuple(ReadinessLine(each.title, each.reason) for each in questioned)
        ),
    ]


def origin(check: Check, source: SourceResult) -> fetched.Origin | None:
    """Where a source was fetched from; None for one that a person supplied."""
    if source.reading is not Reading.FETCHED:
        return None
    with briefs.naming(check.matter.sources / source.path):
        loaded = fetched.load(decode(source_bytes(check.matter.sources, source.path)))
    return loaded[0] if loaded else None


def _not_real(check: Check) -> Iterator[str]:
    results = check.results
    used = {citation.source for citation in results.citations}
    for source in (source for source in results.sources if source.path in used):
        if is_sample(source.sha256) and not is_sample(results.brief_sha256):
            yield f"{source.path} is from the fictional sample matter. Replace it with the real source."
        if (found := origin(check, source)) and found.replayed:
            yield f"{source.path} did not come from {found.source}'s own address. Delete it and fetch it from there."
    if replayed := sum(bool(citation.existence and citation.existence.replayed) for citation in results.citations):
        yield f"The look-up of {counted(replayed, 'citation')} was replayed. Check again at the real services."


def _unchecked(results: Results) -> Iterator[ReadinessLine]:
    for result in results.quotations:
        if result.verdict in (Verdict.SOURCE_UNAVAILABLE, Verdict.UNATTRIBUTED):
            yield ReadinessLine(grades.title(result), " ".join(wording.details(result)), result.id)
        elif result.verdict is Verdict.CONFIRMED and result.pin in (PinResult.UNCHECKED, PinResult.MISSING):
            why = (
                "No pin is given for these words." if result.pin is PinResult.MISSING else "The file lacks those pages."
            )
            yield ReadinessLine(f"The page of {grades.name(result)}", why, result.id)
    for citation in results.citations:
        existence = citation.existence
        if existence and existence.verdict in _NOT_LOOKED_UP and not wording.is_problem(citation.findings):
            yield ReadinessLine(f"The existence of {grades.name(citation)}", existence.message, citation.id)
    if results.terms:
        terms = ", ".join(f"“{text}”" for text in dict.fromkeys(term.text for term in results.terms))
        yield ReadinessLine("Words taken for defined terms or scare quotes", terms)


def _decided(results: Results, action: Action) -> Iterator[ReadinessLine]:
    for subject, item in identity.items(results).items():
        worth_saying = action is Action.DISMISSED or wording.is_problem(grades.findings(item))
        if item.decision and item.decision.action is action and worth_saying:
            yield ReadinessLine(grades.title(item), wording.decided(item.decision), subject)
