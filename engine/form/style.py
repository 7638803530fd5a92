"""Tells which styles a brief may follow, and how they write a reporter."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from engine.form.manuals import BLUEBOOK, HOME_FORMS, STYLES, SUPREME_COURT_BAR, Spelling, Style
from engine.model.identity import Kind
from engine.model.pack import Authority, Brief, Citation, Form
from engine.text.words import single_spaced

_SHARE = 0.25
"""The share of citations at which a style is meant. Briefs are put together from several hands' work."""
_COVER_PARAGRAPHS = 30
_COVER_LINE = 250
"""Characters. A longer paragraph is prose, which may name any court."""
_BELOW = re.compile(r"(?:appeal|certiorari|review|remand)(?:from|to)")
_PETITION = re.compile(r"pp\.(?:(?<=\bPet\. App\.)|(?<=\bApp\.), infra|(?<=\bBr\. in Opp\.))")
"""This finds `Pet. App.`, `App., infra` and `Br. in Opp.` by the letters that they share, which is much quicker."""


def styles_of(brief: Brief, citations: Sequence[Citation]) -> tuple[Style, ...]:
    """Returns the styles that the brief uses enough to mean them, and its court's. Advice is written in the first."""
    votes = Counter(filter(None, [_vote(citation.text, citation.form, citation.stated) for citation in citations]))
    # One citation among others is a slip, however few the others are.
    least = max(_SHARE * votes.total(), min(2, max(votes.values(), default=0)))
    meant = [named(name) for name, count in votes.most_common() if count >= least] or [BLUEBOOK]
    court = _forum(brief)
    if court is None or court in meant:
        return tuple(meant)
    # A court that spells reporters as the Bluebook does has nothing in a citation to tell its style by.
    return (court, *meant) if meant[0] is BLUEBOOK and court.spelling is Spelling.BLUEBOOK else (*meant, court)


@lru_cache(maxsize=1 << 14)
def _vote(citation: str, form: Form, stated: Authority) -> str:
    """Returns the name of the style that a citation is written in, or nothing if it could not show one."""
    if stated.kind is not Kind.CASE and form is not Form.ID:
        return ""
    head = single_spaced(citation[:200])
    if shown := next((style for style in STYLES if style.sign and re.search(style.sign, head)), None):
        return shown.name
    return BLUEBOOK.name if stated.cites or (form is Form.ID and " at " in head) else ""


def named(name: str) -> Style:
    """Returns the style that has a name."""
    return next(style for style in STYLES if style.name == name)


def _forum(brief: Brief) -> Style | None:
    """Returns the style of the court that the brief's cover names."""
    lines = [each.text for each in brief.paragraphs[:_COVER_PARAGRAPHS] if len(each.text) <= _COVER_LINE]
    # Counsel's address names a state too, so only the lines beside the word "court" are read.
    at = next((at for at, line in enumerate(lines) if "court" in re.sub(r"\s", "", line.lower())), None)
    heading = "" if at is None else " ".join([*lines[at : at + 4], *lines[max(0, at - 1) : at]])
    letters = re.sub(r"[^a-z]", "", heading.lower())
    for text in (_BELOW.split(letters)[0], letters):
        found = [(match.start(), style) for style in STYLES if style.forum and (match := re.search(style.forum, text))]
        if found:
            return min(found, key=lambda each: each[0])[1]
    return SUPREME_COURT_BAR if any(_PETITION.search(each.text) for each in brief.paragraphs) else None


def reporter_in(style: Style, reporter: str) -> str:
    """Returns how a style writes a reporter, given its Bluebook form."""
    written = style.forms.get(reporter, reporter)
    if style.spelling is Spelling.NO_STOPS:
        return written.replace(".", "")
    if style.spelling is Spelling.CLOSED:
        return written.replace(". ", ".")
    return re.sub(r"\.(?=\w)", ". ", written) if style.spelling is Spelling.SPACED else written


def allows(styles: Sequence[Style], reporter: str, written: str) -> bool:
    """Tells whether a reporter is written as the Bluebook, one of some styles, or its own state's courts write it."""
    written = written.replace("’", "'")
    if written == reporter or any(written == reporter_in(style, reporter) for style in styles):
        return True
    return bool(re.fullmatch(HOME_FORMS, written))
