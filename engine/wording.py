"""Puts verdicts into words, for every surface."""

import re
from collections.abc import Sequence
from functools import lru_cache

from engine.model.existence import ExistenceVerdict
from engine.model.identity import Kind
from engine.model.pack import Authority, Citation, Form, Pin
from engine.model.results import CitationResult, Difference, Finding, PinResult, QuotationResult, Severity, Verdict
from engine.model.review import Decision
from engine.model.source import LINE, PAGE, PARAGRAPH, SECTION, UNSURE, Source, Suspect
from engine.model.support import Assessment
from engine.quotes.locate import Match
from engine.quotes.pins import PinCheck
from engine.text.words import excerpt

VERDICTS = {
    Verdict.CONFIRMED: "QUOTE CONFIRMED",
    Verdict.DIFFERS: "QUOTE DIFFERS",
    Verdict.UNCONFIRMED: "QUOTE UNCONFIRMED",
    Verdict.SOURCE_UNAVAILABLE: "SOURCE UNAVAILABLE",
    Verdict.UNATTRIBUTED: "NO CITATION ATTACHED",
}
NO_QUOTE = "NO QUOTE ATTACHED"
EXISTENCE = {
    ExistenceVerdict.VERIFIED: "VERIFIED",
    ExistenceVerdict.RETRACTED: "RETRACTED",
    ExistenceVerdict.NOT_FOUND: "NOT FOUND",
    ExistenceVerdict.UNCONFIRMED: "UNCONFIRMED",
    ExistenceVerdict.OUTSIDE_COVERAGE: "UNCONFIRMED — OUTSIDE COVERAGE",
    ExistenceVerdict.SOURCE_UNAVAILABLE: "SOURCE UNAVAILABLE",
}
SUPPORT = {
    Assessment.SUPPORTED: "APPEARS SUPPORTED",
    Assessment.UNCLEAR: "SUPPORT UNCLEAR",
    Assessment.UNSUPPORTED: "APPEARS UNSUPPORTED",
    Assessment.NOT_ASSESSED: "SUPPORT NOT ASSESSED",
}
CITATION_FORM = "CITATION FORM"
CHECK_CITATION = "CHECK THE CITATION"
RULE_HEADINGS = {
    "pin-mismatch": "WRONG PIN",
    "pin-impossible": "WRONG PIN",
    "other-source": CHECK_CITATION,
    "omission-changes-sense": "OMISSION MAY CHANGE THE SENSE",
    "bracket-changes-words": "BRACKET CHANGES THE WORDS",
    "not-the-court": "NOT THE COURT'S WORDS",
    "unclosed-quotation": "UNCLOSED QUOTATION MARK",
}
"""What heads a comment in place of QUOTE CONFIRMED, worst first."""
CITATION_HEADINGS = {
    "bad-history": "CHECK THE HISTORY",
    "citator-flag": "CITATOR FLAG",
    "fact-differs": "CHECK THE FACT",
    "fact-elsewhere": "CHECK THE FACT",
    "pin-absent": "NO SUCH PAGE",
    "pin-passage": "CHECK THE PIN",
    "supra-note": "CHECK THE CROSS-REFERENCE",
    "table-missing": "TABLE OF AUTHORITIES",
    "table-uncited": "TABLE OF AUTHORITIES",
    "table-page": "TABLE OF AUTHORITIES",
}
"""What heads a comment on a citation when no other finding on it is worse, worst first."""
_WORST_FIRST = tuple(Severity)
DISCLAIMER = (
    "Quoteproof compares words and pages, and is not legal advice. It reports a citator's flag on a downloaded file, "
    "and bad history that a file in the folder states. It consults no citator, so silence never means that a case is "
    "still good law."
)
MISFILED = "The words are in the scan, but we could not tell its text from its notes there. Look at the page."
SET_ASIDE = "Some of the words stand in a line that we took for a running head or footer. Look at the page."
RUNS_OFF = "Part of this quotation would stand on a page that the file lacks. Add the whole source."
FOR_OTHER_WORDS = "The citation may have been written for other words. If so, give these a citation of their own."
UNOPENED = "This closing quotation mark has no opening mark, so where the quotation begins is a guess. Add the mark."
UNCLOSED = "This quotation mark is never closed, so the words after it were not checked. Close it and check again."

_NEAREST_WORDS = 60
_NOUNS = {PARAGRAPH: "paragraph", LINE: "line", SECTION: "section"}
_PLAIN_PARTY = re.compile(r"(?:the )?(?:united states|state|people|commonwealth|u\.s\.)\b", re.I)


def severity(findings: Sequence[Finding]) -> Severity | None:
    """Returns the worst severity among the findings."""
    return min([finding.severity for finding in findings], key=_WORST_FIRST.index) if findings else None


def is_problem(findings: Sequence[Finding]) -> bool:
    return severity(findings) in (Severity.ERROR, Severity.WARNING)


def heading(result: QuotationResult) -> str:
    """Returns the worst thing about a quotation: a wrong pin or a hidden "not" is never headed QUOTE CONFIRMED."""
    if result.verdict is Verdict.CONFIRMED:
        rules = {finding.rule for finding in result.findings}
        return next((text for rule, text in RULE_HEADINGS.items() if rule in rules), VERDICTS[Verdict.CONFIRMED])
    return VERDICTS[result.verdict]


def citation_heading(citation: CitationResult) -> str:
    """Returns the worst thing about a citation, or that it has no quotation."""
    existence = citation.existence
    looked_up = [f for f in citation.findings if f.rule.startswith("citation-") and f.rule != "citation-remark"]
    if existence and looked_up and severity(looked_up) is severity(citation.findings):
        return f"CITATION {EXISTENCE[existence.verdict]}"
    worst = {finding.rule for finding in citation.findings if finding.severity is severity(citation.findings)}
    if named := next((text for rule, text in CITATION_HEADINGS.items() if rule in worst), None):
        return named
    if is_problem(citation.findings):
        return CHECK_CITATION
    if citation.support and citation.support.advice:
        return SUPPORT[citation.support.assessment]
    return CITATION_FORM if citation.findings else "" if citation.quotations else NO_QUOTE


def decided(decision: Decision) -> str:
    said = f"{decision.action.capitalize()} by {decision.who} on {decision.when[:10]}"
    return " ".join([f"{said}: {decision.reason}" if decision.reason else f"{said}.", *map(decided, decision.notes)])


def details(result: QuotationResult) -> list[str]:
    """Returns what there is to say beyond the heading, a line each."""
    lines = list(dict.fromkeys(filter(None, [result.explanation, *(f.message for f in result.findings)])))
    if result.verdict is Verdict.UNATTRIBUTED:
        return ["No citation belongs to this quotation, so it was not checked.", *lines]
    if near := result.nearest:
        where = pages(near.pages, near.pagination)
        lines.append(
            f"The nearest passage{f', at {where},' if where else ''} is: “{excerpt(near.text, _NEAREST_WORDS)}”"
        )
    if result.verdict not in (Verdict.CONFIRMED, Verdict.DIFFERS):
        return lines
    where = pages(result.pages, result.pagination)
    if result.verdict is Verdict.CONFIRMED and is_problem(result.findings):
        bracketed = any(finding.rule == "bracket-changes-words" for finding in result.findings)
        lines.append(
            f"The {'words outside the brackets' if bracketed else 'quoted words themselves'} match the source."
        )
    if result.pin is PinResult.CONFIRMED and result.verdict is Verdict.DIFFERS and where:
        lines[0] += f" {where[0].upper()}{where[1:]} {'is' if len(result.pages) == 1 else 'are'} right."
    elif result.pin is PinResult.MISSING:
        lines.append(f"No pin is given for these words. They are at {where}." if where else "No pin is given.")
    elif result.pin is PinResult.UNCHECKED:
        reason = f"the file places the words only at or near {where}" if where else "the file does not show those pages"
        lines.append(f"The pin was not checked: {reason}.")
    return lines


def location(result: QuotationResult) -> str:
    sheets = ", ".join(map(str, result.sheets))
    return f"{result.source}, sheet{'s' if len(result.sheets) > 1 else ''} {sheets}" if sheets else result.source or ""


def pages(labels: Sequence[str], pagination: str) -> str:
    """Returns labels in words: `page 57`, `pages 212–213`, `paragraph 3`."""
    if not labels:
        return ""
    noun = _NOUNS.get(pagination, "page")
    if len(labels) == 1:
        return f"one of {noun}s {labels[0]}" if UNSURE in labels[0] else f"{noun} {labels[0]}"
    span = f"{labels[0].split(UNSURE)[0]}–{labels[-1].split(UNSURE)[-1]}"
    numbers = [int(label) for label in labels if label.isdigit()]
    broken = len(numbers) == len(labels) and numbers[-1] - numbers[0] >= len(numbers)
    return f"{noun}s {', '.join(labels) if broken else span}"


def cited_as(citation: Citation) -> str:
    """Returns a short form that names the authority even where the brief says only Id."""
    return _cited_as(citation.text, citation.form, citation.authority, citation.pins[0] if citation.pins else None)


@lru_cache(maxsize=1 << 14)
def _cited_as(text: str, form: Form, authority: Authority | None, pin: Pin | None) -> str:
    if authority is None or (authority.kind is not Kind.CASE and form is not Form.ID):
        return excerpt(text.split(" (")[0], 12)
    if authority.kind is not Kind.CASE:
        return f"{authority.name} {pin.text}" if pin else authority.name
    first, _, second = authority.name.partition(" v. ")
    party = (second if second and _PLAIN_PARTY.match(first) else first).split(",")[0]
    cite = next((c for c in authority.cites if pin and c.pagination in pin.paginations), None)
    if pin and cite:
        where = f"{cite}, at {pin.text}" if cite.dated else f"{cite.pagination} at {pin.text}"
    elif pin and pin.paginations == (PAGE,):
        where = f"slip op. at {pin.text}"
    else:
        where = ", ".join(filter(None, (str(authority.cites[0]) if authority.cites else "", pin.text if pin else "")))
    return ", ".join(filter(None, (party, where)))


def wrong_pin(pin: PinCheck) -> str:
    where = ", ".join(filter(None, (pages(pin.pages, pin.pagination), f"note {pin.note}" if pin.note else "")))
    return f"The words are at {where}, not at {pin.pin.text if pin.pin else 'the pin'}. Correct the pin."


def absent(citation: Citation) -> str:
    if citation.authority is None:
        return f"We could not tell what “{excerpt(citation.text)}” refers to. Cite it in full to have it checked."
    return citation.no_source or f"{citation.authority} is not in the folder, so these words were not checked."


def not_found(source: Source) -> str:
    return f"We could not find this language in {source.path}. Check it against the source."


def not_on_the_page(source: Source) -> str:
    return (
        f"We could not find this language on the cited page, or elsewhere in {source.path}. "
        "That file is only part of the document, so check the rest."
    )


def not_in_the_cited(cited: str) -> str:
    return f"The words are in this source and not in {cited}, which a reader would take for theirs. Cite this one."


def echoes(other: Citation, cited: str) -> str:
    return f"The words are not in {cited}. The brief quotes them elsewhere from {cited_as(other)}."


def begins_later(first: int, pinned: str) -> str:
    return f"What is cited begins at page {first}: it has no page {pinned}."


def ends_earlier(source: Source, last: int, pinned: str, pagination: str) -> str:
    noun = "case" if source.identity.kind is Kind.CASE else "document"
    return f"The {noun} ends at {pages([str(last)], pagination)}: it has no {pages([pinned], pagination)}."


def suspect_words(suspect: Suspect, words: str) -> str:
    return f"The words “{excerpt(words)}” in the source {suspect.reason}, so this was not judged. Look at the page."


def suspect_page(suspect: Suspect) -> str:
    return f"We did not find this language, but some words where it should stand {suspect.reason}. Look at the page."


def found_in(match: Match) -> str:
    source, stretch = match.index.source, match.index.stretch(match.span.start)
    where = next((pages([label], name) for name, label in stretch.labels.items()), "")
    named = f"{source.identity.name} ({source.path})" if source.identity.name else source.path
    return f"The words are in {named}{f', at {where}' if where else ''}."


def doubtful(differences: Sequence[Difference]) -> str:
    read = "; ".join(f"“{excerpt(d.source)}” where the brief has “{excerpt(d.brief)}”" for d in differences[:3])
    return f"The file's text is too doubtful here to judge: it reads {read}. Look at the page.".replace("“”", "nothing")


def unread(source: Source) -> str:
    sheets = ", ".join(map(str, source.unread_sheets[:8])) + (" and more" if len(source.unread_sheets) > 8 else "")
    remedy = ", or get a better copy" if set(source.unread_sheets) - set(source.waiting_sheets) else ""
    return f"The words are not in what could be read of {source.path}. Look at sheet {sheets}{remedy}."


def excerpt_only(source: Source) -> str:
    return f"The words are not in {source.path}, which lacks the cited page. Add that page, or check the pin."


def opinion_absent(source: Source) -> str:
    return f"The words are not in {source.path}, which lacks the separate opinion that is cited. Add that opinion."


def part_only(source: Source) -> str:
    return f"The words are not in {source.path}, which is only part of the document. Add the whole of it."


def perhaps_another(source: Source) -> str:
    return (
        f"The words are not in {source.path}, but little ties that file to this citation, so it may be "
        "another document. Add the cited one, or accept the file in sources.csv."
    )
