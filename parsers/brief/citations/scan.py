"""Reads the citations of a paragraph, and tells which stand in another's parenthetical or history."""

import re

from engine.model.identity import Kind
from engine.model.pack import Form
from parsers.authorities import labels
from parsers.authorities.patterns import Deferred
from parsers.brief.citations import candidates
from parsers.brief.citations.reading import CitationReader, Scanned

__all__ = ["Scanned", "plain", "scan"]

_HISTORY = re.compile(
    r"[,;]? \(?(?:and )?(?:aff|rev|vacat|overrul|abrogat|supersed|modif|cert\b|certif|certiorari|quoted|cited"
    r"|quoting|citing|distinguishing|discussing|construing|interpreting|called into"
    r"|as recog|(?:as )?amended|lv\b|leave |appeals? d|reh|disapprov|(?:report and recommendation |R&R )?adopted|enforc"
    r"|withdrawn|rearg|mod\b|writs? d|pet(?:\.|ition) for|disc(?:\.|retionary) rev|trans\. d|perm\. app"
    r"|app\. d|opinion "
    r"|judgment |reconsid|clarif|on reh|reprinted|codified|approved|quashed|receded|allocatur)[\w'’., &]{0,60} $"
)
_AND_ANOTHER = re.compile(r",? (?:and )?")
_SPEAKS = re.compile(r"(?:[^.;“\"]|\.(?! [A-Z])){0,200}?(?:[“\"]|: *$)")
_SET_OUT_BELOW = Deferred(
    r"\b[Tt]h(?:e|at|is) (?:statute|section|provision|[Rr]ule|regulation|ordinance)\b[^.]*: *$", ":"
)
_LONGEST_LEAD_IN = 300
"""Characters before a paragraph's last colon within which a section may be the one that is then set out."""
_AS_AN_ADJECTIVE = Deferred(
    r" (?:motions?|claims?|actions?|suits?|cases?|hearings?|stage|context|standard|liability|plaintiffs?|petitions?"
    r"|analysis|dismissal|sanctions|violations?|standing|courts?|proceedings?|class|conference|statement|inquiry)\b"
)
_ORDINARY = dict.fromkeys("\u00a0\u202f\u2009\u2002\u2003\u200a\t\n", " ") | {"\u2011": "-", "\u204b": "¶"}
_QUOTED_JUST_BEFORE = re.compile(r"”[a-z ,]{1,30}$")
_LONGEST_HISTORY = 100


def plain(text: str) -> str:
    """Returns text of the same length, with every kind of space, hyphen and paragraph sign made the ordinary one."""
    for odd, ordinary in _ORDINARY.items():  # `str.translate` is slow on text that is not ASCII
        text = text.replace(odd, ordinary)
    return text


def scan(text: str, known: labels.Labels) -> list[Scanned]:
    """Returns the citations in a paragraph whose quotations have been blanked, nested ones included."""
    mentions = {mention.start: mention for mention in candidates.find(text, known)}
    found: list[Scanned] = []
    around: list[Scanned] = []
    latest: dict[int, tuple[Scanned, Scanned]] = {}  # by depth: the last citation, and the last in its history
    for mention in mentions.values():
        while around and around[-1].end <= mention.start:
            around.pop()
        holder = around[-1] if around else None
        if holder and not any(start <= mention.start < end for start, end in holder.parentheticals):
            continue  # a parallel cite, or a docket entry that the holder has taken in
        citation = CitationReader(text, mention, mentions).whole()
        first, last = latest.get(len(around), (None, None))
        if citation.end == citation.start or (mention.tentative and not _holds_up(text, citation, last)):
            continue
        if first and last and first.within is holder and _is_history(text, first, last, citation):
            citation.within, last.partial = first, last.partial and last.stated.kind is not Kind.CASE
        else:
            citation.within, first = holder, citation
        latest[len(around)] = first, citation
        around.append(citation)
        found.append(citation)
    return found


def _holds_up(text: str, citation: Scanned, last: Scanned | None) -> bool:
    """Returns whether a tentative mention is worth resolving. A section in a sentence must be quoted there."""
    if citation.form is Form.ID:  # one more page, which must follow its citation
        return last is not None and bool(last.pins) and 0 < citation.start - last.end <= len(", and ")
    if citation.stated.kind is Kind.CASE or not citation.textual:
        return True
    if any("“" in text[start:end] for start, end in citation.parentheticals):
        return True
    if citation.stated.filing and _QUOTED_JUST_BEFORE.search(text, max(0, citation.start - 32), citation.start):
        return True
    if len(text) - citation.end < _LONGEST_LEAD_IN and _SET_OUT_BELOW.search(text, citation.end):
        return True
    return bool(_SPEAKS.match(text, citation.end)) and not _AS_AN_ADJECTIVE.match(text, citation.end)


def _is_history(text: str, first: Scanned, last: Scanned, citation: Scanned) -> bool:
    """Returns whether a citation says what became of the one before, or is one more in a run of such."""
    if citation.start - last.end > _LONGEST_HISTORY:
        return False
    if history := _HISTORY.fullmatch(text, last.end, citation.start):
        return first.stated.kind is Kind.CASE or "amended" not in history[0]
    nameless = citation.stated.kind is Kind.CASE and not citation.stated.name and citation.form is Form.FULL
    return last is not first and nameless and bool(_AND_ANOTHER.fullmatch(text, last.end, citation.start))
