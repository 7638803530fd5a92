"""Reads a citator's flag from the head of a download, and the sentences of an opinion that say a case was undone."""

import re
from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from engine.model.history import CitatorFlag, Treatment
from engine.model.identity import Kind, ReporterCite
from engine.model.source import Part, Source
from engine.model.values import Span
from engine.text.sentences import sentence_starts
from parsers.authorities import reporters

_HEAD = 3000
"""Characters in which a flag stands, after any cover sheet."""
_DAY = r"[A-Z][a-z]+ \d{1,2}, \d{4}"
_KEYCITE = re.compile(
    r"(?m)^\W*KeyCite (?P<name>(?:Red|Yellow|Blue)(?:[- ]Striped)? Flag|Overruling Risk)[^\n]*"
    rf"(?:\s+(?P<treatment>[A-Z][a-z]+ (?s:.){{0,220}}?{_DAY}|[A-Z][a-z]+ (?:Legislation|Regulation|or Preempted)))?"
)
_SHEPARDS = re.compile(rf"\b(?P<name>Warning|Questioned|Caution)\s+As of: (?P<day>{_DAY})")
_GRAVE = ("Red", "Overruling", "Warning", "Questioned")
_STAMPED_DAY = re.compile(r"\b(\d{1,2}/\d{1,2}/\d{4})$")
_COPYRIGHT = re.compile(r"© ?(\d{4})")
_SUBSEQUENT = re.compile(r"(?s)^Subsequent History:(.{0,3000}?)(?=^[A-Z][\w ]{3,20}:|^Core Terms|^Opinion$|\Z)", re.M)

_ACTIONS = {"rev": "reversed", "vac": "vacated", "ove": "overruled", "abr": "abrogated", "sup": "superseded"}
_CLUES = ("evers", "ev'd", "ev’d", "acated", "verrul", "brogat", "upersede")
"""Letters that each verb has, whatever its first letter's case. Finding them is far quicker than a pattern."""
_DONE = re.compile(r"(?i)\b(?:reversed|rev['’]d|vacated|overruled|abrogated|superseded)\b")
_PASSIVE = re.compile(r"[.,;)]|\s+(?:by|on|in\s+\w*\s*part|in(?=\s+[A-Z])|and|sub|as|en|per|mem|for|without)\b|\s*$")
"""What follows the verb when the case is its object. In "Ames, 9 F.3d 1, reversed a judgment" it is the subject."""
_AFTER_A_CITATION = re.compile(
    r"(?:[,;(]\s*|\s+(?:is|was)\s+)(?:(?:cert\.|certiorari)\s+granted(?:,|\s+and)\s+|"
    r"(?:aff['’]d|affirmed)\s+in\s+part(?:,|\s+and)\s+|judgment\s+|opinion\s+)*$"
)
_PIN_OR_YEAR = re.compile(r"(?:[\s\d,–&*-]|\bn{1,2}\.|\bat\b|\([^()]*(?:\([^()]*\)[^()]*)*\))*")
_NAME = r"[A-Z][\w’'.-]+(?:\s+(?:v\.|of|&|[A-Z][\w’'.-]*))*"
_NAMES = rf"(?P<names>{_NAME}(?:,?\s+and\s+{_NAME})?)"
_HELD = re.compile(
    rf"\b[Ww]e\s+(?:(?:now|therefore|hereby|thus|accordingly|today|expressly)\s+)*overrule\s+{_NAMES}"
    rf"|{_NAMES.replace('names', 'subjects')}\s+(?:is|are|was|were|has\s+been|have\s+been|must\s+be)\s+"
    r"(?:(?:now|hereby|therefore|since|later|expressly)\s+)*(?:overruled|abrogated|superseded)\b"
)
_NOT_ASSERTED = re.compile(
    r"(?i)\b(?:not|never|no|whether|if|unless|until|should|would|asks?|asked|urges?|argu\w+|contend\w*|assum\w+)\b"
)
_PAGE_MARK = re.compile(r"\[?\*+\d+\]?")
_REACH = 400
"""Characters before a verb in which its citation is looked for."""
_SHOWN = 200
"""Characters of a long sentence that are kept on either side of what it says."""


def noted(source: Source) -> Source:
    """Returns the source with its flag and the treatments that it states."""
    treatments = (*_own_history(source.text), *_said(source)) if source.identity.kind is Kind.CASE else ()
    return replace(source, flag=_flag(source), treatments=treatments)


def _flag(source: Source) -> CitatorFlag | None:
    head = "\n".join([source.text[:_HEAD], *(each.text for each in source.furniture[:40] if each.sheet <= 2)])
    if found := _KEYCITE.search(head):
        name, treatment = found["name"], " ".join((found["treatment"] or "").split())
        return CitatorFlag("KeyCite", name, name.startswith(_GRAVE), treatment, _downloaded(source))
    if found := _SHEPARDS.search(head):
        day = _iso(found["day"], "%B %d, %Y")
        return CitatorFlag("Shepard’s", found["name"], found["name"].startswith(_GRAVE), downloaded=day)
    return None


def _downloaded(source: Source) -> str:
    """Returns the day in the download's stamp, or else the year of its copyright line."""
    lines = [each.text for each in source.furniture[:40]]
    days = (_iso(found[1], "%m/%d/%Y") for line in lines if (found := _STAMPED_DAY.search(line)))
    years = (found[1] for line in (*lines, source.text[-300:]) if (found := _COPYRIGHT.search(line)))
    return next(filter(None, days), "") or next(years, "")


def _iso(written: str, form: str) -> str:
    try:
        return datetime.strptime(written, form).date().isoformat()
    except ValueError:
        return ""


def _own_history(text: str) -> Iterator[Treatment]:
    """Yields what undid the file's own case, from a service's "Subsequent History". Most of that is harmless."""
    if listed := _SUBSEQUENT.search(text, 0, 3 * _HEAD):
        for verb in _DONE.finditer(text, *listed.span(1)):
            line = text.rfind("\n", listed.start(), verb.start()) + 1
            entry = re.compile(r"(?s).{0,300}?(?:\d{4}\)|$)").match(text, verb.end(), listed.end())
            yield Treatment(_action(verb[0]), Span(max(line, listed.start(1)), entry.end() if entry else verb.end()))


def _said(source: Source) -> Iterator[Treatment]:
    text = source.text
    for at in sorted({at for clue in _CLUES for at in _places(text, clue)}):
        word = max(0, at - 1)
        if (
            (verb := _DONE.match(text, word))
            and _PASSIVE.match(text, verb.end())
            and (cites := _cited_before(text, word))
        ):
            yield Treatment(_action(verb[0]), _sentence(text, cites[0], verb.end()), cites[1])
        elif text[at : at + 6] in ("verrul", "brogat", "uperse"):
            yield from _held(source, word)


def _places(text: str, letters: str) -> Iterator[int]:
    at = text.find(letters)
    while at >= 0:
        yield at
        at = text.find(letters, at + 1)


def _cited_before(text: str, verb: int) -> tuple[int, tuple[ReporterCite, ...]] | None:
    """Returns where the citation that a history phrase belongs to begins, and its parallel cites."""
    start = max(0, verb - _REACH)
    before = text[start:verb].replace("\n", " ")
    if not (link := _AFTER_A_CITATION.search(before, len(before) - 80)):
        return None
    cites: list[ReporterCite] = []
    end = link.start()
    for found in reversed([found for found in reporters.find(before[:end]) if found.known and not found.short]):
        # One inside a parenthetical is passed over with it, once the citation that holds it is reached.
        if (
            found.cite.page
            and _PIN_OR_YEAR.fullmatch(before, found.end, end)
            and not (cites and "(" in before[found.end : end])
        ):
            cites.append(found.cite)
            end = found.start
    return (start + end, tuple(reversed(cites))) if cites else None


def _held(source: Source, verb: int) -> Iterator[Treatment]:
    """Yields a case that the court itself says, in so many words, is overruled."""
    text = source.text
    sentence = _sentence(text, verb, verb)
    found = next((each for each in _HELD.finditer(text, *sentence) if each.start() <= verb < each.end()), None)
    if not found or _NOT_ASSERTED.search(text, sentence.start, found.end()):
        return
    stretch = next((stretch for stretch in source.stretches if verb < stretch.span.end), None)
    if stretch and stretch.part in (Part.COURT, Part.SYLLABUS):
        names = re.split(r",? and ", " ".join((found["names"] or found["subjects"]).split()))
        yield Treatment(_action(text[verb : verb + 3]), sentence, names=tuple(name.rstrip(".") for name in names))


def _action(verb: str) -> str:
    return _ACTIONS[verb[:3].lower()]


def _sentence(text: str, first: int, last: int) -> Span:
    """Returns the sentence that holds both offsets, as far as it lies within reach."""
    start = text.find(" ", first - _SHOWN, first) + 1 if first > _SHOWN else 0
    start, end = max(start, first - _SHOWN), max(text.rfind(" ", last, last + _SHOWN), last)
    end = len(text) if last + _SHOWN >= len(text) else end
    unmarked = _PAGE_MARK.sub(lambda mark: " " * len(mark[0]), text[start:end])
    starts = [start + at for at in sentence_starts(unmarked)]
    return Span(max((at for at in starts if at <= first), default=start), next((at for at in starts if at > last), end))
