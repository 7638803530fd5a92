"""Lexis's downloads put a Shepard's signal, history, a summary and headnotes before the opinion."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(
    name="lexis",
    signs=(
        r"LexisNexis|^Core Terms$|^Opinion by:|\bAs of: \w+ \d+, \d{4}|^Job Number:|^(?:Prior|Subsequent) History:"
        r"|^Reporter$|Matthew Bender|Annotated +> +(?i:title|chapter) \d"
    ),
    furniture=r"©.*Lexis",
    printout=True,
    notice=r".{0,30}\bAs of: \w+ \d+, \d{4}|(?:Prior|Subsequent) History:|End of Document",
    editors=r"Core Terms|Case Summary|LexisNexis®? Headnotes|Lawyers' Edition Display|Procedural Posture",
    counsel=r"(?:Counsel|Judges):(?: .*)?",
    closing=r"End of Document",
    keys=r"(?:LEd)?HN\[?\d+\]?(?:\[\W?\]| ?\[\d+\])*",
    annotations=r"(?:History|Annotations|Notes to Decisions)$|HISTORY:",
)
