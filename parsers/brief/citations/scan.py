"""Reads whole citations from a paragraph: signal, name, pins, parallel cites, parentheticals and history."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Form, Pin
from engine.model.source import PAGE
from engine.model.values import Span
from parsers.authorities import labels, reporters
from parsers.brief.citations import candidates, names, pins
from parsers.brief.citations.candidates import Candidate

INHERITED = ("",)
"""The paginations of a page pin whose citation does not say what it is a page of, as after Id."""

_SLIP_PIN = re.compile(r"(?:,? slip op\.|\(slip op(?:\.|inion))")
_COURT_YEAR = re.compile(
    r"(?P<court>.*?),? ?(?:[A-Z][a-z]+\.? ?\d{1,2}, ?|\d\d?/\d\d?/)?(?P<year>(?:1[6-9]|20)\d\d)"
    r"(?:, (?:no |pet\.|writ|orig\.|en banc)[\w.'’ ]*)?"  # Texas adds what became of the petition
)
_COURT_ALONE = re.compile(
    r"(?:\d+\w\w? |D\.C\. |Fed\. )Cir\.|(?:[NSEWCM]\. ?)?D\. ?[A-Z][A-Za-z. ]{1,8}|\w+\. (?:Ct\. )?App\."
)
_HISTORY = re.compile(
    r",? (?:aff|rev|vacat|overrul|abrogat|supersed|modif|cert\b|quoted|cited|quoting|citing|as recog|(?:as )?amended"
    r"|lv\b|appeal d|reh|disapprov|(?:report and recommendation |R&R )?adopted|enforc|withdrawn|rearg|mod\b)"
    r"[\w'’., ]{0,60} $"
)
_RUNS_FROM_FIRST = re.compile(r"(?<=\d)[-–]\d{1,4}(?: \(|[,.;])")
"""`277 Ga. 627–629` pins the first page and those after it."""
_PARAGRAPH_PIN = re.compile(r",? (?:at )?¶")
_OPENING = re.compile(r" ?[(\[]")
_BRACKETS = {"(": re.compile(r"[()]"), "[": re.compile(r"[\[\]]")}
_STANDS_ALONE = re.compile(r"[.,;:?!”\"(]\W{0,3}$")
_GOES_ON = re.compile(r",? (?!and |but |or |with |while |so )[a-z]|['’]s")
_ORDINARY = str.maketrans("\u00a0\u202f\u2009\u2002\u2003\u200a\t\n\u2011", "        -")
_LONGEST_INDENT = 12
_LONGEST_PARENTHETICAL = 3000


@dataclass(slots=True)
class Scanned:
    """A citation as written. Offsets are into its paragraph."""

    start: int
    end: int
    form: Form
    stated: Authority
    pins: list[Pin] = field(default_factory=list)
    signal: str = ""
    lead: int = 0
    """Where its signal starts."""
    parentheticals: list[Span] = field(default_factory=list)
    within: "Scanned | None" = None
    textual: bool = False
    """It is part of its sentence's grammar, as in "In Okafor, 902 F.4th at 56, the court held"."""
    tentative: bool = False


def plain(text: str) -> str:
    """The same length, with every kind of space made an ordinary one."""
    return text.translate(_ORDINARY)


def scan(text: str, known: labels.Labels) -> list[Scanned]:
    """The citations in a paragraph whose quotations have been blanked, nested ones included."""
    found: list[Scanned] = []
    pending = candidates.find(text, known)
    for candidate in pending:
        holder = next((c for c in reversed(found[-40:]) if c.start <= candidate.start < c.end), None)
        if holder and not any(start <= candidate.start < end for start, end in holder.parentheticals):
            continue  # a parallel cite, or a docket entry that the holder has taken in
        citation = _whole(text, candidate, pending)
        previous = next((c for c in reversed(found[-40:]) if c.within is holder), None)
        history = (
            previous
            and candidate.start - previous.end < 100
            and _HISTORY.fullmatch(text, previous.end, candidate.start)
        )
        if previous and history and (previous.stated.kind is Kind.CASE or "amended" not in history[0]):
            holder = previous
        if candidate.tentative and (citation.textual or citation.end == citation.start):
            continue
        citation.within = holder
        found.append(citation)
    return found


def _whole(text: str, candidate: Candidate, others: list[Candidate]) -> Scanned:
    signal = names.SIGNAL.search(text, max(0, candidate.start - 24), candidate.start)
    lead = signal.start() if signal else candidate.start
    citation = Scanned(
        candidate.start, candidate.end, candidate.form, candidate.stated, lead=lead, tentative=candidate.tentative
    )
    citation.signal = signal[0].strip(", :").lower() if signal else ""
    _read_pins(text, citation, candidate)
    if candidate.stated.kind is Kind.RECORD:
        _take_in_entry(text, citation, others)
    while _read_parallel(text, citation) or _read_parenthetical(text, citation):
        pass
    if len(citation.stated.cites) > 1 and not citation.stated.cites[0].volume.isdigit():  # — U.S. —, 113 S. Ct. 566
        citation.stated = replace(citation.stated, cites=citation.stated.cites[1:])
    opens = lead < _LONGEST_INDENT and not re.search(r"[^\W\d]", text[:lead])  # after a note's number, perhaps
    alone = signal or candidate.form is Form.ID or opens or _STANDS_ALONE.search(text, max(0, lead - 4), lead)
    opens_sentence = (
        not signal and candidate.form is not Form.ID and not re.search(r"[,;”\"] ?$", text[max(0, lead - 2) : lead])
    )
    citation.textual = not alone or bool((opens_sentence or candidate.tentative) and _GOES_ON.match(text, citation.end))
    return citation


def _read_pins(text: str, citation: Scanned, candidate: Candidate) -> None:
    stated = citation.stated
    if stated.kind is Kind.STATUTE and candidate.bare:
        pin, citation.end = pins.read_sections(text, citation.end)
        if pin:
            citation.pins.append(pin)
        return
    if candidate.slip:
        paginations: tuple[str, ...] = (PAGE,)
    elif stated.cites:
        paginations = (stated.cites[0].pagination,)
    else:
        paginations = labels.paginations(stated.labels) if stated.kind is Kind.RECORD else INHERITED
    if stated.cites and stated.cites[0].page and _RUNS_FROM_FIRST.match(text, citation.end):
        citation.end -= len(stated.cites[0].page)
    _add_pins(text, citation, paginations, bare=candidate.bare)
    if slip := _SLIP_PIN.match(text, citation.end):
        citation.end = slip.end()
        _add_pins(text, citation, (PAGE,), bare=True)


def _add_pins(text: str, citation: Scanned, paginations: tuple[str, ...], *, bare: bool) -> None:
    pin, citation.end = pins.read(text, citation.end, paginations, bare=bare)
    if pin:
        citation.pins.append(pin)
    if _PARAGRAPH_PIN.match(text, citation.end):  # a page and a paragraph both
        pin, citation.end = pins.read(text, citation.end, paginations, bare=False)
        if pin:
            citation.pins.append(pin)


def _take_in_entry(text: str, citation: Scanned, others: list[Candidate]) -> None:
    """`Reyes Decl. ¶ 2, ECF No. 30-2` and `Mot., Ex. B at 3` each name one document."""
    for candidate in others:
        joined = 0 < candidate.start - citation.end <= 2 and text[citation.end : candidate.start] in (", ", " ", " (")
        if (
            joined
            and candidate.stated.kind is Kind.RECORD
            and not (citation.pins and candidate.stated.labels[0].startswith("bates"))
        ):
            keys = candidate.stated.labels
            exhibit = keys[0].startswith("exhibit")  # the exhibit is the document; what it is attached to is not
            name = f"{citation.stated.name} {candidate.stated.name}" if exhibit else citation.stated.name
            citation.stated = replace(
                citation.stated, name=name, labels=keys if exhibit else citation.stated.labels + keys
            )
            wrapped, citation.end = text[candidate.start - 1] == "(", candidate.end
            _add_pins(text, citation, labels.paginations(keys), bare=not citation.pins)
            if wrapped and text[citation.end : citation.end + 1] == ")":
                citation.end += 1
                _add_pins(text, citation, labels.paginations(keys), bare=False)
    # `Tr. of Oral Arg. 7:25, Loper Bright v. Raimondo, 603 U.S. 369 (2024)` cites the transcript, not the case.
    if "title oral argument" in citation.stated.labels:
        case = re.compile(r", [^;]{3,160}?\((?:No\. (?P<docket>[\d–-]+))\)").match(text, citation.end)
        if case:
            citation.end, citation.stated = case.end(), replace(citation.stated, docket=case["docket"])


def _read_parallel(text: str, citation: Scanned) -> bool:
    """The same case in another reporter, after a comma or, in some states, in brackets."""
    at = citation.end + text.startswith(" ,", citation.end)
    opener = text[at : at + 2]
    if opener not in (", ", " [", " (") or (citation.stated.kind is not Kind.CASE and citation.form is not Form.ID):
        return False
    found = reporters.at(text, at + 2)
    if not found or not found.known or any(_same_series(found.cite, cite) for cite in citation.stated.cites):
        return False
    cite = found.cite
    if cite.reporter == "S.C." and any(map(reporters.is_supreme, citation.stated.cites)):  # Georgia's "104 SC 2052"
        cite = replace(cite, reporter="S. Ct.")
    citation.end = found.end
    citation.stated = replace(citation.stated, cites=(*citation.stated.cites, cite))
    _add_pins(text, citation, (cite.pagination,), bare=True)
    if opener != ", ":
        while _read_parallel(text, citation):
            pass
        citation.end += text[citation.end : citation.end + 1] in (")", "]")
    return True


def _same_series(first: ReporterCite, second: ReporterCite) -> bool:
    return first.reporter == second.reporter


def _read_parenthetical(text: str, citation: Scanned) -> bool:
    opening = _OPENING.match(text, citation.end)
    end = _closing(text, opening.end() - 1) if opening else None
    if opening is None or end is None:
        return False
    inside = text[opening.end() : end]
    dated = _COURT_YEAR.fullmatch(inside) if len(inside) < 70 and not inside[:1].islower() else None
    if slip := _SLIP_PIN.match(text, opening.end() - 1):
        citation.end = slip.end()
        _add_pins(text, citation, (PAGE,), bare=True)
    elif dated and not citation.stated.year:
        citation.stated = replace(citation.stated, court=dated["court"], year=dated["year"])
    elif citation.stated.cites and not citation.stated.court and _COURT_ALONE.fullmatch(inside):
        citation.stated = replace(citation.stated, court=inside)
    elif docket := re.fullmatch(candidates.DOCKET, inside):
        citation.stated = replace(citation.stated, docket=docket["docket"])
    else:
        citation.parentheticals.append(Span(opening.end(), end))
    citation.end = end + 1
    return True


def _closing(text: str, opening: int) -> int | None:
    depth = 0
    for mark in _BRACKETS[text[opening]].finditer(text, opening, opening + _LONGEST_PARENTHETICAL):
        depth += 1 if mark[0] == text[opening] else -1
        if depth == 0:
            return mark.start()
    return None
