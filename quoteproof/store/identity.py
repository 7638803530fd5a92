"""Tells one text or one result from another, in ways that last from check to check."""

import hashlib
from functools import lru_cache

from engine.model.pack import Brief, Paragraph
from engine.model.results import CitationResult, Notice, QuotationResult, Results
from engine.text.words import single_spaced
from parsers.errors import QuoteproofError
from quoteproof.matter.demo import is_sample

Item = QuotationResult | CitationResult | Notice
_single_spaced = lru_cache(maxsize=1 << 12)(single_spaced)  # an edit changes few paragraphs


@lru_cache(maxsize=1)
def text_digest(brief: Brief) -> str:
    """Returns a digest of the words and punctuation. Spacing, format and comments make no difference to it.

    It is stored, so it must not change between releases.
    """

    def line(paragraph: Paragraph) -> str:
        mark = paragraph.mark
        follows = brief.paragraphs[mark.paragraph].text[: mark.offset].rsplit(maxsplit=5)[-5:] if mark else []
        return "\t".join([paragraph.story, " ".join(follows), _single_spaced(paragraph.text)])

    text = "\n".join(line(paragraph) for paragraph in brief.paragraphs if paragraph.text.strip())
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def items(results: Results) -> dict[str, Item]:
    """Returns every quotation, citation and notice by its subject."""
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
