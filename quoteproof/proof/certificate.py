"""Writes the certificate of a sign-off, as a Word document for the file."""

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from pathlib import Path

import docx
from docx.document import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt, RGBColor

from engine import wording
from engine.model.results import PinResult, Results
from quoteproof.output.check import Check
from quoteproof.output.report import coverage
from quoteproof.output.summary import counted
from quoteproof.proof import readiness
from quoteproof.proof.audits import Audit
from quoteproof.proof.readiness import ReadinessLine, ReadinessSection
from quoteproof.store.signoffs import SignOff

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_SAMPLE = "SAMPLE. This brief and its sources are fictional. This certificate counts toward no real matter."
_LIMITS = (
    "This certificate does not say that the brief is right, or that any source is authentic or supports what it is "
    "cited for. It is not a cryptographic signature: the name is the one that the signer gave."
)


def render(check: Check, signoff: SignOff, audit: Audit) -> bytes:
    """Returns the certificate, which leads with how much of the brief could be checked."""
    results, signed = signoff.results, datetime.fromisoformat(signoff.when)
    document = _blank(signoff.who, signed)
    document.add_heading("Certificate of quotation check", 0)
    if signoff.sample:
        document.add_paragraph().add_run(_SAMPLE).bold = True
    document.add_paragraph(
        _plain(
            f"{signoff.who} signed off the check of {results.brief}, in the matter {check.matter.folder.name}, "
            f"on {signed.day} {signed:%B %Y at %H:%M} "
            f"(UTC{signoff.when[19:]}). It was made by Quoteproof, engine {results.engine}. "
            "The sign-off covers that text only: changing a word voids it."
        )
    )
    _section(document, "What was checked", _checked(results, audit))
    exceptions = readiness.exceptions(check)
    _section(document, "What remains", _remaining(exceptions))
    document.add_heading("What this does not claim", 1)
    document.add_paragraph(f"{wording.DISCLAIMER} {_LIMITS}")
    _section(document, "Against what", _sources(check, results))
    for section in exceptions:
        _section(document, section.title, section.lines)
    digests = [
        ReadinessLine("Root digest of the evidence bundle", signoff.root),
        ReadinessLine("Digest of the signed text", signoff.text_sha256),
        ReadinessLine(
            "To verify the bundle", f'quoteproof verify "{Path(signoff.evidence).name}" --digest ROOT_DIGEST'
        ),
    ]
    _section(document, "Evidence", digests)
    _number_pages(document, f"{check.matter.folder.name}, {results.brief}")
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _checked(results: Results, audit: Audit) -> Iterator[ReadinessLine]:
    headings = Counter(map(wording.heading, results.quotations))
    pins = sum(result.pin is PinResult.CONFIRMED for result in results.quotations)
    yield ReadinessLine(
        f"{coverage(results)} {counted(pins, 'pin')} {'was' if pins == 1 else 'were'} confirmed.",
        "; ".join(f"{number:,} {heading}" for heading, number in headings.most_common()),
    )
    found = Counter(wording.EXISTENCE[each.existence.verdict] for each in results.citations if each.existence)
    looked_up = "; ".join(f"{number:,} {verdict}" for verdict, number in found.most_common())
    yield ReadinessLine(
        f"The form of {counted(len(results.citations), 'citation')}",
        f"Looked up: {looked_up}" if found else "Whether the authorities exist was not looked up.",
    )
    yield _audited(audit)


def _remaining(exceptions: Iterable[ReadinessSection]) -> Iterator[ReadinessLine]:
    """Yields the size of each list that follows, so that the first page hides none of them."""
    for section in exceptions:
        if section.lines and section.countable:
            yield ReadinessLine(f"{section.title}: {len(section.lines):,}, listed below.")


def _audited(audit: Audit) -> ReadinessLine:
    """Returns the audit's line, which counts a wrong confirmation even after its quotation was mended or cut."""
    right = sum(entry.right is True for entry in audit.entries)
    if not (right or audit.wrong):
        return ReadinessLine("Audit: not yet audited")
    compared = f"a person compared {counted(right + audit.wrong, 'confirmation')} with the page, {audit.wrong} wrong"
    cut = audit.wrong - sum(entry.right is False for entry in audit.entries)
    details = (
        "Too many of the sample were wrong, so every confirmation was then compared." if audit.failed else "",
        f"Of the wrong ones, {cut} {'has' if cut == 1 else 'have'} since been changed or taken out." if cut else "",
        f"The audit was not finished: {audit.waiting} more had yet to be compared." if audit.waiting else "",
        "" if audit.failed else f"The sample was drawn from {counted(audit.confirmations, 'confirmation')}.",
    )
    return ReadinessLine(f"Audit{' failed' if audit.failed else ''}: {compared}", " ".join(filter(None, details)))


def _sources(check: Check, results: Results) -> Iterator[ReadinessLine]:
    for source in {source.path: source for source in results.sources}.values():
        authorities = dict.fromkeys(str(each.authority) for each in results.citations if each.source == source.path)
        origin = readiness.origin(check, source)
        fetched = f", fetched from {origin.address} on {origin.fetched[:10]}" if origin else ""
        yield ReadinessLine(f"{'; '.join(authorities)} ({source.path}{fetched})", f"SHA-256 {source.sha256}")


def _section(document: Document, title: str, lines: Iterable[ReadinessLine]) -> None:
    document.add_heading(title, 1)
    for line in list(lines) or [ReadinessLine("None.")]:
        paragraph = document.add_paragraph(_plain(line.text))
        paragraph.paragraph_format.keep_together = True
        if line.detail:
            paragraph.add_run("\n" + _plain(line.detail)).font.size = Pt(9.5)


def _blank(author: str, made: datetime) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.author, properties.title, properties.comments = _plain(author), "Certificate of quotation check", ""
    properties.created = properties.modified = made.astimezone(UTC)
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Inches(1)
    for name, size, before in (("Normal", 11, 0), ("Title", 18, 0), ("Heading 1", 11.5, 10)):
        style = document.styles[name]
        style.element.get_or_add_rPr()._remove_rFonts()  # a theme's font would outrank the name
        style.font.name, style.font.size, style.font.color.rgb = "Times New Roman", Pt(size), RGBColor(0, 0, 0)
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(4), 1
    return document


def _number_pages(document: Document, title: str) -> None:
    paragraph = document.sections[0].footer.paragraphs[0]
    paragraph.text = _plain(f"{title}, page ")
    paragraph._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    document.styles["Footer"].font.size = Pt(9)


def _plain(text: str) -> str:
    return _NOT_XML.sub(" ", text)
