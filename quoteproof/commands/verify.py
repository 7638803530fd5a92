"""Defines `quoteproof verify`."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from engine import wording
from parsers.errors import QuoteproofError
from quoteproof.commands.terminal import PATH
from quoteproof.matter import briefs
from quoteproof.output.summary import counted, printable
from quoteproof.proof import bundle
from quoteproof.proof.verification import BrokenLinkError, Verified, verify


@click.command(short_help="Verify that an evidence bundle is unchanged.")
@click.argument("path", metavar="BUNDLE", type=PATH)
@click.option("--digest", metavar="SHA256", help="The root digest, as the certificate prints it.")
def command(path: Path, digest: str | None) -> None:
    """Recompute every link in BUNDLE, a .zip from `quoteproof evidence` or `sign`. Nothing else is needed.

    Exits 0 if every link holds, 1 if one is broken, and 2 if it could not run.
    """
    expected = None if digest is None else _digest(digest)
    try:
        with briefs.naming(path), path.open("rb") as file:
            verified = verify(file, expected)
    except BrokenLinkError as error:
        click.echo(printable(f"BROKEN LINK in {path.name}: {error}.\nDo not rely on this bundle; get the original."))
        raise SystemExit(1) from error
    click.echo(printable("\n".join(_report(path, verified, pinned=expected is not None))))


def _digest(typed: str) -> str:
    plain = re.sub(r"[\s\u200b-]", "", typed).lower().removeprefix("sha256:")
    if not re.fullmatch(r"[0-9a-f]{64}", plain):
        raise QuoteproofError("--digest takes the 64 letters and digits of the root digest; copy the whole of it.")
    return plain


def _report(path: Path, verified: Verified, *, pinned: bool) -> Iterator[str]:
    results = verified.results
    yield f"{path.name}: every link holds.\nRoot digest: {verified.root}\n\nVerified:"
    yield f"  The bytes of {results.brief}, {counted(len(results.sources), 'source')}, their text and the results."
    yield f"  {counted(verified.spans, 'span')} of that text, each with its own evidence handle."
    yield "  That each confirmed quotation has its evidence."
    if pinned:
        yield "  That the root digest is the one you gave."
    yield "\nNot verified:"
    if not pinned:
        yield "  That this is the original bundle. Anyone can rebuild one, so give --digest from the certificate."
    yield from (f"  {line}" for line in bundle.NOT_VERIFIED)
    yield f"\nRecorded by engine {results.engine}:"
    headings = Counter(map(wording.heading, results.quotations))
    yield from (f"{number:6}  {heading}" for heading, number in headings.most_common())
    yield f"\n{bundle.NO_CLAIM}"
