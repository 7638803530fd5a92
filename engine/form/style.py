"""Citation styles: which a brief follows, and how each writes a reporter."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from engine.model.identity import Kind
from engine.model.pack import Citation, Form


class Style(StrEnum):
    BLUEBOOK = "bluebook"
    SUPREME_COURT = "supreme-court"
    CALIFORNIA = "california"
    NEW_YORK = "new-york"
    """Also stands for the other states whose reporters are written without stops."""


_SIGNS = {
    Style.CALIFORNIA: re.compile(r"\d{4}\) \d+ [A-Z]|\bat pp?\. \d|\d Cal\.(?:App\.|Rptr\.)?\d|supra, \d+ "),
    Style.NEW_YORK: re.compile(r"\d (?:NY|AD|NYS|Misc |[NS][EW]|Mich |Or )(?:\dd|App|Slip)|\d (?:Mich|Or) \d|\d{4}\]"),
    Style.SUPREME_COURT: re.compile(r"\d U\. S\.|\d (?:[FAP]|[NS]\. [EW])\. \dd|[Ii]d\., at|\(CA(?:\d|DC)|op\., at"),
}
_SHARE = 0.25
"""Of the citations that show a style. Briefs are put together from several hands' work."""
_LOCAL = frozenset(
    {"Wn.2d", "Wn.3d", "Wn. App.", "Wn. App. 2d", "Ohio St.2d", "Ohio St.3d", "Ohio App.2d", "Ohio App.3d"}
)
"""Forms that a state's own courts require."""
_SUPREME_COURT_FORMS = {"F. App'x": "Fed. Appx."}


def styles_in(citations: Sequence[Citation]) -> tuple[Style, ...]:
    """The styles that the brief uses enough to mean them, commonest first."""
    votes: Counter[Style] = Counter()
    for citation in citations:
        if citation.stated.kind is Kind.CASE or citation.form is Form.ID:
            head = " ".join(citation.text[:200].split())
            shown = next((style for style, sign in _SIGNS.items() if sign.search(head)), None)
            if shown or citation.stated.cites or (citation.form is Form.ID and " at " in head):
                votes[shown or Style.BLUEBOOK] += 1
    meant = tuple(style for style, count in votes.most_common() if count >= _SHARE * votes.total())
    return meant or (Style.BLUEBOOK,)


def reporter_in(style: Style, reporter: str) -> str:
    """How a style writes a reporter, given its Bluebook form."""
    if style is Style.SUPREME_COURT:
        return _SUPREME_COURT_FORMS.get(reporter) or re.sub(r"\.(?=\w)", ". ", reporter)
    if style is Style.CALIFORNIA:
        return _SUPREME_COURT_FORMS.get(reporter, reporter).replace(". ", ".")
    if style is Style.NEW_YORK:
        return _SUPREME_COURT_FORMS.get(reporter, reporter).replace(".", "")
    return reporter


def allows(styles: Sequence[Style], reporter: str, written: str) -> bool:
    written = written.replace("’", "'")
    return written in _LOCAL or written == reporter or any(written == reporter_in(style, reporter) for style in styles)
