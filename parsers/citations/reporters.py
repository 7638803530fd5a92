"""Reporter citations: `550 U.S. 544`, `2020 WL 5991503`, `2021-Ohio-9876`. The table is reporters-db's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from engine.source import ReporterCite

_SERIES = r"\d{1,2}(?:d|nd|rd|st|th)(?![a-z])"
_ABBREVIATION = r"[A-Z][A-Za-z'’]*+\.?"
_REPORTER = rf"{_ABBREVIATION}(?: ?(?:{_ABBREVIATION}|{_SERIES}|&|\({_SERIES}\))){{0,6}}"
_CITE = re.compile(
    rf"""(?<![\w$§¶.:/-])(?:
        (?P<year>(?:19|20)\d\d)-(?P<state>[A-Z][A-Za-z]{{1,5}})-(?P<number>\d{{1,6}})
      | (?P<tax>T\.\ ?C\.\ (?:Memo|Summ(?:ary|\.)\ Op(?:inion)?)\.?)\ (?P<tax_year>\d{{4}})[-–](?P<tax_number>\d{{1,4}})
      | (?P<volume>\d{{1,4}}|_{{2,}})\ ?(?P<reporter>{_REPORTER.replace(" ", "[ ]")})
        (?:\ \(\d{{1,2}}\ [A-Z][a-z]+\.?\))?
        (?:(?P<short>,?\ at\ (?=pp?\.|[\d*_¶]))|,?\ ?(?P<page>\d{{1,9}}(?:-U)?|_{{2,}}|[-–—]{{2,}})(?![\w:]))
    )""",
    re.X,
)
_SUPREME = frozenset({"U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d", "U.S.L.W.", "U.S. LEXIS"})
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
    return "".join(filter(str.isalnum, reporter)).lower()


@cache
def _table() -> dict[str, str]:
    from reporters_db import REPORTERS

    entries = [entry for listed in REPORTERS.values() for entry in listed]
    table = {squeezed(written): meant for entry in entries for written, meant in entry["variations"].items()}
    return table | {squeezed(edition): edition for entry in entries for edition in entry["editions"]} | {"wl": "WL"}


def standard(reporter: str) -> str | None:
    """A reporter's standard abbreviation, however it was spaced or punctuated."""
    return _table().get(squeezed(reporter))


def is_supreme(cite: ReporterCite) -> bool:
    return cite.reporter in _SUPREME or cite.reporter in _EARLY_SUPREME


def is_database(cite: ReporterCite) -> bool:
    """A research service's own number, whose pages start at *1."""
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


def find(text: str) -> Iterator[Found]:
    return map(_found, _CITE.finditer(text))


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
    reporter = standard(re.sub(rf" ?\({_SERIES}\)", "", written))
    # Some reporters are named by an ordinary word, as in "2 Day 5".
    plain_word = written.isalpha() and (written.istitle() or len(written) == 1) and written not in _EARLY_SUPREME
    page = match["page"] if match["page"] and match["page"][0].isdigit() else ""
    cite = ReporterCite(match["volume"] if match["volume"].isdigit() else "___", reporter or written, page)
    return Found(cite, *match.span(), short=bool(match["short"]), known=bool(reporter) and not plain_word)
