"""The Government Publishing Office prints the codes, the Federal Register and the Statutes at Large."""

from parsers.formats.markup import ElementRole
from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="gpo",
    signs=r"^VerDate |Federal Register ?/ ?Vol|\bTITLE \d+—|\d STAT\. \d|\d CFR Ch\. |Government Publishing Office",
    markup={"e": ElementRole.ITALIC, "su": ElementRole.NOTE_MARK, "ent": ElementRole.CELL, "fr": ElementRole.INLINE},
    page_marks=(r"\[\[Page (?:(?P<reporter>\d{1,3} STAT\.) )?(?P<page>\d{1,6})\]\]",),
    furniture=r"^VerDate |Federal Register ?/ ?Vol|\d STAT\. \d+(?:\t|$)|\d CFR Ch\. .*Edition\)"
    r"|\tPUBLIC LAWS?(?: \d+[–-]\d+)? ?[—-]",
)
