"""Decodes a text file, however it was saved."""

import math
import re

from parsers import limits
from parsers.errors import UnreadableError

_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    """Returns the text, with every line ending a line feed."""
    from charset_normalizer import from_bytes

    limits.require(len(data), limits.TEXT_BYTES, "its text")
    # Only valid bytes count. To the library's sampling, a run of legal signs looks like the wrong encoding.
    found = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    text = str(found).rstrip("\0\x1a")
    if found is None or len(_BINARY.findall(text, 0, 8000)) > max(3, min(len(text), 8000) / 50):
        raise UnreadableError("it is not a text file, or is in an unusual encoding; save it again as UTF-8 text.")
    return re.sub(r"\r+\n?", "\n", text.replace("\0", ""))
