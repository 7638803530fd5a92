"""`not-the-court`: the words are in the file, but the court did not say them, and the brief does not say so.

Wrong: “a sword for careless ones.” Harlow, 901 F.4th at 215.
Right: “a sword for careless ones.” Harlow, 901 F.4th at 215 (Quill, J., dissenting).
"""

import re
from collections.abc import Iterator

from engine.model.identity import Kind
from engine.model.pack import Citation, Quotation
from engine.model.results import Finding, Severity
from engine.model.source import Part
from engine.rules.located import Located, says

RULE = "not-the-court"

_SEPARATE = r"opinion of (?!the court)|separate opinion|plurality|\bJJ?\.(?:\s*$|,)|statement of|in chambers"
_SAID = {
    Part.DISSENT: r"dissent|\bdis\. opn",
    Part.CONCURRENCE: r"concurr|\bconc\. opn",
    Part.SYLLABUS: r"syllabus|headnote|\bsyl\.",
}
_UNANIMOUS = re.compile(r"(?i)\b(?:without|no|over(?: an?| the| one| two)?) (?:\w+ )?dissents?\b")
_MESSAGES = {
    Part.DISSENT: "These words are from a dissent. Say so in a parenthetical.",
    Part.CONCURRENCE: "These words are from a concurrence. Say so in a parenthetical.",
    Part.SYLLABUS: "These words are from the syllabus or a headnote, which the court did not write. Quote the opinion.",
    Part.FRONT: "These words are from the matter printed before the opinion. Quote the opinion.",
}
_CONTENDS = r"contend|argue|assert|maintain|insist|allege|urge|submit|claim"
_CONTENTION = re.compile(
    rf"(?P<who>[\w’']+)\s+(?:(?:also|further|first|next|now|then|\w+ly)\s+)?(?P<verb>(?:{_CONTENDS})(?:s|d|ed)?)"
    r"(?:,[^,]{1,30},)?\s+that\b(?P<rest>.*)",
    re.I | re.S,
)
# "A claim that" is a noun, and "we submit" is the court.
_NOT_A_PARTY = re.compile(r"we|i|a|an|the|any|his|her|its|their|to|must|may|not|of|no|who|that|and|or|\w+['’]s?", re.I)
_COURT_RESUMES = re.compile(r"\b(?:but|however|yet|we|our|this court)\b|[;:]", re.I)
_OWNED = re.compile(rf"\b(?:{_CONTENDS}|argu|alleg|reject|theory|position|according to|view)", re.I)


def cited_parts(quotation: Quotation, citation: Citation) -> set[Part]:
    """The parts other than the court's opinion that the brief says it is quoting."""
    around = _UNANIMOUS.sub("", f"{quotation.before} {quotation.after}")
    parts = {part for part, word in _SAID.items() if says(citation, word) or re.search(word, around, re.I)}
    if not parts and says(citation, _SEPARATE):
        return {Part.CONCURRENCE, Part.DISSENT, Part.COURT}
    return parts


def check(located: Located) -> Iterator[Finding]:
    index = located.match.index
    if index.source.identity.kind is not Kind.CASE:
        return
    parts = (stretch.part for span in located.match.spans for stretch in index.stretches(span))
    part = next((part for part in parts if part is not Part.COURT), Part.COURT)
    said = cited_parts(located.quotation, located.citation)
    if part is not Part.COURT:
        if part not in said:
            yield Finding(RULE, Severity.WARNING, _MESSAGES[part])
        return
    found = _CONTENTION.search(located.source_before)
    if not found or _NOT_A_PARTY.fullmatch(found["who"]) or _COURT_RESUMES.search(found["rest"]):
        return
    noun = found["verb"].lower() in ("claim", "claims") and found["who"].islower() and found.start() > 20
    if not noun and not _OWNED.search(f"{located.quotation.before} {located.quotation.after}"):
        message = f"The court is reporting a contention (“{found['who']} {found['verb']} that”). Say whose it is."
        yield Finding(RULE, Severity.WARNING, message)
