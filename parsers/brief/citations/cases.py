"""Finds cases: a reporter citation or a docket number, with the name and whatever else leads up to it."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Form
from engine.text.case_names import VERSUS, is_caption
from parsers.authorities import reporters
from parsers.authorities.labels import Labels
from parsers.authorities.mention import Mention, Pinning
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import MONTH
from parsers.brief.citations import names

_NUMBERED = (
    r"(?:(?:Case|Cause|Civ(?:il|\.)(?: A(?:ction|\.))?|Crim(?:inal|\.)(?: A(?:ction|\.))?|C\. ?A\.|Index|Docket|Appeal"
    r"|Adv\.(?: Proc?\.)?|Bankr\.|Misc\.|MDL|Record) )?(?:Nos?|NO)\.? ?"
)
DOCKET = (
    rf"{_NUMBERED}(?P<docket>(?:[A-Z][A-Za-z.]{{0,5}} ){{0,2}}[\w:./–-]*\d[\w:/–-]*"
    r"(?:,\d{3}\b(?:-\d\d\b)?)?(?: (?:Civ|Cr|CV|CR|C|CVS|[EMW](?:DA|AP)|C\.D)\.? \d+)?)"
)
_JUDGE = (
    r"(?:, \d\d CVS \d+|[ -][A-Z][A-Z/-]{0,11}\b| ?\([A-Za-z/-]{1,9}\)|(?:,| &| and) [A-Z]{0,3}\d[\w:]*[-–][\w:–-]+)*"
)
_AWAITED = r"(?:(?:[-–—_]+|\d+) ?[A-Z][\w.'’ ]{1,14}? ?[-–—_]+(?:, [-–—_]+)?, )"
_OHIO_COURT = r"(?:, (?P<court>\d\d?\w\w? Dist\.)(?: [A-Z][a-z]+){0,2}|, [A-Z][a-z]+ App\.)?"
_LOUISIANA = (
    r", (?:No\. )?(?P<docket>\d{2,4}(?:-[A-Z]{1,3})?[-–,]\d+(?:-[A-Z]{1,3})?)(?:,? (?:at )?pp?\. ?[\d–-]+)?,? "
    r"\((?P<court>La\.[^()]*?),? ?\d\d?/\d\d?/(?P<year>\d\d|\d{4})\)"
)
_CALIFORNIA = rf" \((?P<court>[^()]{{0,30}}?),? ?{MONTH} \d\d?, (?P<year>\d{{4}}), (?:No\. )?(?P<docket>[A-Z]\d{{6}})\)"
_BETWEEN = (
    Deferred(rf"{_CALIFORNIA} $", ") "),
    # California, and Ohio and Montana in their older styles, put the date before the volume.
    Deferred(
        rf",? \((?P<court>[^()]{{0,40}}?),? ?(?:{MONTH} \d\d?, )?\b(?P<year>\d{{4}})\),? (?:[^()]{{0,20}}{DOCKET}, )?$",
        ") ",
        "), ",
    ),
    Deferred(rf"{_OHIO_COURT},? \(?{DOCKET}{_JUDGE}\)?,? {_AWAITED}?$", "No", "NO"),
    Deferred(rf"{_LOUISIANA}[,;]? {_AWAITED}?$", "(La."),
    Deferred(
        r", (?:(?P<bare>(?:[A-Z]{1,4}[ -]?)?\d[\d:]*[- ]?(?:[A-Za-z]{1,3}\.?[- ]?|-)\d[\w-]*)"
        rf"{_JUDGE}, |{_AWAITED}|supra,? |noted at )$"
    ),
    Deferred(r" (?P<bracket>\()$"),
)
"""These may stand between a case's name and its volume."""
_SLIP = Deferred(
    rf"(?=,| ?[A-Z])(?:{_OHIO_COURT},? |, \(|\b(?=[A-Z])){DOCKET}{_JUDGE}"
    r"(?:(?:, \d{3} T\.C\.)?,? [Ss]lip [Oo]p\."
    r"|(?=,? ?\([^()]*\d{4}[^()]{0,30}\)|, at \*?\d)|(?P<alone>\b))"
    r"|\b[Ss]lip [Oo]p(?:\.|inion(?=,? at \d))",
    "No",
    "NO",
    "lip ",
)
_MICHIGAN = (
    rf", unpublished [a-z ]{{0,20}}(?:opinion|order) of the (?P<court>[A-Za-z ]{{5,40}}), "
    rf"(?:issued|entered) {MONTH} \d\d?, "
    r"(?P<year>\d{4}) \(Docket Nos?\. (?P<docket>\d+)[^()]{0,30}\)"
)
_DATED_DOCKETS = (Deferred(_LOUISIANA, "(La."), Deferred(_CALIFORNIA, "nonpub"), Deferred(_MICHIGAN, "(Docket No"))
_NO_YEAR = Deferred(
    r"(?<!\d )\b(?:WL|(?P<new_york>N\.?Y\.? Slip Op\.?)) (?P<number>\d{4,9})\b(?(new_york)(?: ?[(\[]U[)\]])?)",
    "WL ",
    "Slip Op",
)
_LONGEST_BETWEEN = 130
_FIRST_DATED_IN_LOUISIANA = "93"


def reported(text: str, cites: Iterable[reporters.Found], labels: Labels) -> Iterator[Mention]:
    """Yields citations to the reporters that the table lists. `cites` is what `reporters.find` finds in the text."""
    for found in cites:
        if found.known:
            mention = _mention(text, found)
            written = re.sub(r"^[\d ]+|,? (?:at )?[\d ]*$", "", text[found.start : found.end])
            # `3 R.R. 41` and `2 App. 7` are the record, unless a case's name says otherwise.
            if is_caption(mention.authority.name) or not _could_be_the_record(written, mention, labels):
                yield mention
                # In case its name has run into another citation.
                yield replace(mention, start=found.start, authority=Authority(Kind.CASE, cites=(found.cite,)))
    for match in _NO_YEAR.finditer(text):
        cite = ReporterCite("", "NY Slip Op" if match["new_york"] else "WL", match["number"])
        start, stated = _leading_up(text, match.start(), cite)
        yield Mention(start, match.end(), stated, Pinning.PAGES, partial=True)


def in_unlisted_reporters(text: str, cites: Iterable[reporters.Found]) -> Iterator[Mention]:
    """Yields what has a case's name and the shape of a reporter citation, though no table lists the reporter."""
    unlisted = [found for found in cites if not found.known]
    for found in unlisted if unlisted and (VERSUS.search(text) or "In re" in text) else ():
        if is_caption((mention := _mention(text, found)).authority.name):
            yield mention


def unreported(text: str, _: Labels) -> Iterator[Mention]:
    """Yields cases that are cited by docket number, and pages of slip opinions."""
    for match in _SLIP.finditer(text):
        start, name = names.ending_at(text, match.start() + match[0].startswith((",", " ")))
        docket = match["docket"] or ""
        if match["alone"] is not None and not (
            is_caption(name) and text[match.start() - 2 : match.start() + 1].count(",")
        ):
            continue
        if name or "slip" in match[0].lower():
            form = Form.FULL if docket else Form.SHORT if name else Form.ID
            stated = Authority(Kind.CASE, name, docket=docket, court=match["court"] or "")
            yield Mention(start, match.end(), stated, Pinning.SLIP, form)
    for match in (match for pattern in _DATED_DOCKETS for match in pattern.finditer(text)):
        start, name = names.ending_at(text, match.start() + 1)
        if name:
            stated = Authority(Kind.CASE, name, (), match["docket"], match["court"], _year(match["year"]))
            yield Mention(start, match.end(), stated, Pinning.SLIP)


def _could_be_the_record(written: str, mention: Mention, labels: Labels) -> bool:
    named_short = mention.form is Form.SHORT and bool(mention.authority.name) and len(written) < 3
    return bool(labels.compilation_of(written)) and not named_short


def _mention(text: str, found: reporters.Found) -> Mention:
    start, stated = _leading_up(text, found.start, found.cite)
    return Mention(start, found.end, stated, Pinning.PAGES, Form.SHORT if found.short else Form.FULL)


def _leading_up(text: str, at: int, cite: ReporterCite) -> tuple[int, Authority]:
    """Returns where a case's citation starts, and what it says before the volume."""
    floor = max(0, at - _LONGEST_BETWEEN)
    plain = text[max(0, at - 3) : at - 2].isalpha() and not any(map(str.isdigit, text[max(0, at - 22) : at]))
    patterns = () if plain and text.endswith(", ", 0, at) and not text.endswith("supra, ", 0, at) else _BETWEEN
    between = next(filter(None, (pattern.search(text, floor, at) for pattern in patterns)), None)
    said = between.groupdict("") if between else {}
    start, name = names.ending_at(text, between.start() + 1 if between else at)
    # Only a whole name may be parted from its volume by a bracket or a date; any other word is the sentence's.
    parted = "bracket" in said or ("bare" not in said and said.get("year") and between and between[0].endswith(", "))
    if not name or (parted and not is_caption(name) and not said.get("docket")):
        numbered = between is not None and said.get("docket") and between[0].startswith(", ")
        start = between.start() + 2 if between and numbered else at
        return start, Authority(Kind.CASE, "", (cite,), said.get("docket", ""))
    docket = said.get("docket") or said.get("bare", "")
    return start, Authority(Kind.CASE, name, (cite,), docket, said.get("court", ""), _year(said.get("year", "")))


def _year(written: str) -> str:
    return f"{20 if written < _FIRST_DATED_IN_LOUISIANA else 19}{written}" if len(written) == 2 else written
