"""Defines `quoteproof binder`."""

from pathlib import Path

import click

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.commands.evidence import checked
from quoteproof.commands.terminal import PATH, progress_bar, sources_option
from quoteproof.matter.paths import locate
from quoteproof.output.summary import counted, printable
from quoteproof.reading.own_files import is_binder
from quoteproof.reading.shelf import Shelf


@click.command(short_help="Bind the cited pages of every source into one PDF.")
@click.argument("brief", type=PATH)
@sources_option
@click.option("-o", "--out", "output", type=PATH, metavar="FILE", help="Default: checked/BRIEF.binder.pdf.")
@click.option("--whole", is_flag=True, help="Bind each cited source whole, not only its cited pages.")
@click.option("--verdicts", is_flag=True, help="List our comments and reviewers' notes in the index.")
def command(brief: Path, sources: Path | None, output: Path | None, whole: bool, verdicts: bool) -> None:
    """Bind the pages that BRIEF cites, with the quoted and pinned passages highlighted, an index and bookmarks.

    A BRIEF that is a PDF comes first, and each of its citations links to its page. Without --verdicts the binder
    holds no finding and nobody's notes.
    """
    from quoteproof.output.binder import assembly

    matter = locate(brief, sources)
    target = output or matter.out / f"{matter.stem}.binder.pdf"
    if target.suffix.lower() != ".pdf" or (target.is_file() and not is_binder(files.read(target))):
        raise QuoteproofError(f"{target.name} cannot be used for the binder; give -o a new name that ends in .pdf.")
    check = checked(brief, sources, False, Shelf())
    with progress_bar() as progress:
        binder = assembly.make(check, whole=whole, verdicts=verdicts, progress=progress)
    files.save(target, binder.data)
    lines = [f"Wrote {target}: {counted(binder.pages, 'page')} from {counted(binder.sources, 'source')}."]
    if binder.missing:
        lines.append(f"Its index lists {len(binder.missing)} cited but not in the folder.")
    click.echo(printable("\n".join(lines)))
