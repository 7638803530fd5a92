"""Westlaw's downloads put a KeyCite flag, a synopsis and headnotes before the opinion, and its notes after."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="westlaw",
    signs=(
        r"©.*Thomson Reuters|^KeyCite|^West Headnotes|^Synopsis$|^Attorneys and Law Firms|^All Citations$"
        r"|^Currentness$|^Only the Westlaw citation|cite this headnote$"
    ),
    furniture=r"©.*(?:Thomson|claim)|(?i:No claim to orig)|^For Educational Use Only$",
    printout=True,
    notice=r"\W*KeyCite |End of Document|© ?\d{4} Thomson",
    editors=(
        r"Synopsis|West Headnotes.{0,8}|(?:Background|Holdings?): [A-Z].*|\d* ?Cases? that cites? this headnote"
        r"|Procedural Posture\(s\).*|HEADNOTES?|SUMMARY|RESEARCH REFERENCES|POINTS OF COUNSEL"
    ),
    counsel=r"Attorneys and Law Firms|APPEARANCES OF COUNSEL",
    closing=r"All Citations$|(?i:End of Document)",
    bracketed_keys=True,
    annotations=r"(?:Credits|CREDIT\(S\)|Editors' Notes)$|Notes of Decisions \(",
)
