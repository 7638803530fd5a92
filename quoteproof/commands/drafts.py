"""Defines `quoteproof drafts`."""

from datetime import date
from pathlib import Path

import click

from quoteproof.commands.evidence import checked
from quoteproof.commands.terminal import PATH, sources_option
from quoteproof.output import check as checks
from quoteproof.output import draft_notes
from quoteproof.output.summary import printable
from quoteproof.reading.shelf import Shelf


@click.command(short_help="Show what changed since a brief's last draft.")
@click.argument("brief", type=PATH)
@sources_option
@click.option("--same/--separate", default=None, help="Say whether it is a draft of the brief that it resembles.")
def command(brief: Path, sources: Path | None, same: bool | None) -> None:
    """Show where BRIEF stands, with its new problems, its mended ones and the decisions that have lapsed.

    When Quoteproof cannot tell whether it is a draft of a known brief, it asks. Answer with --same or --separate.
    """
    from quoteproof.proof import refreshing, summaries
    from quoteproof.store import database, drafts

    check, written = checked(brief, sources, None, Shelf()), []
    if same is not None:
        drafts.answer(check.matter, same=same)
        check = checks.current(check)
        written = list(refreshing.refresh(database.key(check.matter)))
    summary = summaries.summarize(check.matter.brief, date.today())
    number = f", draft {summary.draft}" if summary.draft else ""
    lines = [f"{brief.name}{number}: {summary.text}.", *summary.to_reverify, *draft_notes.lines(check), *written]
    click.echo(printable("\n".join(lines)))
