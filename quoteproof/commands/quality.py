"""Defines `quoteproof quality`."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING

import click
import msgspec

from quoteproof.commands.errata import listed
from quoteproof.commands.terminal import json_option
from quoteproof.output.summary import printable

if TYPE_CHECKING:
    from quoteproof.proof.quality import Quality


@click.command(short_help="Show measured error rates, audits and errata.")
@json_option
def command(as_json: bool) -> None:
    """Show how often each layer passes an error or flags a right one, and this computer's own record."""
    from quoteproof.proof.quality import measure

    quality = measure(date.today())
    click.echo(msgspec.json.format(msgspec.json.encode(quality)) if as_json else printable("\n".join(_lines(quality))))


def _lines(quality: "Quality") -> Iterator[str]:
    yield f"Engine {quality.engine}. A false verify is an error that was passed, and a false alarm a right one flagged."
    yield "In parentheses are the 95% confidence bounds."
    for source, layers in groupby(quality.layers, lambda layer: layer.set):
        yield f"\n{source}".rstrip() + f"\n  {'':36}{'False verify':36}False alarm"
        for layer in layers:
            declined = f"; {layer.declined} not judged" if layer.declined else ""
            yield f"  {layer.title:36}{layer.false_verify.text:36}{layer.false_alarm.text}{declined}"
    for system, figures in groupby(quality.support_systems, lambda each: each.system):
        yield f"  {system}"
        yield from (f"    {each.label}: {each.figure.text}" for each in figures)
    yield f"\n{quality.versions}"
    yield f"Audited confirmations that were wrong: {quality.audited_wrong.text}"
    yield from listed("Open escalations", quality.open_escalations)
    yield from listed("Errata", quality.errata)
