"""Finds what each citation is cited for, and what its signal claims about that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from engine.model.pack import Citation, Pack
from engine.text.words import keys
from quoteproof.advice.attachment import FEWEST_WORDS, FRAME, BriefProse, explanation
from quoteproof.support.sentences import sentences, sentences_by_rule

_NO_ASSERTION = re.compile(r"^(?:See|Cf\.|But see|Compare|Accord)\b|\?\W*$")
_DENIED = re.compile(r"\b(?:not|never|no|nor|if|when|where|unless|must|may|cannot|to)\b|n['’]t", re.I)
_CONNECTIVE = re.compile(
    r"(?:(?:and|but|yet|while|whereas)\b,?|(?:thus|however|moreover|indeed|further(?:more)?|accordingly|therefore"
    r"|similarly|likewise|finally|first|second|third|in short|in addition|for example),|\(?\d{1,2}[.)]) ",
    re.I,
)


class SignalClaim(Enum):
    """Holds what a signal says that the source does. A lawyer alone can weigh the last two."""

    STATES = auto()  # no signal, e.g. or accord; and every explanatory parenthetical, whatever the signal
    IMPLIES = auto()  # see, see also
    CONTRADICTS = auto()  # but see, contra
    RELATES = auto()  # cf., but cf., compare, see generally
    MENTIONS = auto()  # the sentence may attribute nothing to the source, or the clause is not a whole thought


@dataclass(frozen=True, slots=True)
class Proposition:
    citation: Citation
    text: str
    claim: SignalClaim

    @property
    def statement(self) -> str:
        """Returns the assertion alone, without such words as "The court held that"."""
        text = self.text
        while found := _CONNECTIVE.match(text):
            text = text[found.end() :]
        frame = FRAME.match(text)
        if frame and not _DENIED.search(frame[0]) and len(keys(text[frame.end() :])) >= FEWEST_WORDS:
            text = text[frame.end() :]
        return bare(text)


def bare(text: str) -> str:
    """Returns the text as a plain sentence, without the marks of quotation and alteration."""
    text = re.sub(r"[“”\"‘\[\]]|(?<!\w)['’]|['’](?!\w)|(?:\. ?){3,}|…", "", text).replace("’", "'")
    text = " ".join(text.split()).strip(" ,;:")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def propositions(pack: Pack) -> list[Proposition]:
    """Returns the citations' propositions in order. One that asserts nothing, as in a table, has none."""
    brief = BriefProse(pack, sentences)
    found = {each.citation.id: each for at in list(brief.citations) for each in _in_paragraph(brief, at)}
    return [found[citation.id] for citation in pack.citations if citation.id in found]


def cited_for(pack: Pack, citation: Citation) -> Proposition | None:
    """Returns one citation's proposition, reading only the paragraphs around it."""
    found = _in_paragraph(BriefProse(pack, sentences_by_rule), citation.place.start.paragraph)
    return next((each for each in found if each.citation.id == citation.id), None)


def _claim(signal: str) -> SignalClaim:
    if re.search(r"cf|compare|generally", signal):
        return SignalClaim.RELATES
    if signal.startswith(("but", "contra")):
        return SignalClaim.CONTRADICTS
    return SignalClaim.IMPLIES if signal.startswith("see") else SignalClaim.STATES


def _in_paragraph(brief: BriefProse, at: int) -> Iterator[Proposition]:
    text = brief.paragraphs[at].text
    for string in brief.parts(at)[0]:
        found = brief.attached(at, string)
        attached = brief.prose(found.paragraph, found.span) if found else ""
        asserts = found and found.asserts and not _NO_ASSERTION.search(attached)
        signal, explained, end = "", "", string.start
        for citation in string.citations:
            same_sentence = "." not in text[end : citation.place.start.offset]
            signal, end = citation.signal or (signal if same_sentence else ""), citation.place.end.offset
            if explained := explanation(citation, explained):
                yield Proposition(citation, explained, SignalClaim.STATES)
            elif len(keys(attached)) >= FEWEST_WORDS:
                yield Proposition(citation, attached, _claim(signal) if asserts else SignalClaim.MENTIONS)
