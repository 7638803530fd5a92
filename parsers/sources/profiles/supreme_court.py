"""The Supreme Court's slip opinions and preliminary prints name the part in each running head."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="supreme court",
    signs=r"Cite as: +\d+ U\. ?S\.|OCTOBER TERM, \d{4}|^PRELIMINARY PRINT$",
    furniture=r"^\(Slip Opinion\)",
    watermark=r"Page Proof Pending Publication",
)
