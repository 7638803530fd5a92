"""The Caselaw Access Project encloses the head matter and each opinion, in the order of the printed volume."""

from parsers.formats.markup import ElementRole
from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="cap",
    signs=r"Caselaw Access Project|static\.case\.law",
    markup={
        "section.head-matter": ElementRole.FRONT,
        "p.headnotes": ElementRole.SYLLABUS,
        "p.syllabus": ElementRole.SYLLABUS,
        "p.summary": ElementRole.SYLLABUS,
        "article.opinion": ElementRole.OPINION,
        "p.author": ElementRole.BYLINE,
        "a.page-label": ElementRole.PAGE_MARK,
        "a.footnotemark": ElementRole.NOTE_MARK,
        "aside.footnote": ElementRole.NOTE,
    },
)
