"""Lays results out for a reader, the gravest first. The station, the pane and the report all show these."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from engine import wording
from engine.model import existence, review
from engine.model.gravity import Gravity, gravity
from engine.model.pack import Pack, Place
from engine.model.results import (
    CitationResult,
    Notice,
    PinResult,
    QuotationResult,
    Results,
)
from engine.model.source import Mark, Source
from engine.model.values import Value
from engine.quotes.index import SourceIndex
from engine.text.words import excerpt
from quoteproof.output import draft_notes, marks, whereabouts
from quoteproof.output.marks import Emphasis, MarkedSpan
from quoteproof.output.shown import (
    Item,
    ShownPassage,
    Tone,
    shown_decision,
    shown_existence,
    shown_support,
    state_of,
    tone_of,
)
from quoteproof.output.whereabouts import PlacedParagraph
from quoteproof.store import grades, weighing
from quoteproof.store.recent import Recent
from quoteproof.store.subjects import SubjectKind
from quoteproof.store.weighing import Counts as Counts
from quoteproof.store.weighing import Group as Group

_AROUND = 240
"""Characters of the brief on each side of a citation."""
_NO_CHANGES = review.DraftChanges(1)
_KEPT = 1 << 12
"""Items that are kept laid out, since an edit changes few."""
_LISTS: Recent[object, tuple[Item, ...]] = Recent(2)
"""The screens ask for a check's items just after its report has."""


_GROUPS = {group: number for number, group in enumerate(Group)}
_TONES = {tone: number for number, tone in enumerate(Tone)}


class UnreadFile(Value, frozen=True):
    path: str
    problem: str


def items(pack: Pack, results: Results, changes: review.DraftChanges | None = None) -> list[Item]:
    """Returns every quotation and notice, and each citation that has something to say or stands bare in the text."""
    asked = (results.quotations, results.citations, results.notices, changes, pack)
    return list(_LISTS.get(asked, lambda: _listed(pack, results, changes or _NO_CHANGES)))


def _listed(pack: Pack, results: Results, changes: review.DraftChanges) -> tuple[Item, ...]:
    layout = _Items(pack, results)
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
        *map(layout.quotation, results.quotations),
        *map(layout.citation, cited),
        *(layout.notice(number, each) for number, each in enumerate(results.notices, 1)),
    ]
    ordered = map(attrgetter("item"), sorted(found, key=attrgetter("rank")))

    def with_changes(item: Item) -> Item:
        return replace(
            item,
            is_new=item.subject in changes.new_problems,
            was=mended.get(item.subject, ""),
            lapsed=tuple(map(draft_notes.lapse, lapsed[item.subject])),
            decide_again=any(lapse.decide_again for lapse in lapsed[item.subject]),
        )

    changed = {*changes.new_problems, *mended, *lapsed}
    return tuple(with_changes(item) if item.subject in changed else item for item in ordered)


def counts(found: Sequence[Item]) -> Counts:
    """Returns the figures that head a view of these items."""
    return weighing.count(map(attrgetter("group", "state"), found))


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


class _Ranked(NamedTuple):
    """Items are listed by rank, the lowest first."""

    rank: tuple[int, ...]
    item: Item


class _Setting(Value, frozen=True):
    """These are the paragraphs in which a result starts and ends."""

    first: PlacedParagraph
    last: PlacedParagraph

    def around(self, place: Place) -> tuple[str, str]:
        """Returns the whole words on each side."""
        before, after = self._sides(place)
        return (
            "… " + before[-_AROUND:].partition(" ")[2] if len(before) > _AROUND else before,
            after[:_AROUND].rpartition(" ")[0] + " …" if len(after) > _AROUND else after,
        )

    def sentence(self, result: QuotationResult, *, block: bool) -> tuple[str, str]:
        """Returns the rest of a quotation's sentence as the brief has it, quotation marks and all."""
        if block:
            return f"{result.before.rstrip()}\n".lstrip(), ""
        before, after = self._sides(result.place)
        return result.before + before[-1:], after[:1] + result.after

    def ranked(self, item: Item, grave: Gravity) -> _Ranked:
        """Returns an item with its rank: problems by gravity, then what is to be read first, then the rest."""
        start = item.place.start
        section, worst = (0, grave) if item.group is Group.PROBLEMS else (1 if item.read_first else 2, Gravity.NONE)
        in_brief = (*(self.first.paragraph.mark or start), *start)
        return _Ranked((section, _GROUPS[item.group], worst, _TONES[item.tone], *in_brief), item)

    def _sides(self, place: Place) -> tuple[str, str]:
        return self.first.paragraph.text[: place.start.offset], self.last.paragraph.text[place.end.offset :]


class _Items:
    """This finds what the rest of a check adds to each result's item."""

    def __init__(self, pack: Pack, results: Results) -> None:
        self.paragraphs = whereabouts.placed(pack.brief.paragraphs)
        self.sources = {source.id: source for source in pack.sources if source.text}
        self.texts: dict[str, str] = {}
        self.readable = {citation.id for citation in pack.citations if citation.source in self.sources}
        self.existence = {citation.id: citation.existence for citation in results.citations}
        self.blocks = {quotation.id for quotation in pack.quotations if quotation.block}

    def quotation(self, result: QuotationResult) -> _Ranked:
        return _quotation(
            result,
            self._setting(result.place),
            self._source_text(result),
            self.existence.get(result.citation or ""),
            block=result.id in self.blocks,
            readable=result.citation in self.readable,
        )

    def citation(self, result: CitationResult) -> _Ranked:
        return _citation(result, self._setting(result.place), readable=result.id in self.readable)

    def notice(self, number: int, notice: Notice) -> _Ranked:
        return _notice(number, notice, self._setting(notice.place))

    def _source_text(self, result: QuotationResult) -> str | None:
        """Returns the text that a passage is marked from: empty where none is needed, and None if there is none."""
        source = self.sources.get(result.evidence.source_id) if result.evidence else None
        if source is None:
            return None
        if not marks.may_omit(result):
            return ""
        if source.id not in self.texts:
            self.texts[source.id] = _masked(source.text, source.marks)
        return self.texts[source.id]

    def _setting(self, place: Place) -> _Setting:
        return _Setting(self.paragraphs[place.start.paragraph], self.paragraphs[place.end.paragraph])


@lru_cache(maxsize=1 << 6)
def _masked(text: str, source_marks: tuple[Mark, ...]) -> str:
    """Returns a source's text with its marks masked."""
    return SourceIndex(Source(id="", path="", sha256="", text=text, marks=source_marks)).text


@lru_cache(maxsize=_KEPT)
def _quotation(
    result: QuotationResult,
    setting: _Setting,
    source_text: str | None,
    looked_up: existence.Existence | None,
    *,
    block: bool,
    readable: bool,
) -> _Ranked:
    group = weighing.group(SubjectKind.QUOTATION, grades.grade(result))
    if group is Group.PROBLEMS:
        tone = tone_of(result.findings)
    elif group is Group.CONFIRMED:
        tone = Tone.OK if result.pin is PinResult.CONFIRMED and not result.findings else Tone.NOTE
    else:
        tone = Tone.UNCHECKED
    before, after = setting.sentence(result, block=block)
    differing = [MarkedSpan(each.brief_span, Emphasis.CHANGED) for each in result.differences]
    near = result.nearest
    item = Item(
        subject=result.id,
        kind="quotation",
        heading=wording.heading(result),
        title=result.cited_as,
        tone=tone,
        group=group,
        place=result.place,
        where=setting.first.story,
        whereabouts=setting.first.whereabouts(result.place.start.offset),
        before=before,
        text=result.text,
        after=after,
        brief=tuple(marks.pieces(result.text, differing)),
        source=()
        if source_text is None
        else tuple(marks.pieces(result.passage, marks.in_passage(result, source_text))),
        lines=tuple(wording.details(result)),
        location=wording.location(result),
        has_pages=source_text is not None or readable,
        existence=shown_existence(looked_up) if looked_up else None,
        correction=result.correction,
        nearest=ShownPassage(near.text, wording.pages(near.pages, near.pagination), True) if near else None,
        decision=shown_decision(result.decision),
        state=state_of(result.decision),
    )
    return setting.ranked(item, gravity(result))


@lru_cache(maxsize=_KEPT)
def _citation(result: CitationResult, setting: _Setting, *, readable: bool) -> _Ranked:
    found = shown_existence(result.existence) if result.existence else None
    advice = shown_support(result.support, readable) if result.support else None
    heading, tone = wording.citation_heading(result), tone_of(result.findings)
    if not result.findings and advice and advice.tone is Tone.NOTE:
        heading, tone = advice.heading, Tone.NOTE
    elif not result.findings and found and found.tone is not Tone.OK:
        heading, tone = f"CITATION {found.heading}", Tone.UNCHECKED
    before, after = setting.around(result.place)
    item = Item(
        subject=result.id,
        kind="citation",
        heading=heading or (f"CITATION {found.heading}" if found else advice.heading if advice else ""),
        title=excerpt(str(result.authority or "") or result.text, 14),
        tone=tone,
        group=weighing.group(SubjectKind.CITATION, grades.grade(result)),
        place=result.place,
        where=setting.first.story,
        whereabouts=setting.first.whereabouts(result.place.start.offset),
        before=before,
        text=result.text,
        after=after,
        brief=tuple(marks.pieces(result.text, ())),
        lines=tuple(finding.message for finding in result.findings),
        location=result.source or "",
        has_pages=readable,
        existence=found,
        support=advice,
        read_first=result.support is not None and result.support.read_first,
        decision=shown_decision(result.decision),
        state=state_of(result.decision),
    )
    return setting.ranked(item, _citation_gravity(result))


def _notice(number: int, notice: Notice, setting: _Setting) -> _Ranked:
    before, after = setting.around(notice.place)
    item = Item(
        subject=f"n{number}",
        kind="notice",
        heading=wording.RULE_HEADINGS[notice.finding.rule],
        title="",
        tone=tone_of([notice.finding]),
        group=weighing.group(SubjectKind.NOTICE, grades.grade(notice)),
        place=notice.place,
        where=setting.first.story,
        whereabouts=setting.first.whereabouts(notice.place.start.offset),
        before=before,
        text=notice.text,
        after=after,
        brief=tuple(marks.pieces(notice.text, ())),
        lines=(notice.finding.message,),
        decision=shown_decision(notice.decision),
        state=state_of(notice.decision),
    )
    return setting.ranked(item, Gravity.WARNING)


def _citation_gravity(result: CitationResult) -> Gravity:
    """Returns a citation's rank. An authority that a look-up faults is as grave as words that are not there."""
    faulted = result.existence is not None and not grades.grade(result).no_error
    return Gravity.FABRICATION if faulted else Gravity.WARNING
