"""Reads the symbol font in which documents converted from WordPerfect keep their punctuation.

The file holds `ANotice is due.@`, and the page shows “Notice is due.”
"""

import re

_FONT = re.compile(r"WP[ _-]?Typo", re.I)
_SHOWN = dict(zip("A@>='&BC!$2348:", "“”‘’§¶–—••½¼¢©¾", strict=True))
_PRIVATE = range(0xF000, 0xF100)
"""Word and PDF writers move a symbol font's codes to this range."""


def is_wordperfect(font: str) -> bool:
    """Returns whether this names WordPerfect's font of typographic symbols."""
    return bool(_FONT.search(font))


def wordperfect_text(text: str) -> str:
    """Returns what that font shows for a text, character for character."""
    return "".join(_shown(chr(ord(each) & 0xFF) if ord(each) in _PRIVATE else each) for each in text)


def _shown(character: str) -> str:
    """Returns U+FFFD for a code that we do not know. A space, or a mark that is Unicode already, stays."""
    return _SHOWN.get(character, "\ufffd") if "!" <= character <= "~" else character
