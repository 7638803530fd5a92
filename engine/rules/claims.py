"""Reads whose words a brief says that it is quoting, from the citation and from the sentence."""

import re
from functools import lru_cache

from msgspec import Struct

from engine.model.pack import Citation, Quotation
from engine.model.source import Part
from engine.rules.located import remarks

_PARTS = {
    Part.DISSENT: r"\bdissent(?:s|ed|ing|ers?)?\b|\bdis\. opn",
    Part.CONCURRENCE: r"\bconcur(?:s|red|ring|rences?)?\b|\bconc\. (?:opn|& dis|and dis)",
    Part.SYLLABUS: r"\bsyllabus\b|\bheadnotes?\b|\bsyl\.",
}
_PART_CUES = ("ssent", "s. opn", "conc", "syl", "headnote")
"""Every name of a part holds one of these, which are far quicker to look for."""
_SEPARATE = r"\bopinion of (?!the court)|\bseparate(?:ly| opinion)|\bstatement of\b|\bin chambers\b|\brespecting\b"
_PLURALITY = r"\bplurality\b|\bplur\. opn|\b(?:lead|principal|controlling|joint) opinion\b|\bannouncing\b"
# A dissent that is only mentioned, or a word that merely looks like one, is not the speaker.
_MENTIONED = re.compile(
    r"\b(?:without|no|over|despite|notwithstanding|unlike|contrary to|against|(?:reject|answer|rebut|criticiz"
    r"|dismiss)\w*"
    r"|(?:respon|repl|disagree)\w+ (?:to|with))(?: [\w’'.-]+){0,4}? (?:dissent|concurr)\w*"
    r"|\bconcurrence of (?!judge|justice|chief)|\b(?:parties|experts|counsel) concur\w*|\bconcur that\b"
    r"|(?<=, )with (?:[\w.]+ ){1,4}(?:dissenting|concurring|in dissent)(?=,)"
    r"|\b(?:dissenting|concurring) (?!opinions?|judges?|justices?|colleagues?|views?|members?|in\b|from\b|with\b|on\b"
    r"|that\b|the\b|separately)[a-z]+",
    re.I,
)
_COURT_SPEAKS = re.compile(
    r"\b(?:the|this) (?:\w+ )?(?:majority|court|panel)(?:,[^,]{1,40},)?(?: (?:has|had|also|then|\w+ly))* "
    r"(?:held|holds|said|says|wrote|found|\w+ed)\b"
    r"|\b(?:wr[io]t\w+|sp[eo]a?k\w+) for (?:the|a|this) (?:\w+ )?(?:majority|court|panel)\b",
    re.I,
)
_SEPARATE_SPEAKS = (
    r"(?i)\W*(?:(?:only|as|but|and|yet) )?(?:(?:the|(?:judge|justice) \w+['’]s) (?:dissent(?:ing \w+)?|concurrence)"
    r"|(?:in dissent|dissenting|concurring), (?:judge|justice) \w+) (?:\w+ly )?"
    r"(?!agree|concede|acknowledge|admit)\w+(?: it| out)?(?: that)?\W*$|\W*according to the (?:dissent|concurrence)\W*$"
)
_BENCH_SPEAKS = (
    r"\b[Tt]he (Supreme Court|[A-Z][a-z]+(?:th|st|nd|rd) Circuit)(?: (?:has|had|also|long|\w+ly))* "
    r"(?:held|holds|said|wrote|found|\w+ed)(?: that)?\W*$"
)
_NAME = r"[A-Z][\w’'-]+"
_JUDGE_CITED = re.compile(rf"({_NAME})(?:, (?:Jr|Sr)\.)?, (?:[A-Z]\. ?){{0,2}}JJ?\.")
_JUDGE_SPEAKS = re.compile(rf"\b(?:Judge|Justice) (?:{_NAME}\.? ){{0,2}}?({_NAME}?)(?:['’]s)?\b(?! [A-Z])")


class Claim(Struct, frozen=True):
    """A claim is what a brief says of the author of some words. It names no part for words offered as the court's."""

    cited: frozenset[Part]
    """The parts that the citation itself names."""
    mentioned: frozenset[Part]
    """The parts that the sentence gives as the speaker."""
    speaking: frozenset[Part]
    """The part that the sentence makes the very subject of the quotation: "The dissent warned that"."""
    separate: bool
    """It calls them a separate opinion's without saying of what kind."""
    plurality: bool
    cited_judges: tuple[str, ...]
    mentioned_judges: tuple[str, ...]
    court: bool
    """The sentence says in so many words that the court spoke."""
    bench: str
    """The court that it names as the very speaker, such as "Ninth Circuit"."""

    @property
    def parts(self) -> frozenset[Part]:
        """Returns every part that the brief owns up to."""
        return self.cited | self.mentioned


@lru_cache(maxsize=1)  # it is asked in choosing a place, and again of the place that is chosen
def claim(quotation: Quotation, citation: Citation) -> Claim:
    """Returns what the brief says of a quotation's author."""
    remarked = remarks(citation)
    labels = [remark for remark in remarked if not re.match(r"(?!concurring|dissenting)[a-z]+ing\b", remark)]
    told = _unmentioned("; ".join(remarked))
    cited = _unmentioned("; ".join([*labels, citation.text.partition("(")[0].rpartition(",")[2]]))
    before = _unmentioned(quotation.before)
    court = [*_COURT_SPEAKS.finditer(before)]
    # "The dissent objected, but the majority held": the last speaker has the floor, unless it is being described.
    speaker = (
        before[court[-1].start() :] if court and not re.search(r"\bthat\b", before[: court[-1].start()]) else before
    )
    after = _unmentioned(quotation.after.replace(citation.text, " ") if citation.text else quotation.after)
    sentence = f"{speaker} {after} {told}"
    speaks = _named(before) and re.match(_SEPARATE_SPEAKS, before)
    bench = ("Supreme" in before or "Circuit" in before) and re.search(_BENCH_SPEAKS, before)
    return Claim(
        cited=_named(cited),
        mentioned=_named(sentence),
        speaking=_named(speaks[0]) if speaks else frozenset(),
        separate=bool(re.search(_SEPARATE, cited, re.I) or re.search(r"\bseparate(?:ly| opinion)", sentence)),
        plurality=bool(re.search(_PLURALITY, sentence, re.I)),
        cited_judges=tuple(_JUDGE_CITED.findall("; ".join(labels))),
        mentioned_judges=tuple(_JUDGE_SPEAKS.findall(sentence)),
        court=bool(court),
        bench=bench[1] if bench else "",
    )


def _unmentioned(text: str) -> str:
    """Returns a text without the separate opinions that it only mentions."""
    folded = text.casefold()
    return _MENTIONED.sub("", text) if "ssent" in folded or "concur" in folded else text


def _named(text: str) -> frozenset[Part]:
    """Returns the parts that a text names."""
    if not any(map(text.casefold().__contains__, _PART_CUES)):
        return frozenset()
    return frozenset(part for part, pattern in _PARTS.items() if re.search(pattern, text, re.I))
