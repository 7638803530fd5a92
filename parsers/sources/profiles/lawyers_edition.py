"""The Lawyers' Edition marks each page of the U.S. Reports on a line of its own, as [561 US 8]."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="lawyers' edition",
    signs=r"^U\.S\. SUPREME COURT REPORTS\s+\d+ L Ed",
    page_marks=(r"\[(?P<reporter>\d{1,3} US) (?P<page>\d{1,4})\]",),
    editors=r"SUMMARY|HEADNOTES|RESEARCH REFERENCES|SYLLABUS BY REPORTER OF DECISIONS",
    counsel=r"APPEARANCES OF COUNSEL.*",
)
