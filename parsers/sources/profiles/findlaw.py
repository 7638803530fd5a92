"""FindLaw marks each page with the case's citation and the page, in brackets."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="findlaw",
    signs=r"FindLaw|findlaw\.com",
    page_marks=(r"\[(?P<reporter>\d{1,3} U\.S\.) \d{1,4}, (?P<page>\d{1,4})\]",),
    printout=True,
)
