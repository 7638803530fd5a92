"""CourtListener sends an opinion without its caption, in the markup of whichever collection it came from."""

from parsers.formats.markup import ElementRole
from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="courtlistener",
    signs=r"CourtListener|courtlistener\.com",
    markup={
        "opinion": ElementRole.LOOSE_OPINION,
        "author": ElementRole.BYLINE,
        "page-number": ElementRole.PAGE_MARK,
        ".star-pagination": ElementRole.PAGE_MARK,
        "footnote": ElementRole.NOTE,
        "div.footnote": ElementRole.NOTE,
        "footnotemark": ElementRole.NOTE_MARK,
        "a.footnote": ElementRole.NOTE_MARK,
        "extracted-citation": ElementRole.INLINE,
        "cross_reference": ElementRole.INLINE,
        "headnotes": ElementRole.SYLLABUS,
        "syllabus": ElementRole.SYLLABUS,
        "attorneys": ElementRole.FRONT,
    },
)
