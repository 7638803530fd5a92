"""New York's Law Reporting Bureau marks the official pages of an opinion that it has put on the web."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="new york",
    signs=r"New York State Law Reporting Bureau",
    page_marks=(r"\{\*\*(?P<reporter>\d{1,3} (?:NY|AD|Misc) ?\dd) at (?P<page>\d{1,4})\}",),
    printout=True,
    memorandum=r"(?:Judgments?|Orders?|Decree|Appeals?)\b.{0,40}\b(?:Court|judgment|order)\b.*\b(?:entered|rendered)\b",
)
