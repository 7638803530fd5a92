"""Defines `quoteproof explain`."""

from pathlib import Path

import click
import msgspec

from parsers.errors import QuoteproofError
from quoteproof import pipeline
from quoteproof.commands.terminal import PATH, json_option, progress_bar, sources_option
from quoteproof.output.explanation import explain, find, sections
from quoteproof.output.summary import printable


@click.command(short_help="Show how one quotation was judged.")
@click.argument("brief", type=PATH)
@click.argument("words", nargs=-1, required=True)
@sources_option
@json_option
def command(brief: Path, words: tuple[str, ...], sources: Path | None, *, as_json: bool) -> None:
    """Show why the quotation in BRIEF that has these WORDS, or this id, got its result.

    It gives the citation and the rule that tied it, the file and the clues that bound it, the page, the part, and
    each step of the comparison. Nothing is written, and nothing is looked up.
    """
    with progress_bar() as progress:
        check = pipeline.check(brief, sources, online=False, write=False, progress=progress)
    try:
        wanted = find(check.pack, " ".join(words))
    except QuoteproofError as error:
        raise QuoteproofError(printable(str(error))) from error
    explanation = explain(check.pack, check.results, wanted)
    if as_json:
        click.echo(msgspec.json.encode(explanation))
        return
    lines = [f"{explanation.id}  {explanation.heading}", f"“{' '.join(explanation.text.split())}”"]
    for title, said in sections(explanation):
        lines += ["", f"{title}:", *(f"  {line}" for line in said)]
    click.echo(printable("\n".join(lines)))
