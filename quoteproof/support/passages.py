"""Finds, on demand and with no model, what a citation is cited for and the source's best passages for it."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.model.pack import Pack
from engine.model.source import Source
from engine.model.support import Passage
from engine.quotes.index import SourceIndex
from quoteproof.support.cited import CitedSource
from quoteproof.support.propositions import cited_for
from quoteproof.support.retrieval import searchable


@dataclass(frozen=True, slots=True)
class CitedPassages:
    """Holds a citation's sentence beside the passages of its source that share most words with it."""

    sentence: str = ""
    """The brief's sentence, clause or explanatory parenthetical. It is empty where the citation asserts nothing."""
    passages: tuple[Passage, ...] = ()
    """Up to three, best first, from the opinion that is cited. There are none without a sentence or a source."""
    advice: str = ""
    """Says that a much better passage stands far from the pin. It is usually empty."""


def cited_passages(
    pack: Pack, citation_id: str, index_of: Callable[[Source], SourceIndex] = SourceIndex
) -> CitedPassages:
    """Returns a citation's sentence and best passages. An id that the pack lacks gives an empty answer.

    A source is cut into sentences once for each index, so a caller that has a shelf passes its `index`, under its lock.
    """
    citation = next((each for each in pack.citations if each.id == citation_id), None)
    proposition = cited_for(pack, citation) if citation else None
    if proposition is None:
        return CitedPassages()
    source = next((each for each in pack.sources if each.id == proposition.citation.source and each.text), None)
    if source is None:
        return CitedPassages(proposition.text)
    cited = CitedSource(searchable(index_of(source)), proposition.citation, proposition.text)
    passages = tuple(map(cited.passage, cited.lexical(proposition.statement).windows))
    return CitedPassages(proposition.text, passages, cited.pin_advice(proposition.statement))
