"""Reads pins: pages, ranges, lists, notes, paragraphs, transcript lines and sections."""

import re

from engine.model.pack import Pin
from engine.model.source import LINE, PARAGRAPH, SECTION
from parsers.authorities import reporters

_TO = r"(?:\s?[-‐‑–—]{1,2}\s?|\s(?:to|through)\s)"
_AND = r"(?:,? (?:and|&) |, ?)"
_NOTES = (
    rf"(?:,? ?(?:and |& )?(?:nn?\.|fns?\.|notes? |n (?=\d)) ?(?P<note>\d{{1,3}})(?:{_TO}(?P<last_note>\d{{1,3}}))?)"
)
_PAGES = re.compile(
    rf"(?:\*{{0,4}}(?P<first>\d{{1,9}})a?(?:{_TO}\*{{0,4}}(?P<last>\d{{1,9}})a?)?(?![\w:%])|_{{2,}}(?:{_TO}_{{2,}})?"
    # Georgia names the opinion's division between the page and the note.
    rf"|[-–—]+(?=, \d| \())(?:(?: \(\w{{1,3}}\))*{_NOTES})?"
)
_BARE_NOTE = re.compile(_NOTES)
_LINES = re.compile(
    rf"(?P<page>\d{{1,5}})(?::|, (?:ll?\.|lines?) )(?P<line>\d{{1,2}})"
    rf"(?:{_TO}(?:(?P<last_page>\d{{1,5}}):)?(?P<last_line>\d{{1,2}}))?(?!\d)"
)
_PARAGRAPHS = re.compile(rf"(?P<first>\d{{1,5}})(?:\([a-z]\))?(?:{_TO}¶? ?(?P<last>\d{{1,5}}))?(?![\w:]){_NOTES}?")
# A Treasury regulation may have brackets within its number, as in 1.401(k)-1(a).
SECTION_NUMBER = (
    r"(?:\d+\.\d+[A-Z]?(?:\(\w{1,3}\))+[-–]\d+T?|\d[\dA-Za-z]*(?:[.:/–-]\d[\dA-Za-z]*)*)(?:\([\dA-Za-z]{1,4}\))*"
)
_SECTIONS = re.compile(
    rf"(?P<section>{SECTION_NUMBER})(?:,? subds?\.)?"
    r"(?P<subdivision>(?: ?[(\[](?:\d{1,2}|[A-Za-z]|[ivx]{2,4})[)\]])*)(?:[-–]\((?P<last>\w{1,4})\))?"
)
_OPENER = re.compile(
    r"(?: ?,)? {0,2}(?P<at>at )?(?:(?P<paragraph>¶ ?¶?|paras?\.|P(?=\d)) ?|(?P<section>§§?) ?|(?P<page>pp?\. ?))?"
)
_MORE = re.compile(rf"{_AND}(?:[¶§] ?)?")
_MORE_LINES = re.compile(rf"{_AND}|; ")
_AS_PARENTHESES = str.maketrans("[]", "()", " ")
_CUMULATIVE = re.compile(r"\d{4}[-–]\d{1,2} (?:C\.B|I\.R\.B)\.")
_ENDS = re.compile(r"[.,;:)\]]|\s*(?:[(\[—]|$)| (?:and|&) ")


def read(text: str, at: int, paginations: tuple[str, ...], *, bare: bool) -> tuple[Pin | None, int]:
    """The pin at an offset, and where it ends. `bare` allows a page with no "at" before it.

    A pin left blank, as in `at ___`, is passed over and gives None.
    """
    opener = _OPENER.match(text, at)
    start = opener.end() if opener else at
    if opener and opener["paragraph"]:
        return _list(text, start, _PARAGRAPHS, (PARAGRAPH,), shown_from=opener.start("paragraph")) or (None, at)
    if opener and opener["section"]:
        return _list(text, start, _SECTIONS, (SECTION,), shown_from=opener.start("section")) or (None, at)
    introduced = bool(opener and (opener["at"] or opener["page"]))
    if found := _list(text, start, _LINES, (LINE,), shown_from=start):
        return found
    if (introduced or bare) and (found := _list(text, start, _PAGES, paginations, shown_from=start)):
        return found
    if note := _BARE_NOTE.match(text, start if introduced else at):
        return Pin(note[0].strip(", "), paginations, (), _notes(note)), note.end()
    return None, at


def read_sections(text: str, at: int) -> tuple[Pin | None, int]:
    """Sections with no sign before them, as in `FAR 15.305(a)`."""
    return _list(text, at, _SECTIONS, (SECTION,), shown_from=at) or (None, at)


def _list(
    text: str, at: int, item: re.Pattern[str], paginations: tuple[str, ...], *, shown_from: int
) -> tuple[Pin | None, int] | None:
    found: list[re.Match[str]] = []
    while (match := item.match(text, at)) and not _begins_citation(text, at):
        if found and not _ENDS.match(text, match.end()) and not text.startswith(" et seq", match.end()):
            break
        found.append(match)
        more = (_MORE_LINES if item is _LINES else _MORE).match(text, match.end())
        if not more:
            break
        at = more.end()
    if not found:
        return None
    ranges = tuple(pair for match in found if (pair := _range(match)))
    notes = tuple(note for match in found for note in _notes(match))
    end = found[-1].end()
    return (Pin(text[shown_from:end], paginations, ranges, notes) if ranges else None), end


def _begins_citation(text: str, at: int) -> bool:
    found = reporters.at(text, at)
    return bool(found and (found.known or "." in found.cite.reporter)) or bool(_CUMULATIVE.match(text, at))


def _range(match: re.Match[str]) -> tuple[str, str] | None:
    if match.re is _SECTIONS:
        section = match["section"].replace("–", "-") + match["subdivision"].translate(_AS_PARENTHESES)
        return section, f"{section.rpartition('(')[0]}({match['last']})" if match[
            "last"
        ] and "(" in section else section
    if match.re is _LINES:
        first = f"{int(match['page'])}:{int(match['line'])}"
        last_page = _written_out(match["page"], match["last_page"])
        return first, f"{last_page}:{int(match['last_line'])}" if match["last_line"] else first
    return (str(int(match["first"])), _written_out(match["first"], match["last"])) if match["first"] else None


def _written_out(first: str, last: str | None) -> str:
    """`684–85` ends at 685."""
    if last and len(last) < len(first):
        last = first[: -len(last)] + last
    return str(max(int(first), int(last or first)))


def _notes(match: re.Match[str]) -> tuple[str, ...]:
    groups = match.groupdict()
    if not groups.get("note"):
        return ()
    last = _written_out(groups["note"], groups["last_note"])
    return tuple(str(number) for number in range(int(groups["note"]), int(last) + 1))
