"""Finds a reference of no known shape by its place alone: a sentence with no verb, where a citation would stand."""

import re
from collections.abc import Iterator

from engine.model.identity import Kind
from engine.model.pack import Authority, Form
from parsers.authorities import filings, provisions, record
from parsers.authorities.labels import Labels
from parsers.authorities.mention import Mention
from parsers.authorities.prose import OPENERS, SMALL_WORDS, ends_sentence

_PLACE = re.compile(r"(?=[.?!S]|^)(?:[.?!]” {1,2}\(?|\bSee (?:also |generally )?|(?P<opening>^\(?))(?=[A-Z])")
_TOKEN = re.compile(r"(?:\([^()]{0,80}\)|[^\s()])+")
_LONGEST = 200
"""Characters beyond which no reference runs."""
_FEWEST_WORDS = 3
"""Fewer words may be an exclamation, or a name."""
_DIVISIONS = frozenset({"art.", "arts.", "para.", "paras.", "sched.", "sec.", "cl.", "app.", "p.", "pp."})
_OF_THIS_BRIEF = re.compile(
    r"(?:Parts?|Points?|Argument|Statement of|Facts|Background|Fig|Table|Footnote|Note|Emphasis)"
)
_NEXT_SENTENCE = OPENERS | {"a", "an", "it", "they", "he", "she", "these", "those", "there"}


def references(text: str, labels: Labels, taken: bytearray) -> Iterator[Mention]:
    """Yields each such reference in its own words. `taken` marks the characters that are another citation's."""
    for place in _PLACE.finditer(text):
        start = place.end()
        if taken[start] or _OF_THIS_BRIEF.match(text, start) or (end := _end(text, start)) is None:
            continue
        words = text[start:end]
        opens = words.partition(" ")[0].rstrip(".,").lower() in OPENERS - {"the"}
        if len(words.split()) < _FEWEST_WORDS or opens or provisions.begins(words):
            continue
        name, at, where = words.partition(" at ")
        if at and place["opening"] is None and (title := labels.title_of(name)):  # `FAC at Prayer for Relief`
            yield Mention(start, end, record.authority_of(name, filings.qualified(title.split("|"), "")), partial=True)
            continue
        paged = re.match(r"p?p\.|\*?\d", where)
        if paged or place["opening"] is None:  # with no page, the words that open a paragraph may be its heading
            name = name.rstrip(",") if paged else words
            yield Mention(start, start + len(name), Authority(Kind.OTHER, name), form=Form.SHORT, partial=True)


def _end(text: str, start: int) -> int | None:
    """Returns where a title's words end their sentence, less any last parenthetical, or None if prose comes first."""
    end, stopped = start, False
    for token in _TOKEN.finditer(text, start, start + _LONGEST):
        word = token[0]
        if stopped and word[0].isupper() and word.rstrip(",").lower() in _NEXT_SENTENCE:
            return end - 1  # after an initial or a numeral, only the next word shows that the stop ends a sentence
        small = word.rstrip(",") in SMALL_WORDS or word.rstrip(",") in _DIVISIONS
        if word[0] in '“"' or word.endswith(":") or (word[0].islower() and not small):
            return None
        last = token.end() == len(text.rstrip()) if token.end() > len(text) - _LONGEST else False
        closes = word.endswith(";") or (word.endswith(".") and (last or (ends_sentence(word) and not small)))
        closes |= text.startswith(")", token.end()) and not small
        if word[0] != "(":
            end, stopped = token.end(), word.endswith(".") and not small
        if closes:
            return end - (word[0] != "(" and word[-1] in ".;")
    return None
