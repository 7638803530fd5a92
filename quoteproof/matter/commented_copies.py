"""Tells the commented copies that we wrote from those that a person has since mended and saved."""

import hashlib
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from quoteproof import files
from quoteproof.matter.paths import OUTPUT
from quoteproof.reading.file_names import BRIEF_SUFFIXES


def ledger(results: Path) -> Path:
    """Returns the file that lists the digests of the copies lately written beside a results.json."""
    return files.home() / "written" / hashlib.sha256(bytes(results)).hexdigest()[:24]


def is_copy(name: str) -> bool:
    """Says whether a file is named as a commented copy of a Word brief, or as one saved from such a copy."""
    return name.lower().endswith(BRIEF_SUFFIXES) and ".checked" in name.lower() and not name.startswith(("~", "."))


def mended(folder: Path, briefs: list[Path]) -> list[Path]:
    """Returns the commented copies in a matter that a person has saved since the brief itself, oldest first."""
    found = []
    for parent in (folder, folder / OUTPUT):
        with suppress(OSError):  # there may be no such folder, or a file may go while we look
            for path in parent.iterdir():
                if is_copy(path.name) and path not in briefs and path.is_file() and not path.is_symlink():
                    status, stems = path.stat(), _stems(path)
                    saved = max((brief.stat().st_mtime_ns for brief in briefs if brief.stem in stems), default=0)
                    if status.st_mtime_ns >= saved and not _is_ours(path, folder, status.st_mtime_ns, status.st_size):
                        found.append((status.st_mtime_ns, path))
    return [path for _, path in sorted(found)]


def _stems(copy: Path) -> set[str]:
    """Returns the names that its brief may have, since a copy is numbered when an earlier one is in the way."""
    stem = re.split(r"(?i)\.checked", copy.name)[0]
    return {stem, *(stem[: found.start()] for found in re.finditer(r" \(\d+\)(?=(?: \(\d+\))*$)", stem))}


@lru_cache(maxsize=1 << 10)
def _is_ours(copy: Path, folder: Path, modified: int, size: int) -> bool:
    """Says whether a copy is exactly as we wrote it. Its results.json knows that too, after a folder has moved."""
    digest = hashlib.sha256(copy.read_bytes()).hexdigest().encode()
    results = [folder / OUTPUT / f"{stem}.results.json" for stem in _stems(copy)]
    return any(record.is_file() and digest in record.read_bytes() for record in [*map(ledger, results), *results])
