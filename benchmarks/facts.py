"""Measures the checks of facts and pins, by planting mistakes in copies of briefs. docs/facts.md has the commands."""

import re
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import click
from msgspec.structs import replace

import quoteproof
from engine.advice import absent_pins, facts
from engine.advice.facts import Assertion
from engine.advice.figures import MONTHS, NUMBERS, figures
from engine.advice.measures import Figure, Measure
from engine.judging.judge import judge
from engine.model.identity import Kind
from engine.model.pack import Citation, Pack
from engine.model.results import Finding
from engine.model.source import PARAGRAPH, SECTION
from engine.quotes.cited_place import cited_place
from engine.quotes.index import SourceIndex
from quoteproof.advice import citation_form, record
from quoteproof.support.passages import cited_passages

BRIEFS = click.argument("briefs", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
SHOW = click.option("--show", is_flag=True, help="Print each miss as well as each flag on untouched text.")
SHIFTS = (-8, -5, -3, 3, 5, 8)
"""Pages by which a pin is moved."""
WORDS = {value: word for word, value in NUMBERS.items()}
Indexes = Callable[[str], SourceIndex]


@click.group(help=__doc__)
def main() -> None:
    """Groups the measurements."""


@main.command()
@BRIEFS
@SHOW
@click.option("--every-source", is_flag=True, help="Treat cases and articles as the record, for more sentences.")
def changed(briefs: tuple[Path, ...], show: bool, every_source: bool) -> None:
    """Changes each figure in each sentence that cites the record, one at a time, and counts the warnings."""
    counts: Counter[str] = Counter()
    for pack, index in _matters(briefs):
        for _, assertion in record.assertions(pack, tuple(Kind) if every_source else (Kind.RECORD,)):
            stated, untouched = facts.checkable(assertion), _flags(pack, assertion, index)
            counts.update(cited=1, sentences=bool(stated), flagged=bool(untouched), figures=len(stated))
            for finding in untouched:
                click.echo(f"UNTOUCHED {assertion.text} [{assertion.citations[0].text}]\n    {finding.message}")
            for figure in stated:
                given = _at_the_place(figure, assertion, index)
                for written, copy in _planted(assertion, figure):
                    caught = any(f"“{written}”" in each.message for each in _flags(pack, copy, index))
                    counts.update(planted=1, caught=caught, given=given, given_caught=given and caught)
                    if show and not caught:
                        why = "" if given else " (not stated there)"
                        click.echo(f"MISSED{why} {written}: {assertion.text} [{assertion.citations[0].text}]")
    click.echo(f"{counts['sentences']} of {counts['cited']} cited sentences state {counts['figures']} figures.")
    _report("Changed figures caught", counts["caught"], counts["planted"])
    _report("The same, where the cited place states the figure", counts["given_caught"], counts["given"])
    _report("Untouched sentences with a figure that are flagged (read each)", counts["flagged"], counts["sentences"])


@main.command()
@BRIEFS
@SHOW
def pins(briefs: tuple[Path, ...], show: bool) -> None:
    """Counts the advice on pins as they are, moved by three pages or more, and moved past the source's end."""
    counts: Counter[str] = Counter()
    for pack, index in _matters(briefs):
        for citation in pack.citations:
            if not citation.source or not cited_place(citation, index(citation.source)).stretches:
                continue
            found = cited_passages(pack, citation.id, lambda source, index=index: index(source.id))
            if not found.passages or not (moved := [*_moved(citation, index(citation.source))]):
                continue
            counts.update(pins=1, advised=bool(found.advice))
            if found.advice:
                click.echo(f"UNTOUCHED {found.sentence} [{citation.text}]\n    {found.advice}")
            for wrong in moved:
                copy = replace(pack, citations=tuple(wrong if c is citation else c for c in pack.citations))
                caught = cited_passages(copy, citation.id, lambda source, index=index: index(source.id)).advice
                counts.update(moved=1, caught=bool(caught))
        for citation_id, finding in absent_pins.findings(
            pack, citation_form.add_findings(None, pack, judge(pack)), index
        ):
            counts.update(absent=1)
            click.echo(f"UNTOUCHED [{next(c.text for c in pack.citations if c.id == citation_id)}] {finding.message}")
        far = replace(pack, quotations=(), citations=tuple(_shifted(each, 2000) for each in pack.citations))
        results = citation_form.add_findings(None, far, judge(far))
        warned = {each for each, _ in absent_pins.findings(far, results, index)}
        warned |= {each.id for each in results.citations if any(f.rule == "pin-range" for f in each.findings)}
        for citation in pack.citations:
            place = cited_place(citation, index(citation.source)) if citation.source else None
            if place and place.stretches and place.pagination != SECTION:
                counts.update(far=1, warned=citation.id in warned)
                if show and citation.id not in warned:
                    click.echo(f"MISSED past the end: {citation.text}")
    _report("Moved pins that get advice", counts["caught"], counts["moved"])
    _report("Untouched pins that get advice (read each)", counts["advised"], counts["pins"])
    _report("Pins past the end that get a warning", counts["warned"], counts["far"])
    click.echo(f"{counts['absent']} untouched pins are said not to exist (read each).")


@main.command()
@BRIEFS
def cost(briefs: tuple[Path, ...]) -> None:
    """Prints the processor time of the facts and absent pins as a share of a check whose sources are cached."""
    for brief in briefs:
        quoteproof.check(brief, write=False, online=False)
        started = time.process_time()
        checked = quoteproof.check(brief, write=False, online=False)
        whole, index = time.process_time() - started, _indexes(checked.pack)
        judge(checked.pack, lambda source, index=index: index(source.id))
        started = time.process_time()
        found = [*record.findings(checked.pack, index), *absent_pins.findings(checked.pack, checked.results, index)]
        click.echo(f"{brief}: {(time.process_time() - started) / whole:.1%} of the check; {len(found)} findings")


def _matters(briefs: tuple[Path, ...]) -> Iterator[tuple[Pack, Indexes]]:
    for pack in map(quoteproof.make_pack, briefs):
        yield pack, _indexes(pack)


def _indexes(pack: Pack) -> Indexes:
    sources = {source.id: source for source in pack.sources}
    return cache(lambda source_id: SourceIndex(sources[source_id]))


def _flags(pack: Pack, assertion: Assertion, index: Indexes) -> list[Finding]:
    return [each for _, each in record.checked(pack, assertion, index)]


def _at_the_place(figure: Figure, assertion: Assertion, index: Indexes) -> bool:
    """Tells whether a cited place gives the figure. Otherwise the writer inferred it, or cited the wrong place."""
    sources = ((citation, index(citation.source or "")) for citation in assertion.citations)
    spans = ((each, stretch.span) for citation, each in sources for stretch in cited_place(citation, each).stretches)
    found = (given for each, span in spans for given in figures(each.text, span))
    return any(given.measure is figure.measure and given.states(figure) for given in found)


def _planted(assertion: Assertion, figure: Figure) -> Iterator[tuple[str, Assertion]]:
    """Yields copies of a sentence in which one figure is changed, each with the figure's new words."""
    start, end = figure.span
    for written in _changes(" ".join(assertion.text[start:end].split()), figure):
        grown = len(written) - (end - start)
        quoted = (
            type(span)(span.start + grown, span.end + grown) if span.start >= end else span for span in assertion.quoted
        )
        yield (
            written,
            Assertion(assertion.text[:start] + written + assertion.text[end:], assertion.citations, (*quoted,)),
        )


def _changes(written: str, figure: Figure) -> Iterator[str]:
    """Yields a date with each of its parts changed in turn, or a quantity made larger and smaller."""
    if figure.measure is Measure.DATE:
        for at, month in enumerate(MONTHS):
            if month in written:
                yield written.replace(month, MONTHS[(at + 2) % 12])
        for number in re.finditer(r"\d+", written):
            value = int(number[0])
            yield written[: number.start()] + str(value - 1 if value > 2 else value + 3) + written[number.end() :]
    elif number := re.search(rf"\d[\d,]*(?<!,)|\b(?:(?:{'|'.join(NUMBERS)})\b(?:-(?=[a-z]))?)+\b(?<!-)", written, re.I):
        spelled = number[0][0].isalpha()
        value = (
            sum(NUMBERS[word] for word in number[0].lower().split("-")) if spelled else int(number[0].replace(",", ""))
        )
        larger = value % 12 + 1 if figure.measure is Measure.TIME else max(value + 2, round(value * 1.5))
        for other in (larger, *([round(value * 0.6)] if value > 2 else [])):
            new = WORDS.get(other, str(other)) if spelled else f"{other:,}"
            yield written[: number.start()] + new + written[number.end() :]


def _moved(citation: Citation, index: SourceIndex) -> Iterator[Citation]:
    """Yields the citation with its pin moved to other pages that the source has, clear of those that it cites."""
    own = cited_place(citation, index)
    if own.pagination in (SECTION, PARAGRAPH):
        return
    for moved in (_shifted(citation, shift) for shift in SHIFTS):
        place = cited_place(moved, index)
        if (
            place.stretches
            and not place.absent
            and not {s.span for s in place.stretches} & {s.span for s in own.stretches}
        ):
            yield moved


def _shifted(citation: Citation, pages: int) -> Citation:
    def shifted(label: str) -> str:
        return re.sub(r"\d+", lambda number: str(max(0, int(number[0]) + pages)), label, count=1)

    moved = (replace(pin, ranges=tuple((shifted(a), shifted(b)) for a, b in pin.ranges)) for pin in citation.pins)
    return replace(citation, pins=tuple(moved))


def _report(what: str, count: int, size: int) -> None:
    click.echo(f"{what}: {count} of {size} ({count / max(1, size):.1%})")


if __name__ == "__main__":
    main()
