"""Lists what stands in the way of signing a check, and what a signature would be given in spite of."""

from collections.abc import Iterator
from enum import StrEnum

from engine import wording
from engine.model.existence import ExistenceVerdict
from engine.model.gravity import Gravity, gravity
from engine.model.pack import Form, Status
from engine.model.results import CitationResult, PinResult, QuotationResult, Results, SourceResult, Verdict
from engine.model.review import Action
from engine.model.source import Reading
from engine.model.values import Value
from parsers.formats.text import decode
from parsers.sources import fetched
from quoteproof.matter import briefs
from quoteproof.matter.demo import is_sample
from quoteproof.output.check import Check
from quoteproof.output.summary import counted
from quoteproof.proof import audits, disputes
from quoteproof.reading.shelf import source_bytes
from quoteproof.store import grades, holds, identity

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
    countable: bool = True
    """Each line is one thing, so their number means something."""


def blockers(check: Check) -> list[Blocker]:
    """Returns what blocks a signature, which is nothing when it may be signed."""
    results = check.results
    found = [
        Blocker(Obstacle.UNDECIDED, f"Undecided. {grades.title(item)}", subject)
        for subject, item in _gravest_first(results)
        if wording.is_problem(grades.findings(item)) and not (item.decision and item.decision.settles)
    ]
    for citation in results.citations:
        if citation.source and citation.source_status is not Status.ACCEPTED:
            authority = str(citation.authority)
            text = f"Nobody has accepted {citation.source} as {authority.removesuffix('.')}."
            found.append(Blocker(Obstacle.UNACCEPTED, text, authority=authority, file=citation.source))
    found += [Blocker(Obstacle.NOT_REAL, text) for text in _not_real(check)]
    if (audit := audits.draw(check)).failed and audit.waiting:
        text = f"The audit failed. Compare the other {counted(audit.waiting, 'confirmation')} with the page."
        found.append(Blocker(Obstacle.AUDIT, text))
    return list(dict.fromkeys(found))


def exceptions(check: Check) -> list[ReadinessSection]:
    """Returns what the station, the command and the certificate all list. An empty section is kept, to say so."""
    questioned = (ReadinessLine(each.name, disputes.asked(each), at) for at, each in disputes.unsettled(check))
    return [
        ReadinessSection("Could not be checked", tuple(_unchecked(check.results))),
        ReadinessSection("Cited, but never seen", tuple(_unseen(check))),
        ReadinessSection("Taken as the writer's own words", tuple(_terms(check.results)), countable=False),
        ReadinessSection("Withdrawn confirmations", tuple(_withdrawn(check.results))),
        ReadinessSection("Overridden by a person", tuple(_decided(check.results, Action.DISMISSED))),
        ReadinessSection(
            "Problems acknowledged and left in the brief", tuple(_decided(check.results, Action.ACCEPTED))
        ),
        ReadinessSection("Questioned and not yet settled", tuple(questioned)),
    ]


def origin(check: Check, source: SourceResult) -> fetched.Origin | None:
    """Returns where a source was fetched from, or None for one that a person supplied."""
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


def _terms(results: Results) -> Iterator[ReadinessLine]:
    if results.terms:
        terms = ", ".join(f"“{text}”" for text in dict.fromkeys(term.text for term in results.terms))
        yield ReadinessLine("Words taken for defined terms or scare quotes, and not checked", terms)


def _unseen(check: Check) -> Iterator[ReadinessLine]:
    """Yields each cited authority for which no file was read, whether or not it is quoted."""
    results, paragraphs = check.results, check.pack.brief.paragraphs
    cited: dict[str, list[CitationResult]] = {}
    for citation in results.citations:
        if citation.authority or citation.form is not Form.ID:
            cited.setdefault(str(citation.authority or "") or citation.text, []).append(citation)
    unreadable = {source.path for source in results.sources if source.problem}
    for authority, citations in cited.items():
        if all(each.source is None or each.source in unreadable for each in citations):
            quoted = sum(len(each.quotations) for each in citations)
            found = any(grades.grade(each).confirmed for each in citations)
            in_text = sum(not paragraphs[each.place.start.paragraph].index for each in citations)
            detail = f"{counted(in_text, 'citation')}, {counted(quoted, 'quotation')}."
            detail = detail if in_text else "Only in the table of authorities."
            yield ReadinessLine(authority, f"{detail} A look-up found that it exists." if found else detail)


def _withdrawn(results: Results) -> Iterator[ReadinessLine]:
    for subject, item in identity.items(results).items():
        for finding in grades.findings(item):
            if finding.rule == holds.WITHDRAWN:
                yield ReadinessLine(grades.name(item), finding.message, subject)


def _gravest_first(results: Results) -> list[tuple[str, identity.Item]]:
    """Returns each result with its id: fabrications, then changed words, then pins, and errors before warnings."""

    def weight(item: identity.Item) -> tuple[Gravity, bool]:
        return gravity(item) if isinstance(item, QuotationResult) else Gravity.WARNING, grades.grade(item).no_error

    return sorted(identity.items(results).items(), key=lambda pair: weight(pair[1]))


def _decided(results: Results, action: Action) -> Iterator[ReadinessLine]:
    for subject, item in _gravest_first(results):
        worth_saying = action is Action.DISMISSED or wording.is_problem(grades.findings(item))
        if item.decision and item.decision.action is action and worth_saying:
            yield ReadinessLine(grades.title(item), wording.decided(item.decision), subject)
