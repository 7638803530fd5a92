"""Defines `quoteproof recheck`."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from parsers.errors import QuoteproofError
from quoteproof import online
from quoteproof.commands.terminal import PATH, json_option
from quoteproof.matter.paths import locate
from quoteproof.output.summary import counted, printable

if TYPE_CHECKING:
    from quoteproof.proof.rechecks import Rechecked


@click.command(short_help="See whether signed matters still stand.")
@click.option("--online/--offline", "networked", default=None, help="Fetch fetched sources again, and compare them.")
@click.option("--retire", type=PATH, metavar="BRIEF", help="Stop going over this brief, as when its matter is closed.")
@json_option
def command(networked: bool | None, retire: Path | None, as_json: bool) -> None:
    """Go over every signed brief for changed text, changed sources and review dates that have come.

    It asks nothing, so a scheduler can run it. Exits 0 if all stand, 1 if any needs reverification, and 2 if it
    could not run.
    """
    from quoteproof.proof import quality, rechecks
    from quoteproof.store import database, signoffs

    if retire:
        signoffs.retire(database.key(locate(retire)))
        click.echo(printable(f"{retire.name} is retired. Its sign-off is kept, and no longer rechecked."))
        return
    signed_off = []
    for filed in signoffs.watched():
        allowed = _consented(filed.signoff.brief) if networked is None else networked
        signed_off.append(rechecks.recheck(filed, date.today(), networked=allowed))
    versions = quality.measure(date.today()).versions
    stale = sum(rechecked.state is not rechecks.SignoffState.SIGNED for rechecked in signed_off)
    unreachable = sum(len(rechecked.unreachable) for rechecked in signed_off)
    if as_json:
        counts = {"needs_reverification": stale, "unreachable": unreachable}
        report = {"format": 1, "signoffs": signed_off, **counts, "versions": versions}
        click.echo(msgspec.json.format(msgspec.json.encode(report)))
    else:
        total = f"{counted(len(signed_off), 'sign-off')}: {len(signed_off) - stale} in force, {stale} to reverify."
        lines = [line for rechecked in signed_off for line in _described(rechecked)]
        click.echo(printable("\n".join([*lines, f"{total} Unreachable: {unreachable}.", str(versions)])))
    raise SystemExit(int(stale > 0))


def _consented(brief: str) -> bool:
    """Says whether a matter is online. Unreadable settings are reported with its review dates, and stop no other."""
    try:
        return online.enabled(locate(brief))
    except (QuoteproofError, OSError):
        return False


def _described(rechecked: "Rechecked") -> Iterator[str]:
    yield f"{rechecked.state}: {rechecked.brief}"
    earlier = "" if rechecked.current_engine else ", an earlier version"
    yield f"  Signed by {rechecked.who} on {rechecked.when[:10]}, engine {rechecked.engine}{earlier}."
    for change in rechecked.changes:
        yield f"  {change.reason}" + (f" Affects {counted(len(change.subjects), 'result')}." if change.subjects else "")
    yield from (f"  Unreachable, and keeps its standing: {why}" for why in rechecked.unreachable)
    if rechecked.not_fetched:
        yield f"  {counted(len(rechecked.not_fetched), 'fetched source')} not fetched again; add --online."
    if rechecked.backstops and not rechecked.changes:
        first = min(rechecked.backstops, key=lambda backstop: backstop.due)
        yield f"  Next review date: {first.due}, {first.source} ({first.volatility})."
    yield from (f"  {warning}" for warning in rechecked.warnings)
    yield ""
