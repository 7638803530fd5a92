"""Checks that `supra note 12` sends the reader to a note that has the source."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.model.pack import Citation, Form, Pack, Story
from engine.model.results import Finding, Severity
from engine.text.words import keys

RULE = "supra-note"
_UNTELLING = frozenset({"et", "al", "and", "the", "of", "on", "in", "a", "see", "also", "eg", "v"})


def findings(pack: Pack) -> Iterator[tuple[str, Finding]]:
    """Yields a finding for each such citation whose note has no word of the name that it gives."""
    pointing = [citation for citation in pack.citations if citation.supra_note]
    if not pointing:
        return
    notes: dict[str, set[str]] = defaultdict(set)
    for paragraph in pack.brief.paragraphs:
        if paragraph.story in (Story.FOOTNOTE, Story.ENDNOTE):
            notes[paragraph.note].update(keys(paragraph.text))
    given: dict[str, str] = {}
    for citation in pack.citations:
        if citation.form is Form.FULL:
            given.setdefault(str(citation.authority), pack.brief.paragraphs[citation.place.start.paragraph].note)
    for citation in pointing:
        name, note, right = _name(citation), citation.supra_note, given.get(str(citation.authority), "")
        if not name or name & notes.get(note, set()) or right == note:
            continue
        # An excerpt keeps the numbers of the whole, and a PDF may hide a note from us.
        if note not in notes and not right:
            continue
        problem = f"Note {note} does not cite this source." if note in notes else f"There is no note {note}."
        remedy = f"It is cited in full in note {right}." if right else "Correct the cross-reference."
        yield citation.id, Finding(RULE, Severity.WARNING, f"{problem} {remedy}")


def _name(citation: Citation) -> set[str]:
    """Returns the words by which a citation calls its source."""
    return set(keys(re.split(r"(?i)\b(?:supra|infra)\b", citation.text)[0])) - _UNTELLING
