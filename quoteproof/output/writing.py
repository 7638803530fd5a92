"""Writes what a check leaves behind: the commented copy, results.json and report.html."""

import errno
import hashlib
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock
from msgspec.structs import replace

from engine.model.results import Results, WrittenFile
from parsers.errors import QuoteproofError
from parsers.formats.word import comments
from quoteproof import files
from quoteproof.matter import briefs, commented_copies
from quoteproof.matter.paths import Matter, StrPath
from quoteproof.store import stored

_TRIES = 20
"""Names to try for the commented copy when Word holds the earlier ones open."""


@dataclass(frozen=True, slots=True)
class Outputs:
    results: Results
    checked_copy: Path | None
    warnings: tuple[str, ...] = ()


def write(matter: Matter, results: Results, copy: bytes | None, report: bytes) -> Outputs:
    """Writes each file whole. Two runs at once take turns."""
    name = hashlib.sha256(bytes(matter.results)).hexdigest()[:24]
    with FileLock(files.home() / "locks" / f"{name}.lock"):
        written = Outputs(results, None) if copy is None else _write_copy(matter, results, copy)
        files.save(matter.results, stored.encode(written.results))
        files.save(matter.report, report)
    return written


def _write_copy(matter: Matter, results: Results, copy: bytes) -> Outputs:
    """Replaces an earlier copy only if it is still exactly as we wrote it."""
    ledger = commented_copies.ledger(matter.results)
    recent = ledger.read_text("ascii", "ignore").split()[-_TRIES:] if ledger.is_file() else []
    digest = hashlib.sha256(copy).hexdigest()
    # Noted before the copy is written, so that a run killed before results.json still knows the copy as ours.
    files.save(ledger, " ".join([*recent, digest]).encode())
    ours = {*recent, digest}
    suffix = matter.brief.suffix.lower()
    warnings: list[str] = []
    refusals = 0
    for number in count(1):
        path = matter.out / f"{matter.stem}{f' ({number})' if number > 1 else ''}.checked{suffix}"
        file = files.unlimited(path)
        try:
            there = hashlib.sha256(file.read_bytes()).hexdigest() if file.exists() else digest
            if path == matter.brief or (there not in ours and there != _last_written(matter)):
                warnings.append(f"{path.name} has been edited, so it was left alone")
                continue
            files.write(path, copy)
        except OSError as error:
            refusals += 1
            if refusals == _TRIES or not file.exists() or error.errno == errno.ENOSPC:
                raise QuoteproofError(files.trouble(error, f"Cannot write {path}", "choose another --out")) from error
            warnings.append(f"{path.name} is open in another program")
        else:
            break
    said = tuple(f"{warning}; the new comments are in {path.name}." for warning in warnings[:1])
    return Outputs(replace(results, checked_copy=WrittenFile(files.legible(path.name), digest)), path, said)


def _last_written(matter: Matter) -> str:
    """Returns the digest of the copy that results.json records, which still holds after a folder has moved."""
    try:
        earlier = stored.load_results(matter.results).checked_copy
    except QuoteproofError:
        return ""
    return earlier.sha256 if earlier else ""


@dataclass(frozen=True, slots=True)
class Cleaned:
    path: Path
    removed: int
    remaining: int
    """Other people's comments, which are never removed."""


def clean(brief: StrPath, out: StrPath | None = None) -> Cleaned:
    """Writes a copy of a Word file without our comments, by default as `x.clean.docx` beside it."""
    path = Path(brief)
    with briefs.naming(path):
        cleaned = comments.clean(files.read(path))
    if out is None:
        return save_cleaned(path, cleaned)
    target = Path(out)
    if target.exists() and target.samefile(path):
        raise QuoteproofError(f"{target.name} is the file being cleaned, which is never written; choose another name.")
    files.save(target, cleaned.data)
    return Cleaned(target, cleaned.removed, cleaned.remaining)


def save_cleaned(beside: Path, cleaned: comments.CleanedFile) -> Cleaned:
    """Writes a clean copy under a name made from `beside`, and replaces no other file."""
    stem = beside.stem.removesuffix(".checked")
    names = (beside.with_name(f"{stem}{f' ({n})' if n > 1 else ''}.clean{beside.suffix}") for n in count(1))
    target = next(name for name in names if not name.exists() or name.read_bytes() == cleaned.data)
    files.save(target, cleaned.data)
    return Cleaned(target, cleaned.removed, cleaned.remaining)
