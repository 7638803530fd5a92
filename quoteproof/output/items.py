"""Lays results out for a reader, the gravest first. The station, the pane and the report all show these."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum

from msgspec.structs import replace

from engine import wording
from engine.model import existence, review, support
from engine.model.gravity import Gravity, gravity
from engine.model.pack import Pack, Place, Story
from engine.model.results import (
    CitationResult,
    Correction,
    Finding,
    Notice,
    PinResult,
    QuotationResult,
    Results,
)
from engine.model.source import Part
from engine.model.values import Value
from engine.quotes.index import SourceIndex
from engine.text.words import excerpt
from quoteproof.output import draft_notes, marks
from quoteproof.output.marks import Emphasis, MarkedSpan, MarkedText
from quoteproof.output.whereabouts import Whereabouts
from quoteproof.store import grades, weighing
from quoteproof.store.subjects import SubjectKind
from quoteproof.store.weighing import Counts as Counts
from quoteproof.store.weighing import Group as Group
from quoteproof.store.weighing import ReviewState

_AROUND = 240
"""Characters of the brief on each side of a citation."""
_NO_CHANGES = review.DraftChanges(1)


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
    passages: list[ShownPassage]
    remarks: list[str]


class Item(Value, frozen=True, kw_only=True):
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
    brief: list[MarkedText]
    source: Sequence[MarkedText] = ()
    lines: list[str]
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


class UnreadFile(Value, frozen=True):
    path: str
    problem: str


def items(pack: Pack, results: Results, changes: review.DraftChanges | None = None) -> list[Item]:
    """Returns every quotation and notice, and each citation that has something to say or stands bare in the text."""
    layout, places, changes = _Items(pack, results), Whereabouts(pack.brief.paragraphs), changes or _NO_CHANGES
    mended = {each.subject: each.was for each in changes.mended}
    lapsed = defaultdict(list)
    for lapse in changes.lapsed:
        lapsed[lapse.subject].append(lapse)
    cited = [
        each
        for each in results.citations
        if not (each.quotations or pack.brief.paragraphs[each.place.start.paragraph].index)
        or any((each.findings, each.existence, each.support, each.decision, each.id in lapsed))
    ]
    found = [
        *((gravity(each), layout.quotation(each)) for each in results.quotations),
        *((_citation_gravity(each), layout.citation(each)) for each in cited),
        *((Gravity.WARNING, layout.notice(number, each)) for number, each in enumerate(results.notices, 1)),
    ]
    groups, tones, paragraphs = list(Group), list(Tone), pack.brief.paragraphs

    def order(weighed: tuple[Gravity, Item]) -> tuple[object, ...]:
        grave, item = weighed
        start, worst = item.place.start, grave if item.group is Group.PROBLEMS else Gravity.NONE
        rank = (item.group is not Group.PROBLEMS, item.group is Group.PROBLEMS or not item.read_first)
        return (
            rank,
            groups.index(item.group),
            worst,
            tones.index(item.tone),
            paragraphs[start.paragraph].mark or start,
            start,
        )

    return [
        replace(
            item,
            state=weighing.state(item.decision.action if item.decision else None),
            whereabouts=places.of(item.place.start),
            is_new=item.subject in changes.new_problems,
            was=mended.get(item.subject, ""),
            lapsed=tuple(map(draft_notes.lapse, lapsed[item.subject])),
            decide_again=any(lapse.decide_again for lapse in lapsed[item.subject]),
        )
        for _, item in sorted(found, key=order)
    ]


def counts(found: Sequence[Item]) -> Counts:
    """Returns the figures that head a view of these items."""
    return weighing.count((item.group, item.state) for item in found)


def unread(results: Results) -> Iterator[UnreadFile]:
    """Yields each source that could not be read, wholly or in part."""
    for source in results.sources:
        if source.problem:
            yield UnreadFile(source.path, source.problem)
        elif source.unread_sheets:
            sheets = ", ".join(map(str, source.unread_sheets[:8])) + (
                " and more" if len(source.unread_sheets) > 8 else ""
            )
            yield UnreadFile(source.path, f"no text could be got from sheet {sheets}; get a better copy.")


def shown_passage(passage: support.Passage, *, has_pages: bool) -> ShownPassage:
    """Returns a passage with its page, and its part where that is not the court's opinion."""
    part = "" if passage.part is Part.COURT else passage.part.value
    where = ", ".join(filter(None, (wording.pages(passage.pages, passage.pagination), part)))
    return ShownPassage(passage.text, where, has_pages)


class _Items:
    def __init__(self, pack: Pack, results: Results) -> None:
        self.paragraphs = pack.brief.paragraphs
        self.indexes = {source.id: SourceIndex(source) for source in pack.sources if source.text}
        self.readable = {citation.id for citation in pack.citations if citation.source in self.indexes}
        self.citations = {citation.id: citation for citation in results.citations}
        self.blocks = {quotation.id for quotation in pack.quotations if quotation.block}

    def quotation(self, result: QuotationResult) -> Item:
        group = weighing.group(SubjectKind.QUOTATION, grades.grade(result))
        if group is Group.PROBLEMS:
            tone = _tone(result.findings)
        elif group is Group.CONFIRMED:
            tone = Tone.OK if result.pin is PinResult.CONFIRMED and not result.findings else Tone.NOTE
        else:
            tone = Tone.UNCHECKED
        index = self.indexes.get(result.evidence.source_id) if result.evidence else None
        citation = self.citations.get(result.citation or "")
        before, after = self._sentence(result)
        near = result.nearest
        return Item(
            subject=result.id,
            kind="quotation",
            heading=wording.heading(result),
            title=result.cited_as,
            tone=tone,
            group=group,
            place=result.place,
            where=self._where(result.place),
            before=before,
            text=result.text,
            after=after,
            brief=marks.pieces(
                result.text, [MarkedSpan(each.brief_span, Emphasis.CHANGED) for each in result.differences]
            ),
            source=marks.pieces(result.passage, marks.in_passage(result, index)) if index else [],
            lines=wording.details(result),
            location=wording.location(result),
            has_pages=index is not None or result.citation in self.readable,
            existence=_existence(citation.existence) if citation and citation.existence else None,
            correction=result.correction,
            nearest=ShownPassage(near.text, wording.pages(near.pages, near.pagination), True) if near else None,
            decision=_decision(result.decision),
        )

    def citation(self, result: CitationResult) -> Item:
        found = _existence(result.existence) if result.existence else None
        advice = _support(result.support, result.id in self.readable) if result.support else None
        heading, tone = wording.citation_heading(result), _tone(result.findings)
        if not result.findings and advice and advice.tone is Tone.NOTE:
            heading, tone = advice.heading, Tone.NOTE
        elif not result.findings and found and found.tone is not Tone.OK:
            heading, tone = f"CITATION {found.heading}", Tone.UNCHECKED
        before, after = self._around(result.place)
        return Item(
            subject=result.id,
            kind="citation",
            heading=heading or (f"CITATION {found.heading}" if found else advice.heading if advice else ""),
            title=excerpt(str(result.authority or "") or result.text, 14),
            tone=tone,
            group=weighing.group(SubjectKind.CITATION, grades.grade(result)),
            place=result.place,
            where=self._where(result.place),
            before=before,
            text=result.text,
            after=after,
            brief=marks.pieces(result.text, ()),
            lines=[finding.message for finding in result.findings],
            location=result.source or "",
            has_pages=result.id in self.readable,
            existence=found,
            support=advice,
            read_first=result.support is not None and result.support.read_first,
            decision=_decision(result.decision),
        )

    def notice(self, number: int, notice: Notice) -> Item:
        before, after = self._around(notice.place)
        return Item(
            subject=f"n{number}",
            kind="notice",
            heading=wording.RULE_HEADINGS[notice.finding.rule],
            title="",
            tone=_tone([notice.finding]),
            group=weighing.group(SubjectKind.NOTICE, grades.grade(notice)),
            place=notice.place,
            where=self._where(notice.place),
            before=before,
            text=notice.text,
            after=after,
            brief=marks.pieces(notice.text, ()),
            lines=[notice.finding.message],
            decision=_decision(notice.decision),
        )

    def _where(self, place: Place) -> str:
        paragraph = self.paragraphs[place.start.paragraph]
        return "" if paragraph.story is Story.BODY else f"{paragraph.story.replace('_', ' ')} {paragraph.note}".strip()

    def _sides(self, place: Place) -> tuple[str, str]:
        start, end = place
        return self.paragraphs[start.paragraph].text[: start.offset], self.paragraphs[end.paragraph].text[end.offset :]

    def _around(self, place: Place) -> tuple[str, str]:
        before, after = self._sides(place)
        before = "… " + before[-_AROUND:].partition(" ")[2] if len(before) > _AROUND else before
        return before, after[:_AROUND].rpartition(" ")[0] + " …" if len(after) > _AROUND else after

    def _sentence(self, result: QuotationResult) -> tuple[str, str]:
        """Returns the rest of its sentence as the brief has it, quotation marks and all."""
        before, after = self._sides(result.place)
        if result.id in self.blocks:
            return f"{result.before.rstrip()}\n".lstrip(), ""
        return result.before + before[-1:], after[:1] + result.after


def _citation_gravity(result: CitationResult) -> Gravity:
    """Returns a citation's rank. An authority that a look-up faults is as grave as words that are not there."""
    faulted = result.existence is not None and not grades.grade(result).no_error
    return Gravity.FABRICATION if faulted else Gravity.WARNING


def _tone(findings: Sequence[Finding]) -> Tone:
    return Tone(wording.severity(findings) or Tone.PLAIN)


def _decision(made: review.Decision | None) -> ShownDecision | None:
    return ShownDecision(made.action, made.who, made.when, made.reason, wording.decided(made)) if made else None


def _existence(found: existence.Existence) -> ShownExistence:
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


def _support(advice: support.Support, readable: bool) -> ShownSupport:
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
        [shown_passage(passage, has_pages=readable) for passage in advice.passages],
        remarks,
    )
