"""Copies the fictional sample matter, and knows its files wherever they turn up."""

import hashlib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files as resources
from pathlib import Path

from quoteproof import files

BRIEF = "Opposition.docx"
_EARLIER = frozenset({"a2747e4c26b0d74a6c9138d0633c1e799999c7a541b76bb4113e35938901ef10"})
"""Digests of the files that earlier releases shipped. What was signed on those is still only a sample."""


def write_matter(folder: Path) -> Path:
    """Copies the sample into a folder, and returns its brief. A file that is there already is left as it is."""
    for name, data in _members():
        if not (folder / name).exists():
            files.save(folder / name, data)
    return folder / BRIEF


def is_sample(sha256: str) -> bool:
    """Tells whether a digest is that of the sample's brief or one of its sources."""
    return sha256 in _EARLIER or sha256 in _digests()


@cache
def _digests() -> frozenset[str]:
    return frozenset(hashlib.sha256(data).hexdigest() for _, data in _members())


def _members() -> Iterator[tuple[str, bytes]]:
    sample = resources("quoteproof.data") / "sample"
    yield BRIEF, (sample / BRIEF).read_bytes()
    for source in (sample / "sources").iterdir():
        yield f"sources/{source.name}", source.read_bytes()
