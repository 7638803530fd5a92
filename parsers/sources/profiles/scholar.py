"""Google Scholar gives each page's number in the margin and again as a star page."""

from parsers.formats.markup import ElementRole
from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="scholar",
    signs=r"Google Scholar|scholar\.google\.|^Save trees",
    markup={".gsl_pagenum": ElementRole.UNSEEN},
    printout=True,
    closing=r"Save trees",
)
