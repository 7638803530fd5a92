"""Tells a Word file that is a source, such as an opinion or an exhibit, from one that is to be checked."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.model.identity import About, Identity, Kind
from parsers.errors import UnreadableError
from quoteproof import files
from quoteproof.reading import cache

_EVIDENCE = re.compile(
    r"(?i)\b(?:declaration|affidavit|affirmation|deposition|transcript|agreement|contract|lease|report)\b"
)
_PLEADING = re.compile(r"(?i)\b(?:complaint|answer|indictment)\b")
_ARGUMENT = re.compile(r"(?i)\b(?:brief|motion|memorandum|opposition|response|reply|petition|objections?)\b")
_NAMED_AN_EXHIBIT = re.compile(r"(?i:exhibit|exh?\.?)[ _-]*(?:[A-Z]{1,2}|\d{1,4})(?![A-Za-z])")


class WordFile(NamedTuple):
    """This is what a Word file's own words show it to be."""

    source: str = ""
    """What makes it a source, reading on from "It is"; empty for a file that is to be checked."""
    pleading: bool = False
    """It is a source beside a brief, but is itself checked where it stands alone."""
    argues: bool = False
    """It cites cases or asks for relief, as a letter or a form does not."""


def examine(path: Path) -> WordFile:
    """Returns what a Word file is. One that cannot be read is left to be checked, so that its fault is told."""
    try:
        status = files.unlimited(path).stat()
        return _examine(path, status.st_mtime_ns, status.st_size)
    except (OSError, UnreadableError):
        return WordFile()


@lru_cache(maxsize=1 << 10)
def _examine(path: Path, modified: int, size: int) -> WordFile:
    data = files.read(path)
    if known := cache.sources(hashlib.sha256(data).hexdigest()):
        identity, text = known[0].identity, known[0].text
    else:
        from parsers.sources import documents
        from parsers.sources.identity import identify

        rows = documents.word_rows(data)
        identity = identify([row for row in rows if row.note is None], []).identity
        text = "\n".join(row.text for row in rows)
    advocacy = any(clue.about is About.ADVOCACY for clue in identity.clues)
    cites = bool(re.search(r" v\. [^\n]{2,120}?\d+ [A-Z][\w. ]{1,16} \d", text))
    pleading = identity.kind is Kind.RECORD and _kind_of_paper(identity.name) is _PLEADING
    return WordFile(
        "a pleading" if pleading else _as_a_source(identity, path.stem, argues=advocacy or cites),
        pleading,
        advocacy or cites,
    )


def _kind_of_paper(title: str) -> re.Pattern[str] | None:
    """Returns the pattern that fits first. A declaration in support of a motion is evidence, and the reverse is not."""
    found = [each for pattern in (_EVIDENCE, _PLEADING, _ARGUMENT) if (each := pattern.search(title))]
    return min(found, key=lambda each: each.start()).re if found else None


def _as_a_source(identity: Identity, name: str, *, argues: bool) -> str:
    shown = {clue.about for clue in identity.clues}
    # A draft may be headed with the citation of its main case, or of the statute that it is about.
    headed = identity.cites or (identity.captions and (identity.court or identity.dockets))
    if identity.kind is Kind.CASE and shown & {About.AUTHOR, About.SERVICE} and headed:
        return "a court's opinion"
    if identity.kind is Kind.STATUTE and About.ADVOCACY not in shown and (About.SERVICE in shown or not argues):
        return "a statute or rule"
    if identity.kind is Kind.SECONDARY and (identity.cites or About.SERVICE in shown):
        return "a published work"
    if About.EXHIBIT in shown or _NAMED_AN_EXHIBIT.match(name):
        return "an exhibit"
    return "evidence" if identity.kind is Kind.RECORD and _kind_of_paper(identity.name) is _EVIDENCE else ""
