"""Finds the journal, register or session laws that a document says it was printed in."""

import re
from collections.abc import Iterator

from engine.model.identity import Clue, ReporterCite, Where
from parsers.authorities import works
from parsers.sources.clues.citations import LABEL, clue
from parsers.sources.clues.front import Front

_JOURNAL_HEAD = re.compile(
    r"(?:(?i:the) )?(?P<name>[A-Z][^\t\[/]{4,70}?)(?:[\s\[/]+(?i:vol(?:ume|\.)) ?|\s+\[(?=\d+:\d))"
    r"(?P<volume>\d{1,3})(?::(?P<page>\d{2,4}))?"
)
_STATUTES_HEAD = re.compile(r"(?i)(?:^|[\t\[]|\d )(\d{1,3}) ?STAT ?\.(?: ?\d|\]|\t|$)")
_OFFERED = re.compile(
    r"(?i)\W*(?:(?:recommended|suggested|preferred|standard|bluebook\b.*) citation|citation:?|reporter"
    r"|(?:bluebook|alwd) \d+\w\w ed)\W*"
)
"""A line after which a publisher gives the document's own citations."""


def named(front: Front) -> Iterator[Clue]:
    """Yields the journal, register or session laws that the heads or a cover name as holding this document."""
    lines = front.lines
    # One page alone shows no head to be a running head, and so has it as its first line.
    tops = [line.text for line in lines[:1] if "\t" in line.text]
    for head in (*(text for text, _ in front.heads.most_common(40)), *tops):
        if statutes := _STATUTES_HEAD.search(head):
            yield clue(ReporterCite(statutes[1], "Stat."), Where.RUNNING_HEAD)
        elif (found := _JOURNAL_HEAD.search(head)) and (name := works.periodical(found["name"].strip())):
            yield clue(ReporterCite(found["volume"], name, found["page"] or ""), Where.RUNNING_HEAD)
    for at, line in enumerate(lines[:40]):
        offered = at > 0 and bool(_OFFERED.fullmatch(lines[at - 1].text))
        if offered or (
            at < 12 and not any(above.prose for above in front.caption[max(0, at - 1) : at]) and at < len(front.caption)
        ):
            wraps = at == 0 and not any(each.prose for each in lines[1:2])
            text = " ".join(each.text for each in lines[at : at + (3 if offered else 2 if wraps else 1)])
            for mention in works.find(text) if re.search(r"\d [A-Z].* \d", text) else ():
                if offered or not _is_mentioned(text, mention.start, first=at == 0):
                    yield from (clue(cite, Where.HEADING, line.sheet) for cite in mention.authority.cites)
                    break


def _is_mentioned(text: str, start: int, *, first: bool) -> bool:
    """Returns whether words stand before a citation on its line. On a document's first line they are its title."""
    return not first and not re.fullmatch(LABEL, text[:start])
