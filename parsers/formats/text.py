"""Decodes a text file, however it was saved."""

import codecs
import re

from parsers import limits
from parsers.errors import UnreadableError

_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    """Returns the text, with every line ending a line feed."""
    limits.require(len(data), limits.TEXT_BYTES, "its text")
    text = data.decode(_encoding(data), "replace")
    text = text.rstrip("\0\x1a")
    if len(_BINARY.findall(text, 0, 8000)) > max(3, min(len(text), 8000) / 50):
        raise UnreadableError("it is not a text file; save it again as plain text.")
    return re.sub(r"\r+\n?", "\n", text.replace("\0", ""))


def _encoding(data: bytes) -> str:
    """Returns the name of the encoding in which a file was saved."""
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    sample = data[:2000]
    for name, zeros in (("utf-16-le", sample[1::2]), ("utf-16-be", sample[::2])):
        if zeros.count(0) > len(sample) / 3:
            return name
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Excel on a Mac saves sources.csv in Mac Roman, whose section sign charset-normalizer reads as Windows' "¤".
        # Legal English is told apart by where each code page keeps its curly marks and section sign.
        windows, mac = (sum(map(data.count, marks)) for marks in (b"\x91\x92\x93\x94\xa7", b"\xd2\xd3\xd4\xd5\xa4"))
        return "mac-roman" if mac > windows else "cp1252"
    return "utf-8"
