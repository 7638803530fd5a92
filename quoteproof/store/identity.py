"""Tells one text, one result or one person from another, in ways that last from check to check."""

import hashlib

from engine.model.pack import Brief, Pack, Paragraph
from engine.model.results import CitationResult, Notice, QuotationResult, Results
from engine.model.review import Action, Decision
from parsers.errors import QuoteproofError
from quoteproof.matter.demo import is_sample
from quoteproof.store import decisions
from quoteproof.store.subjects import subjects

Item = QuotationResult | CitationResult | Notice


def text_digest(brief: Brief) -> str:
    """Of the words and punctuation, paragraph by paragraph. Spacing, format and comments make no difference.

    It is stored, so it must not change between releases.
    """

    def line(paragraph: Paragraph) -> str:
        mark = paragraph.mark
        follows = brief.paragraphs[mark.paragraph].text[: mark.offset].split()[-5:] if mark else []
        return "\t".join([paragraph.story, " ".join(follows), " ".join(paragraph.text.split())])

    text = "\n".join(line(paragraph) for paragraph in brief.paragraphs if paragraph.text.strip())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def fingerprints(pack: Pack, results: Results) -> dict[str, str]:
    """By subject. One changes with its words, its citation or its source."""
    return {subject.id: subject.fingerprint for twins in subjects(pack, results).values() for subject in twins}


def items(results: Results) -> dict[str, Item]:
    """By subject."""
    found: dict[str, Item] = {result.id: result for result in results.quotations}
    found |= {citation.id: citation for citation in results.citations}
    return found | {f"n{number}": notice for number, notice in enumerate(results.notices, 1)}


def item(results: Results, subject: str) -> Item:
    if found := items(results).get(subject):
        return found
    raise QuoteproofError(f"These results have nothing called {subject}; check the brief again.")


def rests_on_sample(results: Results) -> bool:
    used = {citation.source for citation in results.citations}
    return is_sample(results.brief_sha256) or any(is_sample(s.sha256) for s in results.sources if s.path in used)


def said(who: str, reason: str) -> Decision:
    """A name and a reason fit to store, and the time. With no name, it is the reviewer's."""
    return decisions.made(Action.ACCEPTED, who, reason)
