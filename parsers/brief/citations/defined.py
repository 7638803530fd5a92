"""Learns the labels that a brief defines for its own record, as in `Reply Appendix (“ARA”)`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from parsers.authorities.labels import Labels
from parsers.authorities.prose import SMALL_WORDS, arabic, title_start

_DEFINITION = re.compile(r" [(\[](?:(?:the|here(?:in)?after),? )*[“\"]?(?P<label>[A-Z][A-Z/&.]{1,11})[”\"]?[)\]]")
_PLACE = r",? (?:at (?:pp?\. ?)?|[¶§]+ ?|pp?\. ?)?\d"
_COMPILATIONS = frozenset({"appendix", "transcript", "record", "papers", "proceedings"})
"""A document whose title has one of these words is cited by volume and page."""
_MOST_LABELS = 20
"""No brief defines more, and each is looked for through the whole text."""


def with_defined(labels: Labels, texts: Sequence[str]) -> Labels:
    """Returns the labels with those added that the brief defines for a paper, and then cites with a page."""
    defined = dict(pair for text in texts for pair in _definitions(text, labels))
    whole = "\n".join(texts) if defined else ""
    used = tuple(pair for pair in list(defined.items())[:_MOST_LABELS] if re.search(re.escape(pair[0]) + _PLACE, whole))
    return _extended(labels, used) if used else labels


@lru_cache(maxsize=1 << 13)
def _definitions(text: str, labels: Labels) -> tuple[tuple[str, str], ...]:
    """Returns each new label in a paragraph, with the title of the paper that it stands for."""
    found = []
    for match in _DEFINITION.finditer(text):
        label = match["label"]
        if labels.title_of(label) or labels.compilation_of(label) or arabic(label) != label:
            continue
        title = text[title_start(text, match.start()) : match.start()].rpartition(", ")[2].lstrip("0123456789 ")
        title = title.rpartition(" the ")[2].removeprefix("The ")
        head = re.split(r" (?:of|to|for|in|on) ", title)[0].rpartition(" ")[2]
        if labels.title_of(head) or head.lower() in _COMPILATIONS:
            found.append((label, title))
    return tuple(found)


@lru_cache(maxsize=8)
def _extended(labels: Labels, defined: tuple[tuple[str, str], ...]) -> Labels:
    """Returns the same object for the same definitions, so that its patterns are compiled once."""
    titles, stamps = dict(labels.titles), dict(labels.stamps)
    for label, title in defined:
        words = [word for word in re.findall(r"\w+", re.sub("['’]s?", "", title.lower())) if word not in SMALL_WORDS]
        if _COMPILATIONS.intersection(words):
            stamps |= dict.fromkeys((label, title), " ".join(words))
        else:
            titles[label] = f"{' '.join(words)}|{label.lower()}"
    return Labels(titles, stamps)
