"""What every rule is given."""

import re
from dataclasses import dataclass
from functools import cached_property

from engine.model.pack import Citation, Quotation
from engine.quotes.locate import Match
from engine.text.sentences import sentence_starts

_CONTEXT = 700
"""Characters of source read on either side of a match: a long sentence."""
_CLEANED_UP = re.compile(r"cleaned up|citation modified|quotation modified|simplified", re.I)
_INNER = re.compile(r"[“\"].*[”\"]|^(?:quoting|citing)\b.*", re.S)


@dataclass(frozen=True)
class Located:
    """A quotation whose words were found in the source that its citation names."""

    quotation: Quotation
    citation: Citation
    match: Match
    siblings: tuple[Quotation, ...] = ()
    """The other quotations that share the citation, and so its parentheticals."""

    def says(self, pattern: str) -> bool:
        """Whether one of the citation's parentheticals says so, in the brief's own voice."""
        return says(self.citation, pattern)

    def excuses(self, pattern: str) -> bool:
        """Whether a parenthetical owns up to a change, by name or with "(cleaned up)"."""
        return self.says(pattern) or self.says(_CLEANED_UP.pattern)

    @cached_property
    def source_before(self) -> str:
        """The source's sentence up to the first quoted word."""
        index, start = self.match.index, self.match.span.start
        text = index.shown(max(index.flow(start).start, start - _CONTEXT), start) + index.text[start]
        return text[max([0, *sentence_starts(text)]) : -1]

    @cached_property
    def source_after(self) -> str:
        """The source from the last quoted word on."""
        index, span = self.match.index, self.match.span
        return index.shown(span.end, min(index.flow(span.start).end, span.end + _CONTEXT))

    @property
    def ending(self) -> str:
        """What the quotation has after its last word."""
        return self.quotation.text[self.match.alignments[-1].piece.atoms[-1].end :]


def says(citation: Citation, pattern: str) -> bool:
    return any(re.search(pattern, _INNER.sub("", text), re.I) for text in citation.parentheticals)
