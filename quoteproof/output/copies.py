"""Brings what a check wrote up to date with the decisions that were made since."""

import hashlib

from engine.comments import comments
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter import briefs
from quoteproof.output import report, writing
from quoteproof.output.check import Check


def commented(check: Check, *, only_problems: bool = False, all_comments: bool = False) -> bytes:
    """Returns the commented copy, which is made only of the very text that was checked. Raises `QuoteproofError`."""
    brief = check.matter.brief
    with briefs.naming(brief):
        data = files.read(brief)
    if hashlib.sha256(data).hexdigest() != check.results.brief_sha256:
        raise QuoteproofError(f"{brief.name} has changed since this check; check it again.")
    return briefs.annotate(brief, data, comments(check.results, only_problems=only_problems, all_comments=all_comments))


def rewrite(check: Check, *, only_problems: bool = False, all_comments: bool = False) -> tuple[str, ...]:
    """Writes the commented copy, results.json and report.html again, and returns any warnings."""
    copy = commented(check, only_problems=only_problems, all_comments=all_comments)
    page = report.render(check.matter, check.pack, check.results, changes=check.changes, question=check.question)
    return writing.write(check.matter, check.results, copy, page).warnings
