"""Justia puts its editors' account of each opinion before the case, and names the reporter in each page mark."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="justia",
    signs=r"^Justia\b|justia\.com|\| Justia",
    page_marks=(
        r"Page (?P<reporter>\d{1,4} [A-Z][A-Za-z]{0,5}\.(?: ?[A-Z][a-z]{0,4}\.| ?\d[a-z]{1,2}){0,3}) (?P<page>\d{1,5})",
    ),
    printout=True,
    text_begins=r"U\.S\. Supreme Court",
    editors=r"Annotation|Primary Holding|(?:Justia )?Opinion Summary(?: and Annotations)?",
    closing=r"Disclaimer:",
)
