"""Defines `quoteproof check`."""

from pathlib import Path

import click

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.cli import COULD_NOT_RUN
from quoteproof.commands.terminal import PATH, progress_bar, sources_option
from quoteproof.matter import paths
from quoteproof.matter.assistant import Assistant
from quoteproof.matter.opened_ahead import Ahead


@click.command(short_help="Check a brief, or every brief in a folder.")
@click.argument("target", type=PATH)
@sources_option
@click.option("--out", type=PATH, metavar="DIR", help="Where results go. Default: checked/ beside the brief.")
@click.option("--only-problems", is_flag=True, help="Comment only on errors, warnings and missing sources.")
@click.option("--all-comments", is_flag=True, help="Comment on every quotation from a missing source, not once.")
@click.option("--pictures", is_flag=True, help="Put pictures of the source pages in the report.")
@click.option("--online/--offline", default=None, help="Look citations up, and fetch sources that are missing.")
@click.option("--support", is_flag=True, help="Add advice on whether each source supports its proposition.")
def command(target: Path, sources: Path | None, out: Path | None, online: bool | None, **switches: bool) -> None:
    """Check TARGET: a Word or PDF brief, a pack, or a folder that holds briefs and their sources.

    Writes a commented copy, results.json and report.html. The brief itself is never changed.
    Exits 0 with no error found, 1 with at least one, and 2 if it could not run.
    """
    briefs = briefs_in(target)
    ahead = _opening(briefs[0], commented=not switches["only_problems"])
    # The rest of our code is loaded while the assistant reads the brief.
    from quoteproof.output import summary
    from quoteproof.pipeline import check
    from quoteproof.reading.shelf import Shelf

    shelf, status = Shelf(), 0
    for number, brief in enumerate(briefs):
        try:
            with progress_bar() as progress:
                checked = check(
                    brief,
                    sources,
                    out,
                    online=online,
                    shelf=shelf,
                    progress=progress,
                    _ahead=None if number else ahead,
                    **switches,
                )
        except QuoteproofError as error:
            click.echo(str(error), err=True)
            status = COULD_NOT_RUN
        else:
            click.echo(("\n" if number else "") + summary.summarize(checked))
            status = max(status, int(checked.results.has_errors))
    raise SystemExit(status)


def _opening(brief: Path, *, commented: bool) -> Ahead | None:
    """Has the command's assistant, if it has one, begin on a brief."""
    assistant, path = click.get_current_context().find_object(Assistant), files.resolved(brief)
    return Ahead(assistant, path, paths.folder_of(path), commented=commented) if assistant else None


def briefs_in(target: Path) -> list[Path]:
    """Returns the briefs that a target names. Raises `QuoteproofError` for a folder that has none."""
    if not target.is_dir():
        return [target]
    if found := paths.briefs(target):
        return found
    if old := next((path for path in sorted(target.glob("*.[dD][oO][cC]"))), None):
        raise QuoteproofError(
            f"{old.name} is in Word's old .doc format; open it in Word and use Save As to make a .docx."
        )
    raise QuoteproofError(f"There is no Word brief in {target}; add a .docx, or name a PDF brief on the command.")
