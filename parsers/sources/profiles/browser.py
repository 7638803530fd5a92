"""A browser prints a page's address and the time at the edges of each sheet."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="browser",
    signs=r"^https?://(?=\S+\s+\d+/\d+$)|^\d+ of \d+\t(?=\d+/\d+/\d+,)",
    furniture=r"^https?://\S+(?:\s+\d+/\d+)?$|^(?:\d+ of \d+\t)?\d+/\d+/\d+, \d+:\d\d",
    printout=True,
)
