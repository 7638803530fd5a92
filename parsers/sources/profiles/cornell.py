"""Cornell's Legal Information Institute marks pages as `[p187]`, and puts notes after a section's text."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="cornell",
    signs=r"Legal Information Institute|law\.cornell\.edu|U\.S\. Code §",
    page_marks=(r"\[p(?P<page>\d{1,4})\]",),
    printout=True,
    annotations=r"U\.S\. Code Toolbox|CFR Toolbox",
)
