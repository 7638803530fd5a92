"""Defines `quoteproof watch`."""

import signal
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from engine.comments import little_compared
from parsers.errors import QuoteproofError
from quoteproof.commands.terminal import PATH, progress_bar
from quoteproof.output.summary import counted, printable
from quoteproof.pipeline import check
from quoteproof.reading.shelf import Shelf


@click.command(short_help="Check briefs in a folder whenever they or their sources change.")
@click.argument("folder", type=PATH)
@click.option("--only-problems", is_flag=True, help="Comment only on errors, warnings and missing sources.")
@click.option("--all-comments", is_flag=True, help="Comment on every quotation from a missing source, not once.")
@click.option("--pictures", is_flag=True, help="Put pictures of the source pages in each report.")
@click.option("--online/--offline", default=None, help="Look citations up, and fetch sources that are missing.")
@click.option("--support", is_flag=True, help="Add advice on whether each source supports its proposition.")
def command(folder: Path, online: bool | None, **switches: bool) -> None:
    """Watch FOLDER until Ctrl+C. Drop in a brief and its sources, and checked/ fills; save either, and it refreshes.

    Each folder under it that holds a brief is a matter of its own.
    """
    from quoteproof.matter.watcher import Watcher
    from quoteproof.output import draft_notes, items

    root, shelf = existing_folder(folder), Shelf()

    def say(brief: Path, message: str) -> None:
        click.echo(printable(f"{datetime.now():%H:%M:%S}  {brief.relative_to(root)}: {message}"))

    def run(brief: Path) -> bool:
        try:
            with progress_bar() as progress:
                checked = check(
                    brief, None, None, online=online, shelf=shelf, progress=progress, _ahead=None, **switches
                )
        except QuoteproofError as error:
            say(brief, str(error).removeprefix(f"{brief.name}: "))
            raise
        if warning := little_compared(checked.results):
            say(brief, warning)
        counts = items.counts(items.items(checked.pack, checked.results))
        say(
            brief,
            f"{counted(counts.problems, 'problem')}, {counts.unchecked} not checked, {counts.confirmed} confirmed",
        )
        if changed := draft_notes.headline(checked.changes):
            say(brief, changed)
        for line in (*checked.warnings, *(f"{each.path}: {each.problem}" for each in items.unread(checked.results))):
            say(brief, line)
        return True

    def fault(error: Exception) -> None:
        click.echo(f"A check failed ({type(error).__name__}); still watching.", err=True)

    stop_on_termination()
    asked = [name for name, chosen in switches.items() if chosen] + ([f"online={online}"] if online is not None else [])
    with suppress(KeyboardInterrupt):
        click.echo(f"Watching {root}. Press Ctrl+C to stop.")
        Watcher(root, run, fault=fault, switches=sorted(asked)).run(threading.Event())


def existing_folder(folder: Path) -> Path:
    """Returns a folder's full path. Raises `QuoteproofError` when it is no folder."""
    if not folder.is_dir():
        raise QuoteproofError(f"{folder} is not a folder; name the folder that holds your briefs.")
    return folder.resolve()


def stop_on_termination() -> None:
    """Makes logging out stop us as Ctrl+C does, with nothing half written."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
