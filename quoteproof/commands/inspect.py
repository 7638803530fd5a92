"""Provides `quoteproof inspect`, which shows how one source file was read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click
from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.source import Part, Source, Stretch
from engine.text.words import excerpt
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.commands.terminal import PATH, progress_bar
from quoteproof.matter.briefs import naming
from quoteproof.output.summary import counted, printable
from quoteproof.reading.drawing import outline_sheets
from quoteproof.reading.shelf import Shelf

_SHOWN = 8
"""Entries of a long list that are printed."""
_CLUE_WORDS = 20


@click.command(short_help="Show what a source file was taken to be, and why.")
@click.argument("file", type=PATH)
@click.option("--pictures", is_flag=True, help="Draw a PDF's sheets with their furniture, columns and notes outlined.")
@click.option("--sheet", "sheets", type=click.IntRange(1), multiple=True, help="Draw only this sheet. May be repeated.")
@click.option("--out", type=PATH, metavar="DIR", help="The folder for pictures. Default: checked/ beside the file.")
def command(file: Path, sheets: tuple[int, ...], out: Path | None, *, pictures: bool) -> None:
    """Print the clues, identity, paginations and parts of FILE, an opinion or any other source."""
    if not file.is_file():
        raise QuoteproofError(f"{file} is not a file; name one opinion or other source.")
    with progress_bar() as progress:
        sources = Shelf().read(file.parent, [file], progress)
    if sources and all(source.problem for source in sources):
        raise QuoteproofError(f"{sources[0].path}: {sources[0].problem}")
    for at, source in enumerate(sources):
        title = source.path + (f" (document {at + 1} of {len(sources)})" if len(sources) > 1 else "")
        click.echo(printable("\n".join([*([""] if at else []), title, *_described(source)])))
    if pictures or sheets:
        click.echo(_drawn(file, sheets, out or file.parent / "checked"))


def _drawn(file: Path, sheets: Sequence[int], out: Path) -> str:
    with naming(file), progress_bar() as progress:
        drawn = outline_sheets(files.read(file), sheets, progress)
    if not drawn:
        raise QuoteproofError(f"{file.name} has no such sheet; count sheets from 1, as a PDF viewer does.")
    folder = out / f"{file.stem}.sheets"
    for number, picture in drawn.items():
        files.save(folder / f"{number:04}.png", picture)
    return (
        f"\nDrew {counted(len(drawn), 'sheet')} in {folder}: "
        "furniture is orange, columns blue, notes green and suspect words red."
    )


def _described(source: Source) -> Iterator[str]:
    if source.problem:
        yield f"  Not read: {source.problem}"
        return
    for title, lines in (
        ("Identity", _identity(source)),
        ("Clues", _clues(source)),
        ("Paginations", _paginations(source)),
        ("Parts", _parts(source)),
        ("Reading", _reading(source)),
    ):
        yield f"{title}:"
        yield from (f"  {line}" for line in list(lines) or ["none found"])


def _identity(source: Source) -> Iterator[str]:
    identity = source.identity
    facts = {
        "kind": identity.kind.value,
        "name": identity.name,
        "citations": "; ".join(map(str, identity.cites)),
        "dockets": "; ".join(identity.dockets),
        "court": identity.court,
        "year": identity.year,
        "publisher": source.profile,
        "whole": {True: "yes", False: "no", None: "not known"}[source.whole],
    }
    return (f"{name}: {value}" for name, value in facts.items() if value)


def _clues(source: Source) -> Iterator[str]:
    """Yields the clues, but only the first few of a kind that a file has on every sheet."""
    seen: Counter[tuple[str, str]] = Counter()
    for clue in source.identity.clues:
        seen[clue.about, clue.where] += 1
        if seen[clue.about, clue.where] <= _SHOWN:
            yield str(replace(clue, text=excerpt(clue.text, _CLUE_WORDS)))
    yield from (f"{about}: {count - _SHOWN} more ({where})" for (about, where), count in seen.items() if count > _SHOWN)


def _paginations(source: Source) -> Iterator[str]:
    """Yields each pagination's labels in the order of the text, with the share of the text that has one."""
    body = [stretch for stretch in source.stretches if stretch.note is None]
    labels: dict[str, list[str]] = defaultdict(list)
    covered: Counter[str] = Counter()
    for stretch in body:
        for name, label in stretch.labels.items():
            covered[name] += _length([stretch])
            labels[name] += [] if labels[name][-1:] == [label] else [label]
    for name, found in labels.items():
        yield f"{name}: {_runs(found)} ({covered[name] / max(1, _length(body)):.0%} of the text)"


def _parts(source: Source) -> Iterator[str]:
    opinions = {opinion.number: opinion for opinion in source.opinions}
    body = [stretch for stretch in source.stretches if stretch.note is None]
    for (part, number), group in groupby(body, lambda stretch: (stretch.part, stretch.opinion)):
        stretches, opinion = list(group), None if part in (Part.FRONT, Part.SYLLABUS) else opinions.get(number)
        start, first, last = stretches[0].span.start, stretches[0].sheet, stretches[-1].sheet
        facts = [
            opinion.author if opinion else "",
            "plurality" if opinion and opinion.plurality else "",
            (f"sheet {first}" if first == last else f"sheets {first}–{last}") if first else "",
            counted(sum(len(source.text[slice(*each.span)].split()) for each in stretches), "word"),
            f"by the rule {opinion.rule}" if opinion and opinion.rule else "",
        ]
        name = "its own text" if part is Part.COURT and source.identity.kind is not Kind.CASE else part
        yield f"{name}: {', '.join(filter(None, facts))}: “{' '.join(source.text[start : start + 200].split()[:9])} …”"
    notes = [note for note, _ in groupby(stretch.note for stretch in source.stretches if stretch.note is not None)]
    if notes:
        yield f"notes: {_runs([note or 'unnumbered' for note in notes])}"


def _reading(source: Source) -> Iterator[str]:
    yield ", ".join(fact.replace("_", " ") for fact in (source.reading, *source.faults))
    if source.waiting_sheets:
        yield f"left for OCR until a quotation needs them: sheets {_runs(list(map(str, source.waiting_sheets)))}"
    if failed := sorted({*source.unread_sheets} - {*source.waiting_sheets}):
        yield f"gave no text: sheets {_runs(list(map(str, failed)))}"
    by_reason: dict[str, list[str]] = defaultdict(list)
    for suspect in source.suspects:
        by_reason[suspect.reason].append(source.text[slice(*suspect.span)])
    for reason, passages in by_reason.items():
        yield f"words {reason} in {counted(len(passages), 'place')}, first “{excerpt(passages[0])}”"


def _length(stretches: Iterable[Stretch]) -> int:
    return sum(stretch.span.end - stretch.span.start for stretch in stretches)


def _runs(labels: Sequence[str]) -> str:
    """Returns labels with each run of numbers given by its ends, so that a gap or a fresh start shows."""
    runs: list[list[str]] = []
    for label in labels:
        if runs and _follows(runs[-1][-1], label):
            runs[-1].append(label)
        else:
            runs.append([label])
    written = [run[0] if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]
    more = len(written) - _SHOWN
    return ", ".join(written if more <= 1 else [*written[: _SHOWN - 1], f"{more} more", written[-1]])


def _follows(before: str, label: str) -> bool:
    """Returns whether a label is on the next page, as in `19a` and `20a`, or is a later line of the same one."""
    first, second = (each.partition(":")[0].rstrip("a") for each in (before, label))
    return first.isdecimal() and second.isdecimal() and int(second) - int(first) in ((0, 1) if ":" in label else (1,))
