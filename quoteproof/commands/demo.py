"""Defines `quoteproof demo`."""

from pathlib import Path

import click

from quoteproof.commands.terminal import PATH, progress_bar
from quoteproof.matter import demo
from quoteproof.output import summary
from quoteproof.pipeline import check


@click.command(short_help="Check a fictional brief that shows every verdict.")
@click.argument("folder", type=PATH, default="quoteproof-demo")
def command(folder: Path) -> None:
    """Copy a fictional matter into FOLDER (default: quoteproof-demo) and check it.

    Its mistakes are deliberate, so the demo exits 0 although it finds them.
    """
    with progress_bar() as progress:
        checked = check(demo.write_matter(folder), pictures=True, online=False, progress=progress)
    click.echo(summary.summarize(checked))
    click.echo("\nThis matter is fictional. Open the checked copy in Word, or the report in a browser.")
