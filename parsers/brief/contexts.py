"""Reads each quotation in its context, unless the last draft had it in the same one."""

from collections.abc import Sequence

from msgspec import Struct

from engine.model.pack import Paragraph, Place
from engine.model.values import Span
from parsers import limits
from parsers.brief.attribution import Attribution, decide
from parsers.brief.mentions import Mentions
from parsers.brief.prose import Prose, Trail
from parsers.brief.quotations import Quoted, emphasis_of, text_of
from parsers.brief.surroundings import REACH, Surroundings
from parsers.errors import UnreadableError


class InContext(Struct, frozen=True):
    """Holds a quotation with the rest of its sentence on either side, and the citation that the rules give it."""

    quoted: Quoted
    words: str
    emphasis: tuple[Span, ...]
    before: str
    after: str
    attribution: Attribution
    trail: Trail


class Contexts:
    """Holds the quotations of one draft, in the order in which they are given. Raises `UnreadableError`."""

    def __init__(self, prose: Prose, quotations: Sequence[Quoted], last: "Contexts | None") -> None:
        self._prose, self._mentions = prose, Mentions(prose)
        self._surroundings: dict[Place, Surroundings] = {}
        kept = self._still_true(last) if last else {}
        self.quotations = [
            known if (known := kept.get(each.place)) and known.quoted == each else self._read(each)
            for each in quotations
        ]
        prose.trail = Trail()

    def near(self, each: InContext) -> Surroundings:
        """Returns the surroundings of one of its quotations."""
        known = self._surroundings.get(each.quoted.place)
        return known or Surroundings(self._prose, self._mentions, each.quoted, each.words)

    def _still_true(self, last: "Contexts") -> dict[Place, InContext]:
        """Returns the quotations of another draft for which nothing was consulted that is different in this one."""
        changed = self._prose.changed_since(last._prose)
        return {
            each.quoted.place: each
            for each in last.quotations
            if changed.isdisjoint(each.trail.paragraphs) and self._mentions.are_as_in(each.trail)
        }

    def _read(self, quoted: Quoted) -> InContext:
        paragraphs, place = self._prose.paragraphs, quoted.place
        trail = self._prose.trail = Trail(set(range(place.start.paragraph, place.end.paragraph + 1)))
        words = _words(paragraphs, quoted)
        near = self._surroundings[place] = Surroundings(self._prose, self._mentions, quoted, words)
        return InContext(quoted, words, emphasis_of(paragraphs, place), *_either_side(near), decide(near), trail)


def _words(paragraphs: Sequence[Paragraph], quoted: Quoted) -> str:
    """Returns a quotation's text, and refuses one that is too long to be meant as one."""
    text = text_of(paragraphs, quoted.place)
    if len(text) > limits.QUOTATION_WORDS and len(text.split()) > limits.QUOTATION_WORDS:
        raise UnreadableError(
            f"the quotation that begins “{text[:40]}” is over the limit of {limits.QUOTATION_WORDS:,} words; "
            "check its quotation marks or its indentation."
        )
    return text


def _either_side(near: Surroundings) -> tuple[str, str]:
    """Returns the rest of a quotation's sentence, before it and after it."""
    paragraphs = near.prose.paragraphs
    at, (start, end) = near.lead
    if near.holders:
        at, start, end = near.start.paragraph, max(near.holders[0].scanned.start, end - REACH), near.start.offset
    before = paragraphs[at].text[start:end]
    last, closed = near.end
    after = "" if near.block else paragraphs[last].text[closed : min(near.stop, closed + REACH)].rstrip()
    return before, after
