"""Defines `quoteproof errata`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.commands.terminal import PATH
from quoteproof.output.summary import printable

if TYPE_CHECKING:
    from quoteproof.store.escalations import Escalation


@click.command(short_help="List our confirmed errors, and settle escalations.")
@click.option("--confirm", type=int, metavar="N", help="Settle escalation N as our error. Needs --reason.")
@click.option("--reject", type=int, metavar="N", help="Settle it as no error: the result stands. Needs --reason.")
@click.option("--false-alarm", is_flag=True, help="With --confirm: the warning was our error, and the words are right.")
@click.option("--overturn", type=int, metavar="N", help="Give back the confirmation that erratum N withdrew.")
@click.option("--reason", default="", help="What you found when you looked.")
@click.option("--name", default="", help="Who looked. Default: the reviewer's name.")
@click.option("--export", type=PATH, metavar="FILE.json", help="Write a bug report that has none of a client's text.")
def command(
    confirm: int | None,
    reject: int | None,
    false_alarm: bool,
    overturn: int | None,
    reason: str,
    name: str,
    export: Path | None,
) -> None:
    """List the open escalations and the errata log of this computer. Nothing is sent anywhere."""
    from quoteproof.proof import errata, refreshing
    from quoteproof.store import escalations

    if confirm is not None and confirm == reject:
        raise QuoteproofError(f"Escalation {confirm} cannot be both confirmed and rejected; give it once.")
    if export and export.suffix.lower() != ".json":
        raise QuoteproofError(f"The bug report is JSON, so {export.name} will not do; give a name that ends in .json.")
    ruled = [
        escalations.settle(number, error=error, ruling=reason, who=name, false_alarm=false_alarm)
        for number, error in ((confirm, True), (reject, False))
        if number is not None
    ]
    if overturn is not None:
        ruled.append(escalations.overturn(overturn, ruling=reason, who=name))
    for each in ruled:
        said = [f"The ruling on {each.id} is recorded in the name of {each.settled_by}.", *refreshing.refresh(each.key)]
        click.echo(printable("\n".join(said)))
    if export:
        files.save(export, errata.bug_report())
        click.echo(printable(f"Wrote {export}. It holds no quotation, citation, name or note."))
    else:
        opened, confirmed = escalations.listed(escalations.EscalationState.OPEN), errata.listed()
        click.echo(printable("\n".join([*listed("Open escalations", opened), *listed("Errata", confirmed)])))


def listed(title: str, entries: "Sequence[Escalation]") -> Iterator[str]:
    """Yields the lines that list some escalations, each with its matter and everyone who found it."""
    yield f"{title}: {len(entries) or 'none'}"
    for first in entries:
        said = f" It had been reported as {first.facts.heading.lower()}." if first.facts.heading else ""
        named = ", ".join(filter(None, (first.matter, first.brief, first.name or first.facts.mistake)))
        yield f"  {first.id}. {named}.{said}"
        for each in (first, *first.also):
            yield f"     {each.facts.origin.capitalize()} by {each.who} on {each.made[:10]}. {each.reason}".rstrip()
            if each.ruling and (each.settled_by, each.ruling) != (each.who, each.reason):
                yield f"     Ruled our error by {each.settled_by} on {each.settled[:10]}. {each.ruling}"
