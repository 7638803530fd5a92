"""Defines `quoteproof clean`, which makes the copy for filing."""

from pathlib import Path

import click

from quoteproof.commands.terminal import PATH
from quoteproof.output.summary import counted
from quoteproof.output.writing import clean


@click.command(short_help="Make a copy without Quoteproof's comments, for filing.")
@click.argument("brief", type=PATH)
@click.option("-o", "--out", type=PATH, metavar="FILE", help="The copy to write. Default: NAME.clean.docx.")
def command(brief: Path, out: Path | None) -> None:
    """Copy BRIEF without Quoteproof's comments. Other people's comments and all tracked changes stay."""
    cleaned = clean(brief, out)
    click.echo(f"Wrote {cleaned.path} without {counted(cleaned.removed, 'Quoteproof comment')}.")
    if cleaned.remaining:
        click.echo(
            f"It still has {counted(cleaned.remaining, 'comment')} with others' words. Look at them before filing."
        )
