"""Defines `quoteproof audit`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from engine import wording
from parsers.errors import QuoteproofError
from quoteproof.commands.evidence import checked
from quoteproof.commands.terminal import PATH, sources_option
from quoteproof.output.check import Check, current
from quoteproof.output.summary import counted, printable
from quoteproof.reading.shelf import Shelf

if TYPE_CHECKING:
    from quoteproof.proof.audits import Audit, AuditEntry


@click.command(short_help="Compare a sample of confirmations with the page.")
@click.argument("brief", type=PATH)
@sources_option
@click.option("--seed", type=click.IntRange(0, 2**32), help="Draw another sample. Default: the last seed, or 1.")
@click.option("--right", multiple=True, metavar="ID", help="Record that this one agrees with the page.")
@click.option("--wrong", metavar="ID", help="Record that this one does not. Needs --reason.")
@click.option("--undo", metavar="ID", help="Take back the answer on this one.")
@click.option("--reason", default="", help="What the page shows.")
@click.option("--name", default="", help="Who looked. Default: the reviewer's name.")
def command(
    brief: Path,
    sources: Path | None,
    seed: int | None,
    right: tuple[str, ...],
    wrong: str,
    undo: str,
    reason: str,
    name: str,
) -> None:
    """Draw 5% of BRIEF's confirmations for a person to compare with the page, and record what they find.

    At a terminal it asks about each. Exits 1 while a failed audit leaves the whole matter to be checked again.
    """
    from quoteproof.proof import audits, refreshing
    from quoteproof.store import database

    check = first = checked(brief, sources, False, Shelf())
    if undo:
        audits.undo(check, undo, who=name)
        check = current(check)
    audit = audits.draw(check, seed)
    if wrong in right:
        raise QuoteproofError(f"{wrong} cannot be both right and wrong; give it once.")
    for subject in [*right, *filter(None, [wrong])]:
        audits.record(check, audit, subject, right=subject != wrong, who=name, reason=reason)
    if not (right or wrong or undo) and sys.stdin is not None and sys.stdin.isatty():
        _ask(check, audit, name)
    check = current(check)
    audit = audits.draw(check, seed)
    written = refreshing.refresh(database.key(check.matter)) if check.results != first.results else ()
    lines = [line for entry in audit.entries for line in _described(check, entry)]
    click.echo(printable("\n".join([*lines, *_summary(audit), *written])))
    raise SystemExit(int(audit.failed and audit.waiting > 0))


def _ask(check: Check, audit: "Audit", name: str) -> None:
    from quoteproof.proof import audits

    for entry in audit.entries:
        if entry.right is None:
            click.echo(printable("\n".join(_described(check, entry))))
            answer = click.prompt("Against the page, it is", "later", type=click.Choice(["right", "wrong", "later"]))
            if answer != "later":
                reason = click.prompt("What does the page show") if answer == "wrong" else ""
                audits.record(check, audit, entry.subject, right=answer == "right", who=name, reason=reason)


def _described(check: Check, entry: "AuditEntry") -> Iterator[str]:
    result = next(result for result in check.results.quotations if result.id == entry.subject)
    found = "not yet audited" if entry.right is None else f"{'right' if entry.right else 'WRONG'}, says {entry.who}"
    yield f"{entry.subject} ({found}): {result.cited_as}\n  “{result.text}”"
    yield f"  {', '.join(filter(None, (wording.location(result), wording.pages(result.pages, result.pagination))))}\n"


def _summary(audit: "Audit") -> Iterator[str]:
    yield f"Seed {audit.seed} draws {audit.drawn} of {counted(audit.confirmations, 'confirmation')}."
    if any(entry.right is False for entry in audit.entries):
        yield "A wrong one loses its confirmation and is escalated; `quoteproof errata` lists it."
    if audit.failed and audit.waiting:
        yield "Too many were wrong, so the whole matter needs checking again: every confirmation is listed above."
    if audit.waiting:
        yield f"{audit.waiting} to go. Record each with --right ID, or --wrong ID --reason TEXT, or use the station."
