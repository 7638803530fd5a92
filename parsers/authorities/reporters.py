"""Finds reporter citations: `550 U.S. 544`, `2020 WL 5991503`, `2021-Ohio-9876`. The table is reporters-db's."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from engine.model.identity import ReporterCite
from parsers.authorities import tables
from parsers.authorities.patterns import VOLUME_NUMBER
from parsers.authorities.tables import squeezed

_SERIES = r"\d{1,2}(?:d|nd|rd|st|th)(?![a-z])"
_ABBREVIATION = r"[A-Z][A-Za-z'’]*+\.?"
_REPORTER = rf"{_ABBREVIATION}(?: ?(?:{_ABBREVIATION}|{_SERIES}(?:\.(?=,? (?:at )?\d))?|&|\({_SERIES}\))){{0,6}}"
_SPELLED_SERIES = r"(?:,\ (?:Second|Third|Fourth|[234](?:d|th))\ Series)?"
_CITE = re.compile(
    rf"""(?=[\d_T—–-])(?<![\w$§¶.:/-])(?:
        (?P<year>(?:19|20)\d\d)[-–](?P<state>[A-Z][A-Za-z]{{1,5}})[-–](?P<number>\d{{1,6}})
      | (?P<tax>T\.\ ?C\.\ (?:Memo|Summ(?:ary|\.)\ Op(?:inion)?)\.?)\ (?P<tax_year>\d{{4}})[-–](?P<tax_number>\d{{1,4}})
      | (?P<volume>\d{{1,4}}|_{{2,}}|[-–—]+(?=\ ?[A-Z][\w.'’\ ]{{1,14}}[-–—_]{{2}}|\ U\.\ ?S\.\ [-–—_]))
        \ {{0,2}}(?P<reporter>{_REPORTER.replace(" ", "[ ]")}{_SPELLED_SERIES})
        (?:\ \(\d{{1,2}}\ [A-Z][a-z]+\.?\))?
        (?:(?:\ \([A-Z]{{3}}\))?\ ¶\ ?(?P<paragraph>\d{{1,3}},\d{{3}})\b
          | (?P<short>,?\ at\ (?=pp?\.|[\d*_¶]))
          | ,?\ {{0,2}}(?P<page>\d{{1,9}}(?:(?<=\d{{6}})(?:WC)?(?:-U?[A-Z])?|[AM](?=,\ ¶))?
          |_{{2,}}|[-–—]{{2,}}|(?<=S\.\ )[-–—])(?!\w|:\d)
        (?:\ ?[(\[][UA][)\]])?)
    )""",
    re.X,
)
_IRREGULAR = re.compile(
    rf"{VOLUME_NUMBER} (?=(?P<reporter>[A-Za-z(](?:[^\d;“”]|[2-4] ?(?:[dD]|nd|rd|th)"
    r"|\(\d+\)){1,70}?)"
    r"(?P<rest>,? at (?=\d)|,? (?:¶ ?)?(?P<page>\d{1,3},\d{3}(?!\d)|\d+)(?!\w| d\b)))"
)
_PLAINLY_WRITTEN = re.compile(r"(?:[A-Z][A-Za-z'’]*+\.? ?|&| ?[2-6](?:d|th))+")
_THEN_A_YEAR = re.compile(r"[\d, –-]*\([^()]{0,30}\d{4}\)")
_IN_A_SECTION = re.compile(r"(?:§|\b(?i:art\.|article|sec\.|section|rule|ch\.|suite|ste\.|box|room|RCW)) {0,2}$")
_IN_AN_ADDRESS = re.compile(r" (?:Street|St\.|Avenue|Ave\b|Road|Rd\.|Boulevard|Blvd|Terrace|Drive|Highway|Lane|Place)")
_ZIP_CODE = 5
_ORDINALS = {"second": "2d", "third": "3d", "fourth": "4th", "fifth": "5th"}
_SUPREME = frozenset({"U.S.", "S. Ct.", "L. Ed.", "L. Ed. 2d", "U.S.L.W.", "U.S. LEXIS"})
_EARLY_SUPREME = frozenset({"Dall.", "Cranch", "Wheat.", "Pet.", "How.", "Black", "Wall."})


class Found(Struct, frozen=True):
    cite: ReporterCite
    start: int
    end: int
    """After the first page; in a short form, where the pin begins."""
    short: bool
    known: bool
    """The table lists the reporter. If not, this may be a journal, a code, or an invention."""


@cache
def _table(*, by_year: bool) -> dict[str, str]:
    """Returns the table for one kind of volume, since `2005 ND 12` and `55 N.D. 12` differ only in their stops."""
    entries = sorted(tables.reporters(), key=lambda entry: (entry.cite_type == "neutral") == by_year)
    table = tables.by_squeezed((written, meant) for entry in entries for written, meant in entry.variations.items())
    return table | tables.by_squeezed((edition, edition) for entry in entries for edition in entry.editions)


@cache
def _spelled_out() -> dict[str, str]:
    """Returns each edition under its name in full, and, where it has a series, under "Southern 2d" as well."""
    table: dict[str, str] = {}
    for entry in tables.reporters():
        name = squeezed(entry.name).removeprefix("wests").replace("supremecourtreports", "reports")
        for edition in entry.editions:
            series = "".join(re.findall(_SERIES, edition))
            table.setdefault(name + series, edition)
            if series:
                table.setdefault(re.sub("report(?:er|s)$", "", name) + series, edition)
    return table


@lru_cache(maxsize=1 << 12)
def standard(reporter: str, volume: str = "") -> str | None:
    """Returns a reporter's standard abbreviation, however it was spaced, punctuated or spelled out."""
    meant = _table(by_year=False).get(squeezed(reporter))
    if meant is None and reporter.endswith(("2nd", "3rd")):
        meant = _table(by_year=False).get(squeezed(f"{reporter[:-2]}d"))
    if meant is None and re.search(r"Report|Supplement|Appendix|[a-z]{5} (?:[234]|Second|Third|Fourth)", reporter):
        return _spelled_out().get(
            "".join(_ORDINALS.get(word, word) for word in re.findall(r"\w+", reporter.lower()) if word != "series")
        )
    if meant and len(volume) == 4 and meant != "WL" and "LEXIS" not in meant:
        return _table(by_year=True)[squeezed(reporter)]
    return meant


@cache
def years(reporter: str) -> tuple[int, int] | None:
    """Returns the first and last year of a standard abbreviation, over every reporter that has borne it."""
    editions = [entry.editions[reporter] for entry in tables.reporters() if reporter in entry.editions]
    spans = [(int((edition.start or "1750")[:4]), int((edition.end or "9999")[:4])) for edition in editions]
    return (min(first for first, _ in spans), max(last for _, last in spans)) if spans else None


def is_supreme(cite: ReporterCite) -> bool:
    return cite.reporter in _SUPREME or cite.reporter in _EARLY_SUPREME


def is_database(cite: ReporterCite) -> bool:
    """Returns whether it is a research service's own number, whose pages start at *1."""
    return cite.reporter == "WL" or "LEXIS" in cite.reporter


def find(text: str) -> Iterator[Found]:
    """Yields everything that has the shape of a reporter citation, in order."""
    irregular = {found.start: found for match in _IRREGULAR.finditer(text) if (found := _listed(match))}
    regular = {found.start: found for found in _regular(text) if found.known or found.start not in irregular}
    done = 0
    for _, found in sorted((irregular | regular).items()):
        if found.start >= done:
            done = found.end if found.known else done
            yield found


def _listed(match: re.Match[str]) -> Found | None:
    """Reads a spelling that only the table could tell from prose: `Trade Cas. (CCH)`, `Gratt.(Va.)`, `p.2d`."""
    written = match["reporter"]
    plain = _PLAINLY_WRITTEN.fullmatch(written)
    if plain or written == "at" or written.count("(") != written.count(")"):
        return None
    if written.startswith("(") and not re.search(_SERIES, written):  # a court, after a page
        return None
    if written.islower() and not _THEN_A_YEAR.match(match.string, match.end("rest")):
        return None
    reporter = standard(written, match["volume"])
    if reporter is None or _IN_A_SECTION.search(match.string, max(0, match.start() - 10), match.start()):
        return None
    page = match["page"].replace(",", "") if match["page"] else ""
    cite = ReporterCite(match["volume"], reporter, page)
    return Found(cite, match.start(), match.end("rest"), short=not page, known=True)


def _regular(text: str) -> Iterator[Found]:
    offset = 0
    while match := _CITE.search(text, offset):
        found = _found(match)
        if not _is_something_else(match):
            yield found
        # What looked like a page may be the next citation's volume, as in "$570 U.S. Currency, 873 F.2d 1240".
        offset = match.end() if found.known or not match["page"] else match.start("page")


def at(text: str, offset: int) -> Found | None:
    """Returns the reporter citation that begins at an offset, if one does."""
    if match := _CITE.match(text, offset):
        return None if _is_something_else(match) else _found(match)
    match = _IRREGULAR.match(text, offset)
    return _listed(match) if match else None


def _is_something_else(match: re.Match[str]) -> bool:
    """Returns whether the figures and letters are a section's number, as in `§ 12A.10`, or a street address."""
    text, page = match.string, match["page"] or ""
    if not match["volume"]:
        return False
    numbered = " " not in match[0] and (
        len(match["reporter"]) <= 2 or re.match(r"\.\d", text[match.end() : match.end() + 2])
    )
    zip_code = len(page) == _ZIP_CODE and len(match["volume"]) < 4 and page.isdigit() and "Reg" not in match[0]
    before = _IN_A_SECTION.search(text, max(0, match.start() - 10), match.start())
    return bool(numbered or before or _IN_AN_ADDRESS.match(text, match.end()) or (zip_code and "," in match[0]))


def _found(match: re.Match[str]) -> Found:
    if match["year"]:
        cite = ReporterCite(match["year"], match["state"], match["number"])
        return Found(cite, *match.span(), short=False, known=match["state"] == "Ohio" or match["state"][0] == "N")
    if match["tax"]:
        cite = ReporterCite(match["tax_year"], standard(match["tax"]) or match["tax"], match["tax_number"])
        return Found(cite, *match.span(), short=False, known=True)
    written = match["reporter"].strip()
    reporter = standard(written, match["volume"]) or standard(re.sub(rf" ?\({_SERIES}\)", "", written))
    if reporter is None and written.endswith(" LEXIS") and len(match["volume"]) == len("2020"):
        reporter = written  # Lexis has a series for every court and agency, and the table has only some
    if match["paragraph"]:  # an agency's or a looseleaf's decisions are numbered by paragraph
        cite = ReporterCite(match["volume"], reporter or written, match["paragraph"].replace(",", ""))
        return Found(cite, *match.span(), short=False, known=True)
    # Some reporters are named by an ordinary word, as in "2 Day 5".
    plain_word = written.isalpha() and (written.istitle() or len(written) == 1)
    plain_word &= written not in _EARLY_SUPREME and not {written, f"{written}."} & tables.states().keys()
    page = match["page"] if match["page"] and match["page"][0].isdigit() else ""
    cite = ReporterCite(match["volume"] if match["volume"].isdigit() else "___", reporter or written, page)
    return Found(cite, *match.span(), short=bool(match["short"]), known=bool(reporter) and not plain_word)
