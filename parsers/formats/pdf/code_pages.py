"""Mends a PDF whose Windows punctuation was recorded as Mac Roman, as in the Supreme Court's slips of about 2005.

The file holds `ìthe keeperís dutyî`, and the page shows “the keeper’s duty”.
"""

import re
from collections.abc import Sequence

from parsers.formats.pdf.sheet import Sheet

_SHOWN = str.maketrans("ëíìîñóß∂Ö", "‘’“”–—§¶…")
_QUOTED = re.compile(r"(?<![^\s(\[])ì[\w\[][^î]{0,2000}î(?!\w)")
_TRUE_MARKS = re.compile("[’“”]")


def mend(sheets: Sequence[Sheet]) -> None:
    """Puts back the punctuation, character for character, on each sheet of such a file that has none of its own."""
    marked = [[line for line in sheet.lines if not line.text.isascii()] for sheet in sheets]
    texts = [" ".join(line.text for line in lines) for lines in marked]
    if any("ì" in text and _QUOTED.search(text) for text in texts):
        for lines, text in zip(marked, texts, strict=True):
            for line in () if _TRUE_MARKS.search(text) else lines:
                line.text = line.text.translate(_SHOWN)
