"""Defines `quoteproof evidence`."""

from pathlib import Path

import click

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.commands.terminal import PATH, progress_bar, sources_option
from quoteproof.matter.paths import locate
from quoteproof.output.check import Check
from quoteproof.output.summary import counted, printable
from quoteproof.pipeline import check
from quoteproof.reading.shelf import Shelf

online_option = click.option("--online/--offline", default=None, help="Include the look-up of citations.")


@click.command(short_help="Write a bundle of evidence that anyone can verify.")
@click.argument("brief", type=PATH)
@sources_option
@click.option("-o", "--out", "output", type=PATH, metavar="FILE", help="Default: checked/BRIEF.bundle.zip.")
@online_option
def command(brief: Path, sources: Path | None, output: Path | None, online: bool | None) -> None:
    """Check BRIEF, and bundle it with its cited sources, their text, the results and the digests that link them.

    The bundle holds the whole brief and those sources. Share it only with someone who may read them.
    """
    from quoteproof.proof import bundle, evidence

    matter = locate(brief, sources)
    target = output or matter.out / f"{matter.stem}.bundle.zip"
    if target.suffix.lower() != ".zip" or (target.exists() and not evidence.is_bundle(target)):
        raise QuoteproofError(f"{target.name} cannot be used for the bundle; give -o a new name that ends in .zip.")
    made = evidence.build(checked(brief, sources, online, Shelf()))
    files.save(target, made.data)
    lines = [f"Wrote {target}: the brief, {counted(made.sources, 'source')} and {counted(made.spans, 'span')}."]
    if made.left_out:
        lines.append(f"Left out {counted(made.left_out, 'file')} that the brief does not cite.")
    click.echo(printable("\n".join([*lines, f"Root digest: {made.root}", bundle.NO_CLAIM])))


def checked(brief: Path, sources: Path | None, online: bool | None, shelf: Shelf) -> Check:
    """Returns a check of the brief as it is now, which writes no results."""
    if brief.is_dir() or brief.suffix.lower() == ".json":
        raise QuoteproofError(f"{brief.name or brief} is not a brief; name the Word or PDF file itself.")
    with progress_bar() as progress:
        made = check(brief, sources, online=online, write=False, shelf=shelf, progress=progress)
    for warning in made.warnings:
        click.echo(printable(warning), err=True)
    return made
