"""Defines `quoteproof sign`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parsers.errors import QuoteproofError
from quoteproof.commands.evidence import checked, online_option
from quoteproof.commands.terminal import PATH, sources_option
from quoteproof.output.check import Check
from quoteproof.output.summary import printable
from quoteproof.reading.shelf import Shelf
from quoteproof.store import stored

if TYPE_CHECKING:
    from quoteproof.proof.readiness import ReadinessSection


@click.command(short_help="Sign off a brief's check, and write its certificate.")
@click.argument("brief", type=PATH)
@sources_option
@click.option("--name", required=True, help="The person who signs.")
@online_option
def command(brief: Path, sources: Path | None, name: str, online: bool | None) -> None:
    """Check BRIEF and sign off its present text. Writes a certificate and its evidence bundle in checked/.

    Exits 0 when signed, 1 when refused, and 2 if it could not run.
    """
    from quoteproof.proof import readiness, signing

    shelf = Shelf()
    check = checked(brief, sources, online, shelf)
    if online is None and _lookups_dropped(check):
        raise QuoteproofError("The last check looked citations up. Add --online to sign on that, or --offline not to.")
    try:
        signoff = signing.sign(check, name, shelf)
    except signing.RefusedError as error:
        advice = "Decide results in the station (`quoteproof serve`). Accept sources there, or in sources.csv."
        click.echo(printable(f"{error}\n{advice}"))
        raise SystemExit(1) from error
    lines = [f"{signoff.who} signed off {check.results.brief}, engine {check.results.engine}."]
    if signoff.sample:
        lines.append("This is the sample matter, and counts toward no real one.")
    lines += _listed(readiness.exceptions(check))
    lines += [
        "",
        f"Certificate: {signoff.certificate}",
        f"Evidence: {signoff.evidence}",
        f"Root digest: {signoff.root}",
    ]
    click.echo(printable("\n".join([*lines, "", check.results.disclaimer])))


def _lookups_dropped(check: Check) -> bool:
    """Says whether the last check looked citations up and this one did not, which would hide what it found."""
    try:
        last = stored.load_results(check.matter.results)
    except QuoteproofError:
        return False
    return any(c.existence for c in last.citations) and not any(c.existence for c in check.results.citations)


def _listed(sections: "list[ReadinessSection]") -> Iterator[str]:
    for section in sections:
        if section.lines:
            yield f"\n{section.title}:"
            yield from (f"  {line.text}\n    {line.detail}".rstrip() for line in section.lines)
