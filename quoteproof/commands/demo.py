"""Defines `quoteproof demo`."""

from pathlib import Path

import click

from engine import wording
from engine.model.results import Severity
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.commands.terminal import PATH, progress_bar
from quoteproof.matter import demo
from quoteproof.matter.pull_list import as_text, pull_list
from quoteproof.output import summary
from quoteproof.pipeline import check
from quoteproof.reading.own_files import is_binder


@click.command(short_help="Check a fictional brief that shows every verdict.")
@click.argument("folder", type=PATH, default="quoteproof-demo")
def command(folder: Path) -> None:
    """Copy a fictional matter into FOLDER (default: quoteproof-demo), check it, and write its binder.

    Its mistakes are deliberate, so the demo exits 0 although it finds them.
    """
    from quoteproof.output.binder import assembly

    with progress_bar() as progress:
        checked = check(demo.write_matter(folder), pictures=True, online=False, progress=progress)
        binder = assembly.make(checked, progress=progress)
    target = checked.matter.out / f"{checked.matter.stem}.binder.pdf"
    if target.is_file() and not is_binder(files.read(target)):
        raise QuoteproofError(f"{target} is not a binder of ours; move it, or give the demo another folder.")
    files.save(target, binder.data)
    notes = (each for each in checked.results.citations if wording.severity(each.findings) is Severity.NOTE)
    lines = [
        "",
        "Notes in the checked copy:",
        *(f"  {wording.citation_heading(each)}: {each.text}" for each in notes),
        "",
        f"Binder of the cited pages: {target}",
        "",
        "What is still to be pulled (quoteproof coverage --pull-list):",
        "",
        as_text(pull_list(checked.pack)),
        "",
        "This matter is fictional. Open the checked copy in Word, or the report in a browser.",
        f'To see any citation on its page, run: quoteproof serve "{folder}"',
    ]
    click.echo(summary.summarize(checked))
    click.echo(summary.printable("\n".join(lines)))
