"""Defines `quoteproof cites`."""

import sys
from pathlib import Path

import click

from quoteproof.commands.terminal import json_option, progress_bar


@click.command(short_help="List a brief's citations, and check their form.")
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@json_option
@click.option("--online/--offline", default=None, help="Also look up whether each authority exists.")
def command(file: Path, as_json: bool, online: bool | None) -> None:
    """List the citations in FILE, and what is wrong with them. FILE is Word, PDF or text, or - for standard input.

    Needs no sources, and writes no file. Exits 0 with no error found, 1 with at least one, and 2 if it could not run.
    """
    from quoteproof.commands import citation_list

    if str(file) == "-":
        pack, folder = citation_list.of_bytes("standard input", sys.stdin.buffer.read(), None), None
    else:
        pack, folder = citation_list.of_file(file), file.resolve().parent
    with progress_bar() as progress:
        listing = citation_list.listed(pack, folder, online=online, progress=progress)
    click.echo(citation_list.as_json(listing) if as_json else citation_list.as_text(listing))
    for warning in listing.warnings:
        click.echo(warning, err=True)
    raise SystemExit(int(listing.has_errors))
