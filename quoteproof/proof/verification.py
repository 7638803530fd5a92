"""Verifies an evidence bundle from its own bytes alone, link by link from the root digest down."""

import hashlib
import lzma
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import IO, TypeVar

import msgspec

from engine.model.results import Results
from engine.model.values import Versioned
from parsers import limits
from parsers.errors import QuoteproofError, UnreadableError
from quoteproof.proof import bundle

_T = TypeVar("_T")
_STEPS = (bundle.MAP, bundle.PROJECT, bundle.BIND, bundle.VALIDATE)
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, ValueError, OverflowError)
"""What `zipfile` raises for one changed byte, depending on where it is."""


class BrokenLinkError(QuoteproofError):
    """A bundle is not as it was made."""

    def __init__(self, link: str, problem: str) -> None:
        super().__init__(f"{link}: {problem}")
        self.link = link


@dataclass(frozen=True, slots=True)
class Verified:
    root: str
    results: Results
    spans: int


class _Linked(msgspec.Struct):
    previous: str


def verify(file: IO[bytes], expected_root: str | None = None) -> Verified:
    """Raises `BrokenLinkError` naming the first link that fails, or `UnreadableError` for what is no bundle."""
    with _open(file) as archive:
        reader = _BundleReader(archive)
        root, steps = _chain(reader, expected_root)
        if (version := _parse(bundle.VALIDATE, steps, Versioned).format) > bundle.BUNDLE_FORMAT:
            raise UnreadableError(f"it is in format {version}, from a later Quoteproof; upgrade to verify it.")
        validation, binding = (
            _parse(bundle.VALIDATE, steps, bundle.Validation),
            _parse(bundle.BIND, steps, bundle.Binding),
        )
        texts = _bound(reader, validation, binding)
        results = _parse(bundle.RESULTS, {bundle.RESULTS: reader.read(bundle.RESULTS)}, Results)
    _same_inputs(validation, results)
    cuts = _parse(bundle.PROJECT, steps, bundle.Projection).spans
    _projected(cuts, texts)
    _mapped(_parse(bundle.MAP, steps, bundle.Mapping).handles, cuts, _claimed(results, validation, texts))
    return Verified(root, results, len(cuts))


def _open(file: IO[bytes]) -> zipfile.ZipFile:
    file.seek(0)
    ours = bundle.VALIDATE.encode() in file.read(100)  # the first member, whose name outlives a lost ending
    try:
        archive = zipfile.ZipFile(file)
    except _DAMAGE as error:
        if ours:
            raise BrokenLinkError("the zip file", "it is damaged or cut short") from error
    else:
        if ours or {bundle.ROOT, *_STEPS} & set(archive.namelist()):
            return archive
    raise UnreadableError("it is not an evidence bundle; give the .zip that `quoteproof evidence` or `sign` wrote.")


class _BundleReader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.names = [entry.filename for entry in archive.infolist() if entry.file_size or entry.filename[-1:] != "/"]
        _distinct("the zip file", self.names)

    @contextmanager
    def open(self, name: str, limit: int) -> Iterator[IO[bytes]]:
        _require(name in self.names, name, "it is missing")
        _require(self.archive.getinfo(name).file_size <= limit, name, "it is larger than it can have been")
        try:
            with self.archive.open(name) as member:
                yield member
        except _DAMAGE as error:
            raise BrokenLinkError(name, "it is damaged and cannot be unzipped") from error

    def read(self, name: str) -> bytes:
        with self.open(name, 4 * limits.TEXT_BYTES) as member:
            return member.read(self.archive.getinfo(name).file_size + 1)

    def check(self, bound: bundle.Member) -> None:
        found, size = hashlib.sha256(), 0
        with self.open(bound.name, limits.FILE_BYTES) as member:
            while block := member.read(limits.MEGABYTE):
                found.update(block)
                size += len(block)
        same = (found.hexdigest(), size) == (bound.sha256, bound.size)
        _require(same, bound.name, f"its bytes are not those that {bundle.BIND} binds")


def _chain(reader: _BundleReader, expected_root: str | None) -> tuple[str, dict[str, bytes]]:
    steps = {name: reader.read(name) for name in _STEPS}
    root = bundle.digest(steps[bundle.MAP])
    agree = reader.read(bundle.ROOT) == bundle.root_line(root)
    _require(agree, bundle.MAP, f"its digest is not the one in {bundle.ROOT}, so one of the two was changed")
    _require(expected_root in (None, root), "the root digest", f"it is {root}, not {expected_root}")
    for later, earlier in pairwise(_STEPS):
        linked = _parse(later, steps, _Linked).previous == bundle.digest(steps[earlier])
        _require(linked, earlier, f"its digest is not the one that {later} records")
    return root, steps


def _bound(reader: _BundleReader, validation: bundle.Validation, binding: bundle.Binding) -> dict[str, bytes]:
    """Checks every member against the binding, and returns each document's text by its id."""
    ids = [each.id for each in validation.inputs]
    _require(ids[:1] == [bundle.BRIEF_ID], bundle.VALIDATE, "it does not begin with the brief")
    _identifiers(bundle.VALIDATE, ids[1:], "source:S")
    validated = [(each.id, each.sha256) for each in validation.inputs]
    same = validated == [(document.id, document.file.sha256) for document in binding.documents]
    _require(same and binding.results.name == bundle.RESULTS, bundle.BIND, "it does not bind what was validated")
    members = [binding.results, binding.readme, *(m for d in binding.documents for m in (d.file, d.text))]
    _distinct(bundle.BIND, (member.name for member in members))
    for member in members:
        reader.check(member)
    for name in sorted(set(reader.names) - {bundle.ROOT, *_STEPS, *(member.name for member in members)}):
        raise BrokenLinkError(name, "it was added: no step binds it")
    return {document.id: reader.read(document.text.name) for document in binding.documents}


def _same_inputs(validation: bundle.Validation, results: Results) -> None:
    checked = [(results.brief, results.brief_sha256), *((source.path, source.sha256) for source in results.sources)]
    same = checked == [(each.name, each.sha256) for each in validation.inputs] and results.engine == validation.engine
    _require(same, bundle.RESULTS, "these are not the results for the validated inputs")


def _projected(cuts: tuple[bundle.Cut, ...], texts: dict[str, bytes]) -> None:
    _identifiers(bundle.PROJECT, [cut.id for cut in cuts], "projection:U")
    for cut in cuts:
        inside = cut.document in texts and 0 <= cut.start <= cut.end <= len(texts[cut.document])
        _require(inside, cut.id, f"it lies outside {cut.document}")
        data = texts[cut.document][cut.start : cut.end]
        _require(bundle.digest(data) == cut.sha256, cut.id, "its bytes do not have the recorded digest")
        _require(_decoded(cut.id, data) == cut.text, cut.id, "its bytes do not read as the recorded text")


def _claimed(results: Results, validation: bundle.Validation, texts: dict[str, bytes]) -> list[bundle.ClaimedSpan]:
    """Returns what the results rest on, in byte spans."""
    decoded = {document: _decoded(document, data) for document, data in texts.items()}
    try:
        claims = list(bundle.claims(results, validation.inputs, decoded[bundle.BRIEF_ID]))
    except LookupError as error:
        raise BrokenLinkError(bundle.RESULTS, "a result rests on something that is not in the bundle") from error
    for claim in claims:
        inside = 0 <= claim.span.start <= claim.span.end <= len(decoded[claim.document])
        _require(inside, bundle.RESULTS, f"the evidence for {claim.quotation} lies outside {claim.document}")
    return [claim._replace(span=bundle.byte_span(decoded[claim.document], claim.span)) for claim in claims]


def _mapped(handles: tuple[bundle.Handle, ...], cuts: tuple[bundle.Cut, ...], claims: list[bundle.ClaimedSpan]) -> None:
    _identifiers(bundle.MAP, [handle.id for handle in handles], "evidence:E")
    by_id = {cut.id: cut for cut in cuts}
    _require(sorted(h.span for h in handles) == sorted(by_id), bundle.MAP, "spans and handles are not one to one")
    _require(len(handles) == len(claims), bundle.MAP, "it does not have a handle for each span in the results")
    for handle, claim in zip(handles, claims, strict=True):
        cut = by_id[handle.span]
        same = (handle.quotation, handle.role, cut.document, (cut.start, cut.end)) == claim
        _require(same, handle.id, f"it is not the span that the result for {claim.quotation} rests on")


def _parse(name: str, members: dict[str, bytes], kind: type[_T]) -> _T:
    try:
        return msgspec.json.decode(members[name], type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BrokenLinkError(name, f"it is not a valid record ({error})") from error


def _decoded(link: str, data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError as error:
        raise BrokenLinkError(link, "its bytes are not UTF-8") from error


def _identifiers(link: str, ids: list[str], prefix: str) -> None:
    _distinct(link, ids)
    for each in ids:
        _require(bool(re.fullmatch(rf"{prefix}[0-9]{{3,}}", each)), link, f"“{each}” is not of the form {prefix}001")


def _distinct(link: str, names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        _require(times == 1, link, f"it has {name} more than once")


def _require(holds: bool, link: str, problem: str) -> None:
    if not holds:
        raise BrokenLinkError(link, problem)
