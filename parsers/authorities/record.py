"""Finds citations of the record and of filed papers, in five shapes whose labels are in forms/record.toml.

The shapes are a docket entry, an exhibit, a stamped or compiled page, a volume's page, and a paper cited by its title.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.cited import Filing
from engine.model.identity import Kind
from engine.model.pack import Authority
from engine.model.source import bates
from parsers.authorities import filings
from parsers.authorities.filings import VOLUME
from parsers.authorities.labels import Labels, any_of, built_in, entry_key, exhibit_key, record_forms, title_key
from parsers.authorities.mention import Mention, Pinning
from parsers.authorities.patterns import Deferred
from parsers.authorities.prose import OPENERS, POSTAL_ADDRESS, arabic, ends_sentence, stands_alone, title_start
from parsers.authorities.sittings import DAY, with_its_day

_ENTRY = Deferred(
    r"\b(?:(?:D(?:ist)?\. ?Ct\.|C\.A\.|R\.|Bankr\.|Adv\.) ?)?"
    r"(?:(?:CM/)?ECF(?: Doc\.?)?|Dkt\.?|DKT\.?|Docket|Doc\b\.?|Document|D\.?E\.?|D\.I\.|NYSCEF(?: Doc\.?)?"
    r"|Filing|DN|I\.? ?R\.?(?= ?(?:No|#|\d+,? at ))|RE(?= )|R\.?(?= ?\d+(?:-\d+)?,? \(?Pa?ge? ?ID))"
    r" ?(?:(?:Entry|Item) )?(?:Nos?\.?|#:?)? ?\[?(?P<entry>\d{1,7}(?:[-–]\d{1,3})?)\b(?:(?<=\d)\](?=,? at))?",
    "ECF",
    "Dkt",
    "DKT",
    "Doc",
    "DE",
    "D.",
    "DN",
    "NYSCEF",
    "Filing",
    "RE ",
    "I.R",
    "I. R",
    "IR",
    "ID",
)
_EXHIBIT = Deferred(
    r"\b(?:(?:Exh?s?\b\.?|Exhibits?|EXHIBIT|Attach\.|Attachment) (?:No\. ?|#)?|(?P<party>[PDGSJ]T?X|SE(?= ))[- ]?)"
    r"(?P<exhibit>(?(party)|(?:[A-Z]{1,2}(?:-?\d{1,3})?(?!\.\w)|))|\d{1,4}(?:-?[A-Z])?)(?<=\w)(?![\w:])",
    "Ex",
    "EX",
    "Attach",
    "PX",
    "DX",
    "GX",
    "SX",
    "JX",
    "TX",
    "SE ",
)
_PAGE_WORD = r"(?:at )?(?:(?i:pp?|pgs?|pages?)\.? ?)?"
_DATED = rf"(?:,? \(?{DAY}\)?)?"
_BATES = re.compile(
    r"(?=[A-Z])\b(?<!\d[-:])(?P<prefix>[A-Z]{2,12}(?:[-_][A-Z]{2,12})?(?=[-_ ]?0\d{3})|(?<=[(;.”] )S?P?A(?=-\d)"
    r"|(?<=[(\[])S?P?A(?=-?\d))[-_ ]?"
)
_PATENT = Deferred(
    r"['’‘](?P<number>\d{3}) [Pp]atent(?=,? (?:at )?(?:\d+:\d|col\.|Fig|Abstract|cl(?:aim|\.) ))", "atent"
)
_VOLUME_ALONE = Deferred(
    rf"(?=[Vv])\b(?:{VOLUME}(?=,? (?:at |(?i:pp?|pgs?|pages?)\b\.? ?)\d|: ?\d)|V\.? ?(?P<short>\d{{1,2}})(?=[-–/:,] ?"
    r"(?:p\. ?)?\d))"
    r"(?:[-–/:] ?)?",
    "V",
    "vol",
)
_MARKED = r",? ?(?:at )?(?:¶|§|paras?\.|(?i:pp?|pgs?|pages?)\.? ?\d|\d+:\d)|,? at (?:\*?\d|[ivx]+\b)"
_UNMARKED = r"(?:(?: |(?<=\.)|(?<=[A-Z]{2})\.)\d{1,4}a?(?:[-–]\d+a?)?| [ivx]{1,5})(?:[.,;)\]]| [(\[]| n\.| &|$)"
_ALIAS = r"(?P<alias>,? [(\[]?[“\"][^”\"]{1,30}[”\"][)\]]?| \((?![IVX]+\))[A-Z][A-Z.]{1,6}\))?"
_ABOUT = (
    r" (?:to|for|on|re|in Supp(?:ort|\.)|in Opp(?:osition|\.|['’]n)|ISO|Supp\.|Summ\."
    r"|Granting|Denying|Sustaining|Overruling|Dismissing)"
    r"(?: (?:of|to|for|and|&|in|[A-Z][\w'’]*\.?(?:['’]s?)?)){0,8}?"
)
_WHOSE = r" (?:of|for|by)(?: (?:the|of|as|and|for|in|et al\.|&|[A-Z][\w'’.-]*,?)){1,16}?"
_NOT_A_PAGE = Deferred(
    r",? ?(?:at )?\d+(?:%|(?:st|n?d|rd|th)\b|,000|\.\d|:\d\d ?[apAP]\.?[mM]| (?:percent|per|[ap]\.m\."
    r"|o['’]clock|dollars|cents|days|"
    r"months|years|hours|times)(?!\w))"
)
_DECEMBER = Deferred(r"Dec\. ?(?:\d{1,2}, )?\d{4}\b")
_QUALIFIER = Deferred(rf"(?:[A-Z][\w'’-]*(?:\.[A-Z])*\.?(?:['’]s?)?|\d(?:st|d|nd|rd|th)|{DAY})$")
_PART_OF_A_PAPER = Deferred(
    r"(?=[SsPp§¶])(?:(?P<section>\b[Ss]ections? )|\b(?:[Pp]aragraphs?|[Pp]ages?) |[§¶]+ ?)\d[\w.()–-]* of "
    r"(?:the |its |his |her |their )?(?P<name>[A-Z][\w'’-]*(?: [A-Z][\w'’-]*){0,4})",
    " of ",
)
_MOST_QUALIFIERS = 4
HYPHENED_LINES = r"(?<=\dT)(?=\d+-\d\d? to -?\d)"
"""New Jersey writes a page and its lines as `1T12-3 to 9`. Only the "to" shows that this is no range of pages."""


class _RecordShapes(NamedTuple):
    compiled: re.Pattern[str]
    paper: re.Pattern[str]


@lru_cache(maxsize=8)
def _patterns(labels: Labels) -> _RecordShapes:
    stamps, titles = any_of(labels.stamps), any_of(labels.titles)
    compiled = (
        r"(?=[A-Z\d])(?:(?<![\w.'’§$/-])|(?<=/\d\d)(?=[A-Z]))"
        rf"(?:(?P<word>(?i:vol(?:ume|\.)?|v) ?)?(?P<before>\d{{1,3}}"
        rf"|[IVX]{{1,5}}(?=[ .,]))(?(word),?)[-. ]?(?!Pa?ge? ?ID))??"
        rf"(?P<version>(?:Supp(?:l|lemental)?\.?|Aug\.) ?)?(?P<stamp>{stamps})(?!(?![IVX]+\b)[A-Za-z]{{2}})"
        rf"(?P<defined>\)(?= at))?{_ALIAS}"
        rf"(?:,? ?\(?(?:(?i:vol(?:ume|\.)?|v\.?) ?(?P<after>\d{{1,3}}|[IVXL]{{1,6}})\b(?: of \d+)?\)?"
        rf"|(?P<roman>[IVX]{{1,5}})\b|(?P<joined>\d{{1,2}})(?=: ?\d|,? (?:at|(?i:pp?|pgs?)\.) ?\d)"
        # Only a volume stands hard against its label and has a number after it: `(T1. 45)`.
        rf"|(?<=[A-Za-z])(?P<fused>\d\d?)\.?(?= (?:at )?\d[\d:, –-]{{0,30}}[.;)\]])))?"
        rf"{_DATED}(?:, (?:infra|supra),)?(?:[-_:.#]| ?#|(?<=[IVX]) [-–](?= \d)|(?=,? ?{_PAGE_WORD}\d)|(?= ¶))"
        rf"(?=,? ?{_PAGE_WORD}(?:[A-Z]-?)?\d| ¶)"
    )
    paper = (
        rf"(?<![\w'’-])(?=[A-Z\d])(?P<title>{titles})(?:-in-[A-Z]\w+)?(?:(?![\w'’])|(?:(?<=\.)|(?<=Tr))(?=\d))"
        rf"(?P<about>{_ABOUT})?(?P<whose>{_WHOSE})??"
        rf"{_ALIAS}(?: \([A-Z][A-Za-z ]{{3,30}}\)(?= at \d))?(?: Tr\.)?"
        rf"(?:,? \(?{VOLUME}\)?|(?:(?<=Tr)|(?<=Tr\.) (?=[IVX]))(?P<fused>\d\d?|[IVX]{{1,5}})[.,]?(?= (?:at )?\d))?"
        rf"{_DATED}(?:(?P<marked>(?={_MARKED}))|(?={_UNMARKED})|(?P<filed>(?=,? [(\[]?(?:ECF|Dkt|Doc\.|R\. ?\d+, Page"
        r"|D\.[EI]\.|Exh?\.)))"
        r"|(?P<in_a_case>(?=, [A-Z][^;(),]{1,60}(?:, \w+\.?)? v\. )))"
    )
    return _RecordShapes(re.compile(compiled), re.compile(paper))


def find(text: str, labels: Labels) -> Iterator[Mention]:
    """Yields the record citations in a text, shape by shape. Of two that overlap, the earlier yielded is the better."""
    for match in _ENTRY.finditer(text):
        entry = match["entry"].replace("–", "-").removesuffix("-0")
        yield Mention(
            *match.span(), authority_of(match[0].replace("[", "").strip("]"), Filing(entry=entry)), Pinning.PAGES
        )
    for match in _EXHIBIT.finditer(text):
        start = _qualified(text, match.start(), names=False)
        filing = replace(filings.qualified((), text[start : match.start()]), exhibit=match["exhibit"].upper())
        yield Mention(start, match.end(), authority_of(text[start : match.end()], filing), Pinning.PAGES)
    patterns = _patterns(labels)
    papers = [paper for match in patterns.paper.finditer(text) if (paper := _paper(text, match, labels))]
    compiled = [page for match in patterns.compiled.finditer(text) if (page := _compiled(text, match, labels))]
    # "Pet. App. 5a" holds "App. 5a", and "Trial Tr. Vol. 2" holds a volume: the longer label is the one meant.
    dated = (with_its_day(text, mention) for mention in (*compiled, *papers))
    yield from sorted(dated, key=lambda mention: mention.start - mention.end)
    for match in _PATENT.finditer(text):
        filing = Filing(("patent",), who=match["number"])
        yield Mention(*match.span(), authority_of(f"’{match['number']} patent", filing), Pinning.PAGES)
    for match in (match for match in _BATES.finditer(text) if not _is_an_address(match)):
        filing = Filing(prefix=_letters(match["prefix"]))
        yield Mention(*match.span(), authority_of(match["prefix"], filing), Pinning.PAGES)
    for match in _VOLUME_ALONE.finditer(text):
        if stands_alone(text, match.start()):
            volume = arabic(match["volume"] or match["short"])
            filing = Filing(("record", "transcript"), volume=volume)
            yield Mention(*match.span(), authority_of(match[0].rstrip("-–/: "), filing), Pinning.PAGES)


def parts_of_papers(text: str, labels: Labels) -> Iterator[Mention]:
    """Yields the papers that a sentence names after their pin: `Section 5.4 of the Operating Agreement`."""
    for match in _PART_OF_A_PAPER.finditer(text):
        whose, _, label = match["name"].rpartition(" ")
        if title := labels.title_of(label):
            paper = authority_of(match["name"], filings.qualified(title.split("|"), whose))
            pinning = Pinning.SECTIONS if match["section"] else Pinning.MARKED
            at = match.end("section") if match["section"] else match.start()
            yield Mention(*match.span(), paper, pinning, pin_at=at, tentative=True)


def describe(heading: str, labels: Labels | None = None) -> Filing | None:
    """Returns the filing that a title or a file's name describes, or None if it describes none."""
    labels = labels or built_in()
    heading = " ".join(heading.replace("_", " ").split())
    cited = [
        mention.authority.filing
        for mention in find(f"({heading} at 1)", labels)
        if mention.start == 1 and mention.end > len(heading) and mention.authority.filing
    ]
    if cited and cited[0].prefix:
        return cited[0]
    filing = filings.titled(heading, labels) or next(iter(cited), None)
    if entry := _ENTRY.search(heading):
        filing = replace(filing or Filing(), entry=entry["entry"].replace("–", "-").removesuffix("-0"))
    if exhibit := _EXHIBIT.match(heading) or _EXHIBIT.match(heading.title()):
        filing = replace(filing or Filing(), exhibit=exhibit["exhibit"].upper())
    return filing


def in_passing(sentence: str, labels: Labels) -> Authority | None:
    """Returns the paper that a sentence speaks of: the last that it names, or else the brief of its party."""
    words = re.findall(r"[A-Za-z]+", sentence)
    papers = [word.title() for word in words if len(word) > 4 and labels.title_of(word.title())]
    sides = [word for word in words if len(word) > 4 and filings.qualified((), word).side]
    parties = [word.title() for word in sorted(sides, key=str.islower)]
    if not papers and not parties:
        return None
    label, whose = (papers or ["Brief"])[-1], f"{parties[0]}’s " if parties else ""
    return authority_of(whose.replace("s’s", "s’") + label, filings.qualified(labels.title_of(label).split("|"), whose))


def authority_of(name: str, filing: Filing) -> Authority:
    """Returns a record document as an authority, with the keys that its parts give."""
    keys = [
        bates(filing.prefix) if filing.prefix else "",
        exhibit_key(filing.exhibit) if filing.exhibit else "",
        title_key("|".join(filing.titles)) if filing.titles else "",
        f"who {who.lower()}" if (who := " ".join([*filing.versions, filing.who]).strip()) and filing.titles else "",
        f"side {filing.side}" if filing.side else "",
        f"volume {filing.volume}" if filing.volume and filing.prefix not in record_forms().paged_throughout else "",
        entry_key(filing.entry) if filing.entry else "",
    ]
    return Authority(Kind.RECORD, " ".join(name.split()), labels=tuple(filter(None, keys)), filing=filing)


def _is_an_address(match: re.Match[str]) -> bool:
    return match.start() > 3 and bool(POSTAL_ADDRESS.match(match.string, match.start() - len("on, ")))


def _letters(prefix: str) -> str:
    return "".join(filter(str.isalpha, prefix)).upper()


def _prefix(stamp: str, labels: Labels) -> str:
    """Returns the letters that a compilation's pages bear. One that is spelled out bears those of its first label."""
    if re.search(r"[a-z]{5}|ID$", stamp):
        title = labels.compilation_of(stamp)
        stamp = next(
            label for label, meant in labels.stamps.items() if meant.partition("|")[0] == title or meant == title
        )
    return _letters(stamp)


def _compiled(text: str, match: re.Match[str], labels: Labels) -> Mention | None:
    stamp, end = match["stamp"], match.end()
    prefix = _prefix(stamp, labels)
    joined = match["joined"]
    if joined and text[match.end("joined")] == ":" and prefix not in record_forms().volume_then_page:
        joined, end = None, match.end("stamp")
    titles = tuple(filter(None, labels.compilation_of(stamp).split("|")))
    start = _qualified(text, match.start(), names=False)
    # A letter may be an initial or a heading's number, and a whole word may be the sentence's own.
    weak = (len(prefix) == 1 and not text[match.start("stamp") - 1].isdigit()) or (stamp.istitle() and stamp.isalpha())
    marked = re.match(r",? at \d", text[end : end + 6]) and stamp in ("R.", "Record")
    if (
        _is_an_address(match)
        or _NOT_A_PAGE.match(text, end)
        or (weak and not marked and not _set_off(text, start, end))
    ):
        return None
    volume = arabic(match["before"] or match["after"] or match["roman"] or match["fused"] or joined or "")
    lead = text[start : match.start()] + (match["version"] or "")
    filing = replace(filings.qualified(titles, lead), prefix=prefix, volume=volume, who="")
    shown = volume if prefix not in record_forms().paged_throughout else ""
    name = f"{text[start : match.start()]}{shown} {match['version'] or ''}{prefix if match['alias'] else stamp}"
    if match["defined"] and (opening := text.rfind(" (", max(0, start - 20), start)) > 0:  # Clerk's Papers (CP) at 4
        start = title_start(text, opening)
    return Mention(start, end, authority_of(name, filing), Pinning.PAGES)


def _set_off(text: str, start: int, end: int) -> bool:
    """Returns whether a label and its page stand apart from any sentence."""
    closed = re.compile(
        r"[^A-Za-z]{0,3}(?:at |pp?\.? ?)?[A-Z]?\d[\d:a, –-]{0,40}"
        r"(?:[.;()\[\]¶]|f?n\.|t \d|lines? \d|[A-Z]{1,4}\.? ?\d|Pa?ge? ?ID|$)"
        f"|{HYPHENED_LINES}"
    )
    follows = text[max(0, start - 3) : start]
    listed = follows.endswith(", ") and follows[:1].isdigit()
    numbered = bool(re.search(r"(?:\b[A-Z]|\bv|No)\. ?$", text[max(0, start - 4) : start]))
    return (stands_alone(text, start) or listed) and start > 0 and not numbered and bool(closed.match(text, end))


def _paper(text: str, match: re.Match[str], labels: Labels) -> Mention | None:
    if _DECEMBER.match(text, match.start()) or _NOT_A_PAGE.match(text, match.end()):
        return None
    start = _qualified(text, match.start(), names=True)
    label = match["title"]
    # "the Motion 3." and "Executive Order 12." are no pages; a whole word needs its pin marked, or to stand apart.
    word = label[-1].islower() and "." not in label and "’" not in label and "'" not in label
    doubtful = match["in_a_case"] is not None or (word and match["marked"] is None and match["filed"] is None)
    if doubtful and not stands_alone(text, start):
        return None
    if label[0].isdigit() and (start == match.start() or text[: match.start()].endswith(("Rule ", "R. "))):
        return None
    titles = labels.title_of(label).split("|")
    if titles == ["report"] and (match["about"] or "").startswith((" on", " to")):
        return None  # a published report
    whose = (match["whose"] or "").partition(" in Supp")[0].partition(" Supporting")[0]
    about = match["about"] or ""
    if about.startswith(" for") and "brief" in titles[0]:
        whose = about.partition(" in Supp")[0].partition(" Supporting")[0] + whose
    filing = filings.qualified(titles, f"{text[start : match.start()]} {whose}")
    filing = replace(filing, volume=arabic(match["volume"] or match["fused"] or ""))
    return Mention(
        start,
        match.end() + (text.startswith(".", match.end()) and match["marked"] is None),  # `BIO.36`
        authority_of(re.split(r",? [(\[]?[“\"]| \([A-Z.]+\)", text[start : match.end()])[0].rstrip(","), filing),
        Pinning.PAGES,
    )


def _qualified(text: str, at: int, *, names: bool) -> int:
    """Returns where a label starts with the words that say whose it is, or which: `Second Am. Compl.`."""
    at -= len("Am.") if text.endswith("Am.", 0, at) else 0
    before = text[max(0, at - 80) : at]
    for token in reversed(before.split(" ")[:-1][-_MOST_QUALIFIERS:]) if before.endswith(" ") else ():
        word = token.lstrip("([")
        known = filings.qualifies(word) and not (word.endswith(".") and len(word) > 6) and word != "State."
        if not _QUALIFIER.match(word) or not (
            known or word == "C.A." or re.fullmatch(DAY, word) or (names and _is_a_name(word))
        ):
            break
        at -= len(word) + 1
        if word != token:
            break
    return at


def _is_a_name(word: str) -> bool:
    """Returns whether a word before a label may be a person's name, and not the last of the sentence before."""
    if re.fullmatch(r"[A-Z]{2}\.", word):
        return False
    return word == "First" or (word.rstrip(".").lower() not in OPENERS and not ends_sentence(word))
