"""West's bound reporters set a synopsis and numbered headnotes before each opinion, in two columns."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="west",
    signs=r"\b\d+ [A-Z][A-Z ]+ (?:REPORTER|SUPPLEMENT|APPENDIX)\b|^Cite as,? \d+ .*\d ?\(.*\d{4}\)$",
    furniture=r" REPORTER(?:, \d+\w+ SERIES)?(?:\s+\d+)?$",
    # The key before a topic's number is drawn in a font of its own, and reads as O, k or the like.
    editors=r"(?:Background|Holdings?): [A-Z].*|\d{1,3}\. [A-Z][A-Za-z,’' ]+ (?:O|[k⚷]|[@<&]\S{0,2}=\S?)\d[\d(). ,]*",
    # The Supreme Court Reporter marks the official pages with a sign that reads as S.
    bare_marks=r"(?<![A-Z.])S ?(?P<page>\d{1,4})(?!\d)",
)
