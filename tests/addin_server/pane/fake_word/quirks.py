"""How one Word differs from another. Where nobody has confirmed a behaviour, the profiles take both sides."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Quirks:
    api: int = 7
    """The x of the newest WordApi 1.x."""
    platform: str = "PC"
    comment_marks: bool = True
    """Each comment adds U+0005 to the text."""
    deletions_shown: bool = True
    """`text` and `search` see tracked deletions."""
    field_codes: Literal["delimited", "bare", "absent"] = "delimited"
    straight_finds_curly: bool = True
    long_search_throws: bool = True
    """Otherwise a search of over 255 characters silently finds nothing."""
    comments_in_notes: bool = True
    body_lists_note_comments: bool = False
    notes_load: bool = True
    slice_limit: int = 4_194_304
    """0 when the file cannot be had at all."""
    line_end: str = "\r"
    """How a comment's line ends come back."""
    page_break_blocks_delete: bool = False


_WEB = {
    "platform": "OfficeOnline",
    "comment_marks": False,
    "field_codes": "absent",
    "straight_finds_curly": False,
    "long_search_throws": False,
    "comments_in_notes": False,
    "line_end": "\n",
}
PROFILES = {
    "windows": Quirks(),
    "mac": Quirks(
        api=5,
        platform="Mac",
        deletions_shown=False,
        field_codes="bare",
        body_lists_note_comments=True,
        slice_limit=65_536,
        page_break_blocks_delete=True,
    ),
    "web": Quirks(**_WEB),
    "web-failing": Quirks(**_WEB, notes_load=False, slice_limit=0),
}
