"""Defines `quoteproof coverage`, which lists what is missing from the folder."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec

from engine.model.folder import FileRole
from quoteproof import online
from quoteproof.commands.check import briefs_in
from quoteproof.commands.terminal import PATH, json_option, progress_bar, sources_option
from quoteproof.matter.coverage import Coverage, Share, measure, to_pull
from quoteproof.matter.paths import locate
from quoteproof.matter.pull_list import as_text
from quoteproof.output.summary import counted, printable
from quoteproof.reading.shelf import Shelf


@click.command(short_help="List the cited sources that are missing from the folder.")
@click.argument("target", type=PATH, default=".")
@sources_option
@json_option
@click.option("--services", is_flag=True, help="Say instead what --online can and cannot look up.")
@click.option(
    "--pull-list",
    is_flag=True,
    help="Print only what to pull: each missing authority once, the cases again as batches of bare citations, "
    "and the record apart.",
)
def command(target: Path, sources: Path | None, *, as_json: bool, services: bool, pull_list: bool) -> None:
    """Show how much of what TARGET cites is in the folder, and what to pull first. No quotation is checked.

    TARGET is a brief or a folder, by default this one. With --json, each brief's figures are one line.
    """
    if services:
        click.echo(online.describe_services())
        return
    shelf = Shelf()
    for number, brief in enumerate(briefs_in(target)):
        with progress_bar() as progress:
            found = (to_pull if pull_list else measure)(locate(brief, sources), shelf, progress)
        text = "\n".join(_lines(found)) if isinstance(found, Coverage) else as_text(found)
        click.echo(msgspec.json.encode(found) if as_json else ("\n" if number else "") + printable(text))


def _lines(coverage: Coverage) -> Iterator[str]:
    yield coverage.brief
    yield f"  Raw coverage:      {_shown(coverage.raw)} have a file"
    yield f"  Reviewed coverage: {_shown(coverage.reviewed)} have a file that a person accepted in sources.csv"
    pull = [
        f"{each.authority} ({counted(each.quotations, 'quotation')}, {counted(each.citations, 'citation')})"
        + (f"\n    {each.reason}" if each.reason else "")
        for each in coverage.unresolved
    ]
    unused = [
        f"{file.path}\n    {file.reason}" + "".join(f"\n    It might be {offer.authority}." for offer in file.offers)
        for file in coverage.files
        if file.role is FileRole.UNUSED
    ]
    for title, entries in (
        ("To pull", pull),
        ("Files that were not used", unused),
        ("Also", coverage.warnings),
    ):
        if entries:
            yield from ("", f"{title}:", *(f"  {entry}" for entry in entries))


def _shown(share: Share) -> str:
    percent = f" ({100 * share.covered // share.total}%)" if share.total else ""
    return f"{share.covered} of {share.total} authorities{percent}"
