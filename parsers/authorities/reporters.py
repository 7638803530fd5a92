"""Reporter citations: `550 U.S. 544`, `2020 WL 5991503`, `2021-Ohio-9876`. The table is reporters-db's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engine.model.identity import ReporterCite
from parsers.authorities import tables

_SERIES = r"\d{1,2}(?:d|nd|rd|st|th)(?![a-z])"
_ABBREVIATION = r"[A-Z][A-Za-z'’]*+\.?"
_REPORTER = rf"{_ABBREVIATION}(?: ?(?:{_ABBREVIATION}|{_SERIES}(?:\.(?=,? (?:at )?\d))?|&|\({_SERIES}\))){{0,6}}"
_CITE = re.compile(
    rf"""(?=[\d_T—–-])(?<![\w$§¶.:/-])(?:
        (?P<year>(?:19|20)\d\d)[-–](?P<state>[A-Z][A-Za-z]{{1,5}})[-–](?P<number>\d{{1,6}})
      | (?P<tax>T\.\ ?C\.\ (?:Memo|Summ(?:ary|\.)\ Op(?:inion)?)\.?)\ (?P<tax_year>\d{{4}})[-–](?P<tax_number>\d{{1,4}})
      | (?P<volume>\d{{1,4}}|_{{2,}}|[-–—]+(?=\ U\.\ ?S\.\ [-–—_]))
        \ ?(?P<reporter>{_REPORTER.replace(" ", "[ ]")})
        (?:\ \(\d{{1,2}}\ [A-Z][a-z]+\.?\))?
        (?:(?P<short>,?\ at\ (?=pp?\.|[\d*_¶]))
          | ,?\ ?(?P<page>\d{{1,9}}(?:-U)?|_{{2,}}|[-–—]{{2,}}|(?<=S\.\ )[-–—])(?![\w:])
        (?:\ ?[(\[][UA][)\]])?)
    )""",
    re.X,
)
_NOT_ALNUM = re.compile(r"[\W_]+")
_SUPREME = frozenset({"U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d", "U.S.L.W.", "U.S. LEXIS"})
_STATES = frozenset({"Alaska", "Idaho", "Iowa", "Ohio", "Utah"})
_EARLY_SUPREME = frozenset({"Dall.", "Cranch", "Wheat.", "Pet.", "How.", "Black", "Wall."})


@dataclass(frozen=True, slots=True)
class Found:
    cite: ReporterCite
    start: int
    end: int
    """After the first page; in a short form, where the pin begins."""
    short: bool
    known: bool
    """The table lists the reporter. If not, this may be a journal, a code, or an invention."""


def squeezed(reporter: str) -> str:
    return _NOT_ALNUM.sub("", reporter).lower()


@cache
def _table(*, by_year: bool) -> dict[str, str]:
    """`2005 ND 12` and `55 N.D. 12` differ only in their stops, so each kind of volume has its own table."""
    entries = sorted(tables.reporters(), key=lambda entry: (entry.cite_type == "neutral") == by_year)
    table = {squeezed(written): meant for entry in entries for written, meant in entry.variations.items()}
    return table | {squeezed(edition): edition for entry in entries for edition in entry.editions}


def standard(reporter: str, volume: str = "") -> str | None:
    """A reporter's standard abbreviation, however it was spaced or punctuated."""
    meant = _table(by_year=False).get(squeezed(reporter))
    if meant and len(volume) == 4 and len(meant) <= 6 and meant != "WL":
        return _table(by_year=True)[squeezed(reporter)]
    return meant


@cache
def years(reporter: str) -> tuple[int, int] | None:
    """The first and last year of a standard abbreviation, over every reporter that has borne it."""
    editions = [entry.editions[reporter] for entry in tables.reporters() if reporter in entry.editions]
    spans = [(int((edition.start or "1750")[:4]), int((edition.end or "9999")[:4])) for edition in editions]
    return (min(first for first, _ in spans), max(last for _, last in spans)) if spans else None


def is_supreme(cite: ReporterCite) -> bool:
    return cite.reporter in _SUPREME or cite.reporter in _EARLY_SUPREME


def is_database(cite: ReporterCite) -> bool:
    """A research service's own number, whose pages start at *1."""
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


def find(text: str) -> Iterator[Found]:
    offset = 0
    while match := _CITE.search(text, offset):
        found = _found(match)
        yield found
        # What looked like a page may be the next citation's volume, as in "$570 U.S. Currency, 873 F.2d 1240".
        offset = match.end() if found.known or not match["page"] else match.start("page")


def at(text: str, offset: int) -> Found | None:
    match = _CITE.match(text, offset)
    return _found(match) if match else None


def _found(match: re.Match[str]) -> Found:
    if match["year"]:
        cite = ReporterCite(match["year"], match["state"], match["number"])
        return Found(cite, *match.span(), short=False, known=match["state"] == "Ohio" or match["state"][0] == "N")
    if match["tax"]:
        cite = ReporterCite(match["tax_year"], standard(match["tax"]) or match["tax"], match["tax_number"])
        return Found(cite, *match.span(), short=False, known=True)
    written = match["reporter"].strip()
    reporter = standard(written, match["volume"]) or standard(re.sub(rf" ?\({_SERIES}\)", "", written))
    # Some reporters are named by an ordinary word, as in "2 Day 5".
    plain_word = written.isalpha() and (written.istitle() or len(written) == 1)
    plain_word &= written not in _EARLY_SUPREME and written not in _STATES
    page = match["page"] if match["page"] and match["page"][0].isdigit() else ""
    cite = ReporterCite(match["volume"] if match["volume"].isdigit() else "___", reporter or written, page)
    return Found(cite, *match.span(), short=bool(match["short"]), known=bool(reporter) and not plain_word)
