"""Brings what a check wrote up to date with the decisions that were made since."""

import hashlib
from functools import partial

from msgspec.structs import replace

from engine.comments import Comment, comments
from engine.model.results import Results
from parsers.errors import QuoteproofError
from quoteproof import files
from quoteproof.matter import briefs
from quoteproof.output import report, writing
from quoteproof.output.check import Check
from quoteproof.store.recent import Recent

_COMMENTS: Recent[object, tuple[Comment, ...]] = Recent(2)
"""The pane asks for a check's comments just after its copy has."""


def comments_on(results: Results, *, only_problems: bool = False, all_comments: bool = False) -> list[Comment]:
    """Returns the engine's comments on some results, without making them again for the same ones."""
    asked = (replace(results, checked_copy=None), only_problems, all_comments)
    made = partial(comments, results, only_problems=only_problems, all_comments=all_comments)
    return list(_COMMENTS.get(asked, lambda: tuple(made())))


def commented(check: Check, *, only_problems: bool = False, all_comments: bool = False) -> bytes:
    """Returns the commented copy, which is made only of the very text that was checked. Raises `QuoteproofError`."""
    brief = check.matter.brief
    with briefs.naming(brief):
        data = files.read(brief)
    if hashlib.sha256(data).hexdigest() != check.results.brief_sha256:
        raise QuoteproofError(f"{brief.name} has changed since this check; check it again.")
    said = comments_on(check.results, only_problems=only_problems, all_comments=all_comments)
    return briefs.annotate(brief, data, said)


def rewrite(check: Check, *, only_problems: bool = False, all_comments: bool = False) -> tuple[str, ...]:
    """Writes the commented copy, results.json and report.html again, and returns any warnings."""
    copy = commented(check, only_problems=only_problems, all_comments=all_comments)
    page = report.render(check.matter, check.pack, check.results, changes=check.changes, question=check.question)
    return writing.write(check.matter, check.results, copy, page).warnings
