"""Says what a Word file in a matter is, and remembers the answer so that a re-check opens none again."""

import hashlib
import re
from functools import lru_cache
from pathlib import Path

from parsers.errors import UnreadableError
from parsers.sources.clues.word_files import WordFile, read
from quoteproof import files
from quoteproof.reading import cache

_NAMED_AN_EXHIBIT = re.compile(r"(?i:exhibit|exh?\.?)[ _-]*(?:[A-Z]{1,2}|\d{1,4})(?![A-Za-z])")


def examine(path: Path) -> WordFile:
    """Returns what a Word file is. One that cannot be read is left to be checked, so that its fault is told."""
    try:
        status = files.unlimited(path).stat()
        return _examine(path, status.st_mtime_ns, status.st_size)
    except (OSError, UnreadableError):
        return WordFile()


@lru_cache(maxsize=1 << 10)
def _examine(path: Path, modified: int, size: int) -> WordFile:
    if _NAMED_AN_EXHIBIT.match(path.stem):
        return WordFile("an exhibit")
    data = files.read(path)
    digest = hashlib.sha256(data).hexdigest()
    if known := cache.word_file(digest):
        return WordFile(*known)
    cache.keep_word_file(digest, found := read(data))
    return found
