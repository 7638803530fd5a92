"""Defines `quoteproof pack`, which writes a brief and its sources as one JSON file."""

from pathlib import Path

import click

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.commands.terminal import PATH, progress_bar, sources_option
from quoteproof.pipeline import make_pack
from quoteproof.store import stored


@click.command(short_help="Write a brief and its sources as one JSON file.")
@click.argument("brief", type=PATH)
@sources_option
@click.option("-o", "--out", type=PATH, required=True, metavar="FILE", help="The pack to write, ending in .json.")
def command(brief: Path, sources: Path | None, out: Path) -> None:
    """Read BRIEF and its sources into a pack. `quoteproof check` on the pack gives the same verdicts."""
    if out.suffix.lower() != ".json":
        raise QuoteproofError(f"{out.name} cannot be a pack; give -o a name that ends in .json.")
    with progress_bar() as progress:
        pack = make_pack(brief, sources, progress=progress)
    files.save(out, stored.encode(pack))
    click.echo(
        f"Wrote {out}: {len(pack.quotations)} quotations, {len(pack.citations)} citations, {len(pack.sources)} sources."
    )
