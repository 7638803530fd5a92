"""Tells from its clues whether a Word file is a source, such as an opinion or an exhibit, or is to be checked."""

import re
from typing import NamedTuple

from engine.model.identity import About, Identity, Kind

_EVIDENCE = re.compile(
    r"(?i)\b(?:declaration|affidavit|affirmation|deposition|transcript|agreement|contract|lease|report)\b"
)
_PLEADING = re.compile(r"(?i)\b(?:complaint|answer|indictment)\b")
_ARGUMENT = re.compile(r"(?i)\b(?:brief|motion|memorandum|opposition|response|reply|petition|objections?)\b")
_CITES_A_CASE = re.compile(r" v\. [^\n]{2,120}?\d+ [A-Z][\w. ]{1,16} \d")


class WordFile(NamedTuple):
    """This is what a Word file's own words show it to be."""

    source: str = ""
    """What makes it a source, reading on from "It is"; empty for a file that is to be checked."""
    pleading: bool = False
    """It is a source beside a brief, but is itself checked where it stands alone."""
    argues: bool = False
    """It cites cases or asks for relief, as a letter or a form does not."""


def read(data: bytes) -> WordFile:
    """Returns what a Word file's words show it to be. Raises `UnreadableError`."""
    from parsers.sources import documents
    from parsers.sources.identity import identify

    rows = documents.word_rows(data)
    identity = identify([row for row in rows if row.note is None], list(dict.fromkeys(r.page for r in rows))).identity
    advocacy = any(clue.about is About.ADVOCACY for clue in identity.clues)
    argues = advocacy or any(_CITES_A_CASE.search(row.text) for row in rows)
    pleading = identity.kind is Kind.RECORD and _kind_of_paper(identity.name) is _PLEADING
    return WordFile("a pleading" if pleading else _as_a_source(identity, argues=argues), pleading, argues)


def _kind_of_paper(title: str) -> re.Pattern[str] | None:
    """Returns the pattern that fits first. A declaration in support of a motion is evidence, and the reverse is not."""
    found = [each for pattern in (_EVIDENCE, _PLEADING, _ARGUMENT) if (each := pattern.search(title))]
    return min(found, key=lambda each: each.start()).re if found else None


def _as_a_source(identity: Identity, *, argues: bool) -> str:
    shown = {clue.about for clue in identity.clues}
    # A draft may be headed with the citation of its main case, or of the statute that it is about.
    headed = identity.cites or (identity.captions and (identity.court or identity.dockets))
    if identity.kind is Kind.CASE and shown & {About.AUTHOR, About.SERVICE} and headed:
        return "a court's opinion"
    if identity.kind is Kind.STATUTE and About.ADVOCACY not in shown and (About.SERVICE in shown or not argues):
        return "a statute or rule"
    if identity.kind is Kind.SECONDARY and (identity.cites or About.SERVICE in shown):
        return "a published work"
    if About.EXHIBIT in shown:
        return "an exhibit"
    return "evidence" if identity.kind is Kind.RECORD and _kind_of_paper(identity.name) is _EVIDENCE else ""
