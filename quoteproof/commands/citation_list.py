"""Lists a brief's citations and the findings on them, without its sources."""

import hashlib
import json
import re
from collections import Counter
from pathlib import Path

import msgspec

from engine import wording
from engine.model.existence import Existence
from engine.model.identity import Kind
from engine.model.pack import Authority, Brief, Citation, Form, Pack, Paragraph, Pin, Place
from engine.model.results import Severity
from engine.model.values import Value
from engine.text.words import excerpt
from parsers.brief.reader import parse
from parsers.errors import UnreadableError
from parsers.formats.pdf import is_pdf
from parsers.formats.text import decode
from parsers.formats.word import walker
from parsers.formats.word.package import Package
from quoteproof import files, settings
from quoteproof import online as _online
from quoteproof.matter import briefs
from quoteproof.online.options import consented
from quoteproof.pipeline import assess
from quoteproof.progress import Reporter, silent
from quoteproof.reading.file_names import BRIEF_SUFFIXES
from quoteproof.reading.shelf import Shelf

FORMAT = 1
_WORD_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ENTRY = re.compile(r"(?:\.{4}|\. \. \. \.|\t) ?(?:passim|[\d, –-]+)$")


class Listed(Value, frozen=True):
    id: str
    text: str
    place: Place
    form: Form
    authority: Authority | None
    pins: tuple[Pin, ...]
    existence: Existence | None


class ListedFinding(Value, frozen=True):
    rule: str
    severity: Severity
    message: str
    citation: str
    also: tuple[str, ...] = ()
    """The later citations that have the same point."""


class Listing(Value, frozen=True, kw_only=True):
    format: int = FORMAT
    brief: str
    citations: tuple[Listed, ...]
    record_references: tuple[Listed, ...]
    findings: tuple[ListedFinding, ...]
    warnings: tuple[str, ...]
    disclaimer: str = wording.DISCLAIMER

    @property
    def has_errors(self) -> bool:
        return any(finding.severity is Severity.ERROR for finding in self.findings)


def of_file(path: Path) -> Pack:
    with briefs.naming(path):
        data = files.read(path)
    if is_pdf(data) or path.suffix.lower() in BRIEF_SUFFIXES:
        return briefs.read(path)[1]
    return of_bytes(path.name, data, path.parent)


def of_bytes(name: str, data: bytes, folder: Path | None) -> Pack:
    """Reads a Word file or plain text."""
    with briefs.naming(Path(name)):
        if is_pdf(data) or data.startswith(b"{\\rtf"):
            raise UnreadableError("a PDF must be named on the command, and RTF saved as a .docx or as plain text.")
        paragraphs = (
            walker.paragraphs(walker.walk(Package(data))) if data.startswith(_WORD_FILES) else _paragraphs(decode(data))
        )
        return parse(Brief(name, hashlib.sha256(data).hexdigest(), paragraphs), settings.labels(folder))


def _paragraphs(text: str) -> tuple[Paragraph, ...]:
    """A line runs on into the next, as wrapped text does, unless it plainly ends a paragraph or a list's entry."""
    paragraphs, lines = [], []
    every = [line.strip() for line in text.replace("\f", "\n").split("\n")]
    for line, following in zip(every, [*every[1:], ""], strict=True):
        if line:
            lines.append(line)
        if lines and (not line or not following or _ENTRY.search(line[-60:]) or _begins_anew(line, following)):
            paragraphs.append(Paragraph(" ".join(lines)))
            lines = []
    return tuple(paragraphs)


def _begins_anew(line: str, following: str) -> bool:
    """Returns whether a line is a heading, or one citation to a line."""
    ended = line.isupper() or re.search(r"(?:\d{4}[)\]]|\d)\.?$", line[-8:])
    return bool(ended and re.match(r"(?:\d+[.)] |[-•*] )?(?:In re |Ex parte |[A-Z][^;]{0,80}? vs?\.? )", following))


def listed(pack: Pack, folder: Path | None, *, online: bool | None = None, progress: Reporter = silent) -> Listing:
    """Returns the citations and findings. `online` left as None follows the settings."""
    results = assess(pack, folder, Shelf())
    warnings: list[str] = []
    if consented(folder) if online is None else online:
        results = _online.add_existence(None, pack, results, progress, warnings.append)
    order = {citation.id: at for at, citation in enumerate(pack.citations)}

    def entry(citation: Citation) -> Listed:
        existence = results.citations[order[citation.id]].existence
        return Listed(
            citation.id, citation.text, citation.place, citation.form, citation.authority, citation.pins, existence
        )

    return Listing(
        brief=pack.brief.name,
        citations=tuple(entry(c) for c in pack.citations if c.stated.kind is not Kind.RECORD),
        record_references=tuple(entry(c) for c in pack.citations if c.stated.kind is Kind.RECORD),
        findings=tuple(
            ListedFinding(f.rule, f.severity, f.message, c.id, f.also) for c in results.citations for f in c.findings
        ),
        warnings=tuple(warnings),
    )


def as_json(listing: Listing) -> str:
    """Returns the list as JSON in ASCII, so that no console or pipe can damage it."""
    return json.dumps(msgspec.to_builtins(listing), indent=1)


def as_text(listing: Listing) -> str:
    lines = []
    for citation in listing.citations:
        verdict = f"  [{wording.EXISTENCE[citation.existence.verdict]}]" if citation.existence else ""
        lines.append(_printable(excerpt(citation.text, 24)) + verdict)
        own = (finding for finding in listing.findings if finding.citation == citation.id)
        lines += [f"    {finding.severity} ({finding.rule}): {_printable(finding.message)}" for finding in own]
    severities = Counter(finding.severity for finding in listing.findings)
    counts = [(len(listing.citations), "citation"), (len(listing.record_references), "record reference")]
    counts += [(severities[severity], str(severity)) for severity in Severity]
    total = ", ".join(f"{count} {noun}{'s' if count != 1 else ''}" for count, noun in counts)
    return "\n".join([*lines, *([""] if lines else []), f"{total}.", listing.disclaimer])


def _printable(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)
