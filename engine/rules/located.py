"""Holds what every rule is given: a quotation, its citation, and its place in the source."""

import re
from functools import cached_property

from msgspec import Struct
from msgspec.msgpack import encode

from engine.model.pack import Citation, Quotation
from engine.quotes.locate import Match
from engine.rules import lists
from engine.rules.operators import RULES, Stance, verbs
from engine.rules.scope import Governor, governors, plain
from engine.text.sentences import each_start, sentence_starts

STATEMENT_WORDS = 4
"""Fewer words than this name a thing, which both sides may do, and assert nothing."""
_AS_A_HOLDING = (
    r"(?:^\W*(?:(?:in|under|here|there|thus|indeed|accordingly|moreover|further)\b(?: (?:this|our|the))?"
    r"(?: (?-i:[A-Z])\w+| law| case){0,2}\W*)?"
    rf"|(?:{RULES}|{verbs('confirm establish recognize teach reaffirm emphasize')}|\bsaid|\b(?:settled|clear)(?= that)"
    r"|\b(?:law|rule) is)(?: that)?[\s,:]*)$"
)
"""A lead-in that only says where the words come from, or that they are so."""
_CONTEXT = 700
"""Characters of source read on either side of a match: a long sentence."""
_A_WORD = "word"
"""Stands for the quoted word before a text that begins with its stop."""
_CLEANED_UP = re.compile(r"cleaned up|citation modified|quotation modified|simplified", re.I)
_INNER = re.compile(r"[“\"].*[”\"]|^(?:quoting|citing)\b.*", re.S)


class Located(Struct, frozen=True, dict=True):
    """This is a quotation whose words were found in the source that its citation names."""

    quotation: Quotation
    citation: Citation
    match: Match
    siblings: tuple[Quotation, ...] = ()
    """The other quotations that share the citation, and so its parentheticals."""

    def says(self, pattern: str) -> bool:
        """Tells whether one of the citation's parentheticals says so, in the brief's own voice."""
        return says(self.citation, pattern)

    def excuses(self, pattern: str) -> bool:
        """Tells whether a parenthetical owns up to a change, by name or with "(cleaned up)"."""
        return self.says(pattern) or self.says(_CLEANED_UP.pattern)

    def sentence_before(self, offset: int) -> str:
        """Returns the source's sentence up to an offset."""
        text = self.text_before(offset) + self.match.index.text[offset]
        return text[max([0, *sentence_starts(text)]) : -1]

    def text_before(self, offset: int) -> str:
        """Returns the few sentences of the source that lead up to an offset."""
        index = self.match.index
        return index.shown(max(index.flow(offset).start, offset - _CONTEXT), offset)

    @cached_property
    def source_before(self) -> str:
        """Returns the source's sentence up to the first quoted word."""
        return self.sentence_before(self.match.span.start)

    @cached_property
    def source_after(self) -> str:
        """Returns the source from the last quoted word on."""
        index, span = self.match.index, self.match.span
        return index.shown(span.end, min(index.flow(span.start).end, span.end + _CONTEXT))

    @cached_property
    def source_rest(self) -> str:
        """Returns what is left of the source's sentence after the last quoted word."""
        return first_sentence(self.source_after)

    @cached_property
    def source_governors(self) -> list[Governor]:
        """Returns what governs the first quoted word in the source."""
        index, span = self.match.index, self.match.span

        def read() -> list[Governor]:
            before = lists.introduction(index, span.start) or self.source_before
            return governors(before, index.shown(*span) + self.source_rest)

        # The reading outlasts a change to the quotation's words or pin, as most edits are.
        return index.memory.recall(encode(("governors", span)), list[Governor], read)

    @cached_property
    def lead_in(self) -> str:
        """Returns the brief's sentence up to the first word that is the source's, with any opening bracket."""
        first = next(atom for atom in self.match.alignments[0].piece.atoms if atom.literal)
        return f"{self.quotation.before} {self.quotation.text[: first.start]}"

    @cached_property
    def brief_governors(self) -> list[Governor]:
        """Returns what governs the quotation in the brief."""
        return governors(self.lead_in, generous=True)

    @cached_property
    def brief_rest(self) -> str:
        """Returns the brief's own words after the quotation, up to its citation."""
        return self.quotation.after.partition(self.citation.text)[0] if self.citation.text else self.quotation.after

    @property
    def presented_as_held(self) -> bool:
        """Tells whether the brief offers the words as a statement that the source makes."""
        stated = self.match.size >= STATEMENT_WORDS and re.search(_AS_A_HOLDING, plain(self.quotation.before), re.I)
        return bool(stated) and all(each.stance is Stance.RECOUNTED for each in self.brief_governors)

    @property
    def ending(self) -> str:
        """Returns what the quotation has after its last word."""
        return self.quotation.text[self.match.alignments[-1].piece.atoms[-1].end :]


def first_sentence(text: str) -> str:
    """Returns a text up to the end of the sentence in which it begins."""
    return next((text[: at - len(_A_WORD)] for at in each_start(_A_WORD + text)), text)


def says(citation: Citation, pattern: str) -> bool:
    """Tells whether one of a citation's parentheticals says so, in the brief's own voice."""
    return any(re.search(pattern, remark, re.I) for remark in remarks(citation))


def remarks(citation: Citation) -> list[str]:
    """Returns a citation's parentheticals without what they quote or cite."""
    return [_INNER.sub("", text) for text in citation.parentheticals]
