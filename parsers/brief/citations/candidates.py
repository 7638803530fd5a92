"""Finds the heart of each citation in a paragraph: enough to know its kind, and where its pin would begin."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from engine.model.identity import Kind
from engine.model.pack import Authority, Form
from engine.model.source import bates
from engine.text.case_names import VERSUS, is_caption
from parsers.authorities import reporters
from parsers.authorities.labels import ECF, EXHIBIT, Labels, code_key, entry_key, exhibit_key, title_key, whole_section
from parsers.brief.citations import names
from parsers.brief.citations.pins import SECTION_NUMBER

DOCKET = r"(?:(?:Case|Civ\.|Civil Action|C\.A\.) )?Nos?\. (?P<docket>(?:[A-Z][A-Za-z.]{0,5} ){0,2}[\w:.–-]*\d[\w:–-]*)"
_JUDGE = r"(?: ?\([A-Za-z/-]{1,9}\))*"
_AWAITED = r"(?:[-–—_]+ ?F\.[\w.'’ ]{1,10} ?[-–—_]+, )"
_BETWEEN = tuple(
    re.compile(pattern + "$")
    for pattern in (
        r" \((?P<court>[^()]{0,30}?) ?(?P<year>\d{4})\) ",  # California
        rf",? {DOCKET}{_JUDGE},? {_AWAITED}?",
        rf", (?:(?P<bare>(?:\d:)?\d\d-[A-Za-z]{{2,3}}-[\w-]+){_JUDGE}, |{_AWAITED}|supra, )",
        # Louisiana has put the docket number, court and date here since 1994.
        r", (?P<docket>\d{2,4}-\d+)(?:, pp?\. [\d–-]+)? "
        r"\((?P<court>La\.[^()]*?) \d\d?/\d\d?/(?P<year>\d\d|\d{4})\)[,;] ",
        r" (?P<bracket>\()",
    )
)
"""What may stand between a case's name and its volume."""
_SLIP = re.compile(
    rf"(?:{DOCKET}(?: ?\([A-Za-z/-]{{1,9}}\))*(?:, slip op\.|(?= \([A-Z][^()]*\d{{4}}\)|, at \*?\d))|\b[Ss]lip op\.)"
)
_ID = re.compile(
    r"\b(?:[Ii]bid\b\.?|[Ii]d\.|I[Dd]\.?(?=,? at \*?\d| ¶| §)|id(?=,? at \*?\d| ¶| §)|(?<=[.”] )Id(?=[;)]|$))"
)
_NOUN_ID = re.compile(r"\b(?:user|photo|customer|employee|tax|valid|an|his|her|their|the) $")
_BARE_PAGE = re.compile(r",? \d{1,4}(?:[-–]\d{1,4})?(?:[.;)]| \(|$)")
_SUPRA = re.compile(r",? supra\b(?:,? (?:note|n\.) ?\d+)?")
_NAMED_PIN = re.compile(r"(?<=[a-z]),?(?= at \*?\d+[-–\d]*(?:[.;)]| \(| n\.))")
_CODE_WORD = r"(?:[A-Z][A-Za-z'’]{0,12}\.|Code|Laws?|CPLR|FAR|DFARS|USC|CFR|RCW|ORS|OCGA|ILCS|IRC|&)"
_STATUTE = re.compile(
    rf"\b(?P<code>(?:\d{{1,3}} )?(?:(?:Ohio|Iowa|Utah|Idaho|Alaska|Penal|Labor) )?(?:{_CODE_WORD} ?){{1,7}}?),? ?"
    rf"(?=§§? ?(?P<section>{SECTION_NUMBER}))"
)
_UNSIGNED = re.compile(
    r"\b(?P<code>\d{1,2} (?:U\. ?S\. ?C\.(?: ?[AS]\.)?|C\. ?F\. ?R\.|USC|CFR)|FAR|DFARS|CPLR|RCW|ORS"
    r"|OCGA|\d{1,3} ILCS|I\.?R\.?C\.?|(?:Temp\. )?Treas\. Reg\.|Cal\. Rules of Court, rule|\d{1,2} NYCRR"
    r"|Fed\. ?R(?:\.|ules?) ?(?:(?:Civ|Crim|App|Bankr)\. ?P(?:roc)?\.|Evid\.))"
    rf" (?=(?P<section>{SECTION_NUMBER}))"
)
_TAKES_A_SIGN = re.compile(r"U\. ?S|USC|C\. ?F|CFR|Reg|^I")
_BARE_SECTION = re.compile(rf"(?=§§? ?(?P<section>{SECTION_NUMBER}))")
_OTHER = re.compile(
    r"""\b(?=[A-Z\dapsih])(?:
        (?:U\.\ ?S\.|[A-Z][a-z]*\.)\ Const\.,?\ (?:[Aa]rt|[Aa]mend|[Aa]mdt|pmbl)\.\ ?[\dIVXL]*(?:,\ (?:§|cl\.)\ ?\d+)*
      | Art\.\ [IVX]+,\ §\ ?\d+(?:,\ cl\.\ \d+)?
      | (?:[Aa]nte|[Pp]ost|[Ss]upra|[Ii]nfra),?\ (?=at\ \d)
      | (?:Reply\ )?Brief\ (?:for|of|in)\ (?:[A-Z][\w.'’]*\ |(?:as|of|the|and|et\ al\.|for)\ ){1,12}(?=\d)
      | (?:H\.\ ?R\.|S\.)\ ?(?:Conf\.\ )?(?:Rep|Doc)\.(?:\ No\.\ [\d–-]+(?:,\ pt\.\ \d)?)?
      | Pub(?:\.\ ?L\.|lic\ Law)\ (?:No\.\ )?[\d–-]+
      | (?:The\ )?Federalist,?\ No\.\ \d+
      | \d{1,2}\ C\.?\ ?F\.?\ ?R\.?,?\ (?:[Pp]t\.|[Pp]art)\ \d+
      | Exec(?:\.|utive)\ Order\ (?:No\.\ )?\d[\d,]*\d
      | Restatement\ (?:\(\w+\)\ )?of\ (?:[A-Z][a-z]+\ ){1,4}(?=§)
      | https?://[^\s)]*[^\s).,;])""",
    re.X,
)
_IDENTIFIER = re.compile(
    r"""\b(?:(?:Rev(?:\.|enue)\ (?:Rul(?:\.|ing)|Proc(?:\.|edure))|(?:I\.?R\.?S\.?\ )?(?:Notice|Announcement))
            \ (?:\d\d){1,2}[-–]\d{1,3}\b(?:,\ \d{4}[-–]\d{1,2}\ (?:C\.B|I\.R\.B)\.\ \d+)?
        | (?:Priv(?:\.|ate)\ (?:Ltr\.|Letter)\ Rul(?:\.|ing)|P\.?L\.?R\.?|Tech\.\ Adv\.\ Mem\.|T\.?A\.?M\.?)
            \ \d[\d–-]{5,}
        | B-\d{6}(?:\.\d+)?(?:[,;]\ B-\d{6}(?:\.\d+)?)*(?:\ et\ al\.)?
            (?:,\ [A-Z][a-z]+\.?\ \d{1,2},\ \d{4})?(?:,\ [\d-]{4}\ CPD\ ¶\ ?\d+)?
        | NCT\ ?\d{8}\b | (?:PMID|PubMed\ ID):?\ ?\d{1,9}\b | https?://pubmed\.ncbi\.nlm\.nih\.gov/\d{1,9}/?
        | (?:https?://(?:dx\.)?doi\.org/|(?i:doi):?\ ?)?10\.\d{4,9}/(?:[^\s,()\[\]”"]|\([^\s()]*\))+(?<![.;:]))""",
    re.X,
)
_QUANTITY = re.compile(r" at \d+(?:%| (?:percent|per|[ap]\.m\.|o['’]clock|dollars|cents|days|months|years)(?!\w))")
_PARTY = re.compile(r"\b(?:Pls?|Defs?|Pet|Resp)\.['’]")
_BLANKED_ALIAS = re.compile(r" \([“\"][^()]*\)$")
_DATE = re.compile(r"Dec\. (?:\d{1,2}, )?\d{4}\b")
_DATED_WORK = re.compile(r"\d[\])]? \((?:[^()]{0,40}(?:eds?\.|Supp\.) )?(?:1[6-9]|20)\d\d\)")
_QUALIFIER = r"(?:(?:[A-Z][\w'’-]*(?:\.(?:['’]s?)?)?|\d(?:st|d|nd|rd|th)) )"
_NO_PERIODICAL = re.compile(r"(?:(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*|[AP]\. ?M)\.?$")
_ABOUT = r" (?:to|for|in Supp\.|in Opp(?:\.|['’]n))(?: (?:of|to|for|[A-Z][\w'’]*\.?)){0,5}?"


@dataclass(frozen=True, slots=True)
class Candidate:
    start: int
    end: int
    form: Form
    stated: Authority
    bare: bool = False
    """A page may follow with no "at"."""
    slip: bool = False
    tentative: bool = False
    """It is a citation only if it stands as one: a lone `§ 12`, or `Harlow at 211`."""


def find(text: str, labels: Labels) -> list[Candidate]:
    """In order. Where two overlap, the kind that is listed first here wins."""
    taken = bytearray(len(text) + 1)
    found = []
    for candidate in (
        *_identified(text),
        *_leaning(text),
        *_statutes(text),
        *_cases(text, known=True),
        *_record(text, labels),
        *_slip_opinions(text),
        *_cases(text, known=False),
        *_others(text),
    ):
        end = max(candidate.end, candidate.start + 1)
        if not any(taken[candidate.start : end]):
            taken[candidate.start : end] = b"\1" * (end - candidate.start)
            found.append(candidate)
    return sorted(found, key=lambda candidate: candidate.start)


def _named(text: str, end: int, *, caption: bool) -> tuple[int, str]:
    """The name before an offset and where it starts, or the offset itself."""
    last = len(text[max(0, end - 4) : end].rstrip(", ")) + max(0, end - 4)
    if last == end or ("," not in text[last:end] and not caption and text[last - 1 : last] == "."):
        return end, ""
    start = names.before(text, last, caption=caption)
    return (start, _BLANKED_ALIAS.sub("", text[start:last])) if start < last else (end, "")


def _identified(text: str) -> Iterator[Candidate]:
    """Rulings, decisions, articles and trials that have a number of their own."""
    for match in _IDENTIFIER.finditer(text):
        yield Candidate(*match.span(), Form.FULL, Authority(Kind.OTHER, match[0]), bare="B. " in match[0])


def _leaning(text: str) -> Iterator[Candidate]:
    for match in _ID.finditer(text):
        if not _NOUN_ID.search(text, max(0, match.start() - 10), match.start()):
            yield Candidate(
                *match.span(), Form.ID, Authority(Kind.OTHER), bare=bool(_BARE_PAGE.match(text, match.end()))
            )
    for match in _SUPRA.finditer(text) if "supra" in text else ():
        following = reporters.at(text, match.end() + 2)
        start, name = _named(text, match.start() + 1, caption=True)
        if name and not (following and following.known):
            kind = Kind.OTHER if match[0][-1].isdigit() else Kind.CASE
            yield Candidate(start, match.end(), Form.SUPRA, Authority(kind, name))


def _statutes(text: str) -> Iterator[Candidate]:
    for pattern in (_STATUTE, _UNSIGNED) if "§" in text else (_UNSIGNED,):
        for match in pattern.finditer(text):
            code, start = match["code"].strip(), match.start()
            if lead := re.match(r"(?:(?:Cf\.|Id\.|Ibid\.|E\.g\.|Court\.|Act\.) )+", code + " "):
                code, start = code[lead.end() :], start + lead.end()
            if len(re.findall(r"\.|Code|Law|[A-Z]{3}", code)) > 1 or re.search(r"Code|Rules|[A-Z]{3}", code):
                section = whole_section(match["section"])
                name = f"{code} {'§ ' if pattern is _STATUTE or bool(_TAKES_A_SIGN.search(code)) else ''}{section}"
                stated = Authority(Kind.STATUTE, name, labels=(code_key(code, section),))
                yield Candidate(start, match.end(), Form.FULL, stated, bare=pattern is _UNSIGNED)


def _cases(text: str, *, known: bool) -> Iterator[Candidate]:
    for found in reporters.find(text):
        if found.known != known:
            continue
        start, stated = _leading_up(text, found)
        if known or VERSUS.search(stated.name):
            yield Candidate(start, found.end, Form.SHORT if found.short else Form.FULL, stated, bare=True)
        elif _is_periodical(found.cite.reporter) and not re.match(r" [a-z]", text[found.end : found.end + 2]):
            yield Candidate(found.start, found.end, Form.FULL, Authority(Kind.OTHER, str(found.cite)), bare=True)


def _leading_up(text: str, found: reporters.Found) -> tuple[int, Authority]:
    """Where a case's citation starts, and what it says before the volume."""
    floor = max(0, found.start - 100)
    between = next(filter(None, (pattern.search(text, floor, found.start) for pattern in _BETWEEN)), None)
    said = between.groupdict("") if between else {}
    start, name = _named(text, between.start() + 1 if between else found.start, caption=True)
    if not name or ("bracket" in said and not (is_caption(name) and found.known)):
        start, name = found.start, ""
    year = said.get("year", "")
    year = f"{20 if year < '93' else 19}{year}" if len(year) == 2 else year
    docket = said.get("docket") or said.get("bare", "")
    return start, Authority(Kind.CASE, name, (found.cite,), docket, said.get("court", ""), year)


def _is_periodical(title: str) -> bool:
    return title == "Stat." or ("." in title.rstrip(".") and not _NO_PERIODICAL.match(title))


def _slip_opinions(text: str) -> Iterator[Candidate]:
    for match in _SLIP.finditer(text):
        start, name = _named(text, match.start(), caption=True)
        docket = match["docket"] or ""
        if name or "slip" in match[0].lower():
            form = Form.FULL if docket else Form.SHORT if name else Form.ID
            yield Candidate(start, match.end(), form, Authority(Kind.CASE, name, docket=docket), slip=True)


@lru_cache(maxsize=8)
def _record_pattern(titles: str, stamps: str) -> re.Pattern[str]:
    pinned = r"(?=,? ?(?:at )?(?:¶|§|pp?\. ?\d|\d+:\d)|,? at \d| \d{1,4}(?:[-–]\d+)?(?:[.,;)]| \(| n\.))"
    return re.compile(
        rf"\b(?:{ECF}|{EXHIBIT}"
        rf"|(?:\d{{1,2}}[- ]?)?(?P<stamp>{stamps})[-_ ]?(?=(?:at )?(?:pp?\. )?\d|¶)"
        rf"|(?P<prefix>[A-Z]{{2,12}}(?=[-_ ]?0\d{{3}})|(?<=[(;.”] )S?P?A(?=-\d)|(?<=\()S?P?A(?=-?\d))[-_ ]?"
        rf"|(?P<title>{titles})(?!\w)(?P<about>{_ABOUT})?"
        rf"(?P<of>(?: of(?: [A-Z][\w'’.-]*){{1,4}}?)?(?: Tr\.)?(?:,? [Vv]ol\. \w+)?)"
        rf"(?:{pinned}|(?=,? \(?(?:ECF|Dkt|Doc\.|Exh?\.))))"
    )


def _record(text: str, labels: Labels) -> Iterator[Candidate]:
    for match in _record_pattern(labels.title_pattern, labels.stamp_pattern).finditer(text):
        start, name = match.start(), match[0].strip("-_ ")
        keys: tuple[str, ...]
        if match["entry"]:
            keys = (entry_key(match["entry"]),)
        elif match["exhibit"]:
            keys = (exhibit_key(match["exhibit"]),)
        elif prefix := match["stamp"] or match["prefix"]:
            compilation = labels.compilation_of(prefix)
            name, keys = prefix, (bates(prefix), *([title_key(compilation)] if compilation else []))
        elif _DATE.match(text, start) or _QUANTITY.match(text, match.end()):
            continue
        else:
            start = _qualified(text, start)
            name = text[start : match.end()]
            who = f"{text[start : match.start()]} {re.sub(r' of| Tr[.]|,? [Vv]ol.*', '', match['of'])}".strip()
            # "Pl.’s" says whose paper it is in a way that its title seldom repeats.
            who = re.sub(r"\b\w+\.?['’]s?(?!\w) ?", "", who).strip() if _PARTY.search(who) else who
            keys = (title_key(labels.title_of(match["title"])), *([f"who {who.lower()}"] if who else []))
        yield Candidate(start, match.end(), Form.FULL, Authority(Kind.RECORD, name, labels=keys), bare=True)


def _qualified(text: str, at: int) -> int:
    """Takes in the words that say whose document it is, or which: `Reyes Decl.`, `Second Am. Compl.`."""
    floor = max(0, at - 60)
    for word in reversed(re.findall(rf"{_QUALIFIER}(?={_QUALIFIER}*$)", text[floor:at])[-3:]):
        stem = word.strip(". ")
        ends_sentence = word.endswith(". ") and len(stem) > 1 and stem not in ("Am", "Pl", "Def", "Supp", "Suppl")
        if ends_sentence or names.SIGNAL.search(word) or stem in ("In", "The", "And", "But"):
            break
        at -= len(word)
    return at


def _others(text: str) -> Iterator[Candidate]:
    for match in _OTHER.finditer(text):
        name = match[0].strip(", ")
        yield Candidate(*match.span(), Form.FULL, Authority(Kind.OTHER, name), bare=True)
    for match in _BARE_SECTION.finditer(text):
        section = whole_section(match["section"])
        stated = Authority(Kind.STATUTE, f"§ {section}", labels=(code_key("", section),))
        if text[match.start() - 1 : match.start()] != "§":
            yield Candidate(match.start(), match.start(), Form.SHORT, stated, tentative=True)
    for match in _NAMED_PIN.finditer(text):
        start = names.before(text, match.start(), caption=False)
        if start < match.start():
            stated = Authority(Kind.CASE, text[start : match.start()])
            yield Candidate(start, match.start(), Form.SHORT, stated, tentative=True)
    for match in _DATED_WORK.finditer(text):
        # A book or report: it matters only in that a quotation or an Id. after it is not the last case's.
        floor = max(0, match.start() - 160)
        title = re.search(
            r"(?:\b(?:[A-Z\d§][^\s;()”\"]*|of|the|and|in|on|an?|to|for|&) ){0,20}\S*$", text[floor : match.start() + 1]
        )
        start = floor + title.start() if title else match.start()
        yield Candidate(start, match.end(), Form.FULL, Authority(Kind.OTHER, text[start : match.end()]))
