"""Makes an evidence bundle. It holds no date, so the same check always gives the same root digest."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import msgspec
from msgspec.structs import replace

from engine.model.results import Results
from engine.model.values import Value
from parsers.errors import QuoteproofError, UnreadableError
from quoteproof import files
from quoteproof.matter import briefs
from quoteproof.output.check import Check
from quoteproof.proof import bundle
from quoteproof.proof.verification import BrokenLinkError, verify
from quoteproof.reading.shelf import source_bytes
from quoteproof.store import stored

_README = "\n".join(
    [
        "Quoteproof evidence bundle",
        "",
        "files/        the brief and each source that it cites, byte for byte",
        "text/         the text that was extracted from each, in UTF-8",
        "results.json  what the check found, and what people decided",
        "steps/        validate, bind, project, map; each holds the SHA-256 of the one before",
        "root.sha256   the SHA-256 of the last step: the root digest",
        "",
        "To verify it: quoteproof verify BUNDLE.zip --digest ROOT_DIGEST_FROM_THE_CERTIFICATE",
        "",
        "Verifying it does not establish:",
        *(f"- {line}" for line in bundle.NOT_VERIFIED),
        "",
        bundle.NO_CLAIM,
        "",
    ]
)


@dataclass(frozen=True, slots=True)
class Bundle:
    data: bytes
    root: str
    sources: int
    spans: int
    left_out: int
    """Files in the folder that the brief does not cite. They may be privileged, and prove nothing."""


def build(check: Check) -> Bundle:
    """Returns the bundle for a check, already verified. Raises `QuoteproofError` if an input has changed since."""
    results = cited_only(check.results)
    texts = {source.id: source.text for source in check.pack.sources}
    inputs = [bundle.Input(bundle.BRIEF_ID, results.brief, results.brief_sha256)]
    inputs += [bundle.Input(f"source:S{n:03}", s.path, s.sha256) for n, s in enumerate(results.sources, 1)]
    text_of = {each.id: texts[source.id] for each, source in zip(inputs[1:], results.sources, strict=True)}
    text_of[bundle.BRIEF_ID] = bundle.brief_text([paragraph.text for paragraph in check.pack.brief.paragraphs])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        writer = _Writer(archive)
        previous = writer.step(bundle.VALIDATE, bundle.Validation(bundle.BUNDLE_FORMAT, results.engine, tuple(inputs)))
        documents = tuple(writer.document(each, _unchanged(check, each), text_of[each.id]) for each in inputs)
        listed = writer.add(bundle.RESULTS, stored.encode(results)), writer.add(bundle.README, _README.encode())
        previous = writer.step(bundle.BIND, bundle.Binding(previous, documents, *listed))
        claims = list(bundle.claims(results, inputs, text_of[bundle.BRIEF_ID]))
        cuts = tuple(_cut(number, claim, text_of[claim.document]) for number, claim in enumerate(claims, 1))
        previous = writer.step(bundle.PROJECT, bundle.Projection(previous, cuts))
        handles = tuple(
            bundle.Handle(f"evidence:E{number:03}", cut.id, claim.quotation, claim.role)
            for number, (claim, cut) in enumerate(zip(claims, cuts, strict=True), 1)
        )
        root = writer.step(bundle.MAP, bundle.Mapping(previous, handles))
        writer.add(bundle.ROOT, bundle.root_line(root))
    try:
        verify(buffer, root)
    except BrokenLinkError as error:
        raise QuoteproofError(f"The evidence does not hold together ({error}); check the brief again.") from error
    left_out = len(check.results.sources) - len(results.sources)
    return Bundle(buffer.getvalue(), root, len(results.sources), len(cuts), left_out)


def is_bundle(path: Path) -> bool:
    """Says whether a file is a bundle, since a zip of sources must never be written over."""
    try:
        with zipfile.ZipFile(path) as archive:
            return bundle.ROOT in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def cited_only(results: Results) -> Results:
    """Returns the results with just the sources in use, naming no other file and no place where they were written."""
    used = {citation.source for citation in results.citations} | {result.source for result in results.quotations}
    sources = tuple(source for source in results.sources if source.path in used)
    return replace(results, sources=sources, files=(), checked_copy=None)


def _unchanged(check: Check, wanted: bundle.Input) -> bytes:
    with briefs.naming(check.matter.sources / wanted.name):
        if wanted.id == bundle.BRIEF_ID:
            data = files.read(check.matter.brief)
        else:
            data = source_bytes(check.matter.sources, wanted.name)
        if bundle.digest(data) != wanted.sha256:
            raise UnreadableError("it is not the file that was checked; check the brief again.")
    return data


def _cut(number: int, claim: bundle.ClaimedSpan, text: str) -> bundle.Cut:
    start, end = bundle.byte_span(text, claim.span)
    data = text.encode()[start:end]
    return bundle.Cut(f"projection:U{number:03}", claim.document, start, end, bundle.digest(data), data.decode())


class _Writer:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive

    def add(self, name: str, data: bytes) -> bundle.Member:
        entry = zipfile.ZipInfo(name)
        entry.external_attr = 0o644 << 16
        self.archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
        return bundle.Member(name, len(data), bundle.digest(data))

    def step(self, name: str, record: Value) -> str:
        return self.add(name, msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n").sha256

    def document(self, source: bundle.Input, data: bytes, text: str) -> bundle.BundledDocument:
        number, name = source.id.partition(":")[2], PurePosixPath(source.name)
        plain = re.sub(r"[^A-Za-z0-9.]+", "-", name.stem[:60] + name.suffix)  # unzips alike on every system
        return bundle.BundledDocument(
            source.id, self.add(f"files/{number}-{plain}", data), self.add(f"text/{number}.txt", text.encode())
        )
