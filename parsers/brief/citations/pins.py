"""Reads pins: pages, ranges, lists, notes, paragraphs, transcript lines and sections."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from engine.model.identity import Kind
from engine.model.pack import Pin
from engine.model.source import LINE, PAGE, PARAGRAPH, SECTION
from parsers.authorities import reporters
from parsers.authorities.mention import Mention
from parsers.authorities.provisions import SECTION_NUMBER
from parsers.authorities.record import HYPHENED_LINES

_TO = r"(?:\s?[-‐‑–—]{1,2}\s?|\s(?:to|through)\s)"
_AND = r"(?:,? (?:and|&) |, ?)"
_NOTES = (
    rf"(?:,? ?(?:and |& )?(?:nn?\.|fns?\.|notes? |n (?=\d)) ?(?P<note>\d{{1,3}})(?:{_TO}(?P<last_note>\d{{1,3}}))?)"
)
_PAGE = r"\d{1,3},\d{3}(?![\d,])(?<!\d{3},\d{3})|\d{1,9}"
_ROMAN = r"(?!v\.? )(?:x{0,3}(?:ix|iv|vi{0,3}|i{1,3})|x{1,3})"
_PAGES = re.compile(
    rf"(?:(?:\*{{1,4}} ?|[A-Z]-?)?(?P<first>{_PAGE})(?P<a>a)?(?:{_TO}(?:\*{{1,4}}|[A-Z]-?)?(?P<last>{_PAGE})"
    r"(?P<last_a>a)?)?(?![\w%]|:\d)"
    rf"|(?P<roman>{_ROMAN})(?:{_TO}(?P<last_roman>{_ROMAN}))?(?![\w'’]|\.\w)|_{{2,}}(?:{_TO}_{{2,}})?"
    # Georgia names the opinion's division between the page and the note.
    rf"|[-–—]+(?=, \d| \())(?:(?: \(\w{{1,3}}\))*{_NOTES})?"
)
_BARE_NOTE = re.compile(_NOTES)
_LINES = re.compile(
    rf"(?P<hyphened>{HYPHENED_LINES})?"
    r"(?P<page>\d{1,5})(?(hyphened)-|(?:: ?|,? (?i:ll?\.|lns?\.|lines?) ?))(?P<line>\d{1,2})"
    rf"(?:{_TO}(?:(?P<last_page>\d{{1,5}})(?(hyphened)-|:)|(?(hyphened)-?))(?P<last_line>\d{{1,2}}))?(?!\d)"
)
_PARAGRAPHS = re.compile(rf"(?P<first>\d{{1,5}})(?:\([a-z]\))?(?:{_TO}¶? ?(?P<last>\d{{1,5}}))?(?!\w|:\d){_NOTES}?")
_SECTIONS = re.compile(
    rf"(?P<section>{SECTION_NUMBER})(?:,? (?:subds?\.|subdivisions?)(?: (?P<numbered>\d{{1,2}}[a-z]?)\b)?)?"
    r"(?P<subdivision>(?: ?[(\[](?:\d{1,2}(?:-[a-z])?|[A-Za-z]|[ivx]{2,4})[)\]])*)(?:[-–]\((?P<last>\w{1,4})\))?"
)
_OPENER = re.compile(
    r"(?: ?,)? {0,2}(?P<at>at(?: |(?=\*)))?(?:(?P<paragraph>¶ ?¶?|paras?\.|paragraphs?|P(?=\d)) ?|(?P<section>§ ?§?) ?|"
    r"(?P<page>(?i:pp?|pgs?|pages?)(?:\. ?| (?=\d))))?"
)
_MORE = re.compile(rf"{_AND}(?:[¶§] ?)?")
_MORE_LINES = re.compile(rf"{_AND}|; ")
_AS_PARENTHESES = str.maketrans("[]", "()", " ")
_CUMULATIVE = re.compile(r"\d{4}[-–]\d{1,2} (?:C\.B|I\.R\.B)\.")
_DOCKET = re.compile(r"\d\d[-–]\d{4}\b")
"""No range of a case's pages runs from two digits to four, as the docket number `98-3443` does."""
_ENDS = re.compile(r"[.,;:)\]]|\s*(?:[(\[—]|$)| (?:and|&) ")


def read(
    text: str, at: int, paginations: tuple[str, ...], others: Mapping[int, Mention], *, bare: bool
) -> tuple[Pin | None, int]:
    """Returns the pin at an offset, and where it ends. `bare` allows a page with no "at" before it.

    A pin left blank, as in `at ___`, is passed over and gives None. No pin runs into one of the `others`.
    """
    opener = _OPENER.match(text, at)
    start = opener.end() if opener else at
    if opener and opener["paragraph"]:
        return _list(text, start, _PARAGRAPHS, (PARAGRAPH,), others, shown_from=opener.start("paragraph")) or (None, at)
    if opener and opener["section"]:
        return _list(text, start, _SECTIONS, (SECTION,), others, shown_from=opener.start("section")) or (None, at)
    introduced = bool(opener and (opener["at"] or opener["page"]))
    if found := _list(text, start, _LINES, (LINE,), others, shown_from=start):
        return found
    if (introduced or bare) and (found := _list(text, start, _PAGES, paginations, others, shown_from=start)):
        return found
    if note := _BARE_NOTE.match(text, start if introduced else at):
        return Pin(note[0].strip(", "), paginations, (), _notes(note)), note.end()
    return None, at


def read_sections(text: str, at: int, others: Mapping[int, Mention]) -> tuple[Pin | None, int]:
    """Returns the sections at an offset, which may have no sign before them, as in `FAR 15.305(a)`."""
    start = at + len(text[at : at + 5]) - len(text[at : at + 5].lstrip("§ "))
    return _list(text, start, _SECTIONS, (SECTION,), others, shown_from=at) or (None, at)


def to_the_note(pin: Pin) -> Pin:
    """Returns a section's pin as one to the note that follows that section."""
    return replace(pin, text=f"{pin.text} note", ranges=tuple((f"{a} note", f"{b} note") for a, b in pin.ranges))


def _list(
    text: str,
    at: int,
    item: re.Pattern[str],
    paginations: tuple[str, ...],
    others: Mapping[int, Mention],
    *,
    shown_from: int,
) -> tuple[Pin | None, int] | None:
    found: list[re.Match[str]] = []
    while (match := item.match(text, at)) and ((item is _SECTIONS and not found) or not _begins_citation(text, at)):
        if (found or text[at].isupper()) and at in others and others[at].authority.kind is not Kind.OTHER:
            break
        if item is _PAGES and text[at].isalpha() and not _allows_letters(text, at, paginations):
            break
        if item is _PAGES and PAGE not in paginations and _DOCKET.match(text, at):
            break
        if found and not _ENDS.match(text, match.end()) and not text.startswith(" et seq", match.end()):
            break
        found.append(match)
        more = (_MORE_LINES if item is _LINES else _MORE).match(text, match.end())
        if not more:
            break
        at = more.end()
    if not found:
        return None
    more_notes = [match for at, match in enumerate(found) if at and _is_another_note(found[0], match)]
    ranges = tuple(pair for match in found if match not in more_notes and (pair := _range(match)))
    notes = tuple(note for match in found for note in ((match["first"],) if match in more_notes else _notes(match)))
    end = found[-1].end()
    return (Pin(text[shown_from:end], paginations, ranges, notes) if ranges else None), end


def _is_another_note(first: re.Match[str], later: re.Match[str]) -> bool:
    """Returns whether a number after a note, as in `130 n.4, 6`, is too low to be a later page."""
    if first.re is not _PAGES or not (first["note"] and first["first"] and later[0].isdigit()):
        return False
    return int(later[0]) < int(first["first"].replace(",", ""))


def _allows_letters(text: str, at: int, paginations: tuple[str, ...]) -> bool:
    """Returns whether a page may be Roman or have a letter before it, as the record's may."""
    return PAGE in paginations or (text[at].islower() and text.endswith("at ", 0, at))


def _begins_citation(text: str, at: int) -> bool:
    found = reporters.at(text, at)
    return bool(found and (found.known or "." in found.cite.reporter)) or bool(_CUMULATIVE.match(text, at))


def _range(match: re.Match[str]) -> tuple[str, str] | None:
    if match.re is _SECTIONS:
        numbered = f"({match['numbered']})" if match["numbered"] else ""
        section = match["section"].replace("–", "-") + numbered + match["subdivision"].translate(_AS_PARENTHESES)
        return section, f"{section.rpartition('(')[0]}({match['last']})" if match[
            "last"
        ] and "(" in section else section
    if match.re is _LINES:
        first = f"{int(match['page'])}:{int(match['line'])}"
        last_page = _written_out(match["page"], match["last_page"])
        return first, f"{last_page}:{int(match['last_line'])}" if match["last_line"] else first
    parts = match.groupdict("")
    if parts.get("roman"):
        return parts["roman"], parts["last_roman"] or parts["roman"]
    first, last = parts["first"].replace(",", ""), parts["last"].replace(",", "")
    letter = parts.get("a") or parts.get("last_a", "")
    return (f"{int(first)}{letter}", _written_out(first, last) + letter) if first else None


def _written_out(first: str, last: str | None) -> str:
    """Returns the last page of a range in full: `684–85` ends at 685."""
    if last and len(last) < len(first):
        last = first[: -len(last)] + last
    return str(max(int(first), int(last or first)))


def _notes(match: re.Match[str]) -> tuple[str, ...]:
    groups = match.groupdict()
    if not groups.get("note"):
        return ()
    last = _written_out(groups["note"], groups["last_note"])
    return tuple(str(number) for number in range(int(groups["note"]), int(last) + 1))
