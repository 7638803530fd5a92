"""Reports `not-the-court`: the words are in the file, but their author is not the one that the brief gives.

Wrong: “a sword for careless ones.” Harlow, 901 F.4th at 215.
Right: “a sword for careless ones.” Harlow, 901 F.4th at 215 (Quill, J., dissenting).

Each rule sets one thing that the brief claims beside what the source shows. Where the source does not show whose
words they are, no rule accuses.
"""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from engine.model.identity import Kind
from engine.model.pack import Citation, Quotation
from engine.model.results import Finding, Severity
from engine.model.source import Opinion, Part, Stretch
from engine.quotes.damage import edits
from engine.rules import reported, testimony
from engine.rules.claims import Claim, claim
from engine.rules.located import Located
from engine.text.courts import Level, court_named
from engine.text.words import key, keys

RULE = "not-the-court"

_SEPARATE = frozenset({Part.CONCURRENCE, Part.DISSENT})
_MESSAGES = {
    Part.DISSENT: "These words are from a dissent{by}. Say so in a parenthetical.",
    Part.CONCURRENCE: "These words are from a concurrence{by}. Say so in a parenthetical.",
    Part.SYLLABUS: "These words are from the syllabus or a headnote, which the court did not write. Quote the opinion.",
    Part.FRONT: "These words are from the matter printed before the opinion. Quote the opinion.",
}
_HEADED = {Part.DISSENT: "dissent", Part.CONCURRENCE: "concur"}
_SHORT_NAME = 4
"""Letters. A name no longer than this turns up by chance inside other words, or across two."""
_IN_PART = re.compile(r"\b(?:parts?|except|respect)\b", re.I)
_QUOTING = re.compile(r"quoting (?:(?P<name>[^,()]+ v\. [^,()]+),.*?|(?P<short>[A-Z][\w’' -]+), )(?P<cite>\d+ [A-Z])")


class Authorship(Struct, frozen=True):
    """This sets what the brief claims of some words beside what the source shows."""

    located: Located
    claimed: Claim
    stretch: Stretch
    opinion: Opinion

    @property
    def by(self) -> str:
        """Returns the words that name the author in a message, if the source gives a judge."""
        author = self.opinion.author
        return f" by {author.title() if author.isupper() else author}" if author and author != "per curiam" else ""

    def wrote(self, judges: tuple[str, ...]) -> bool:
        """Tells whether one of some judges is the author. A scan may have misread a letter of the name."""
        author = "".join(keys(self.opinion.author))
        names = [key(judge) for judge in judges]
        slack = int(self.located.match.index.scanned) * 2
        return bool(author) and any(
            author.endswith(name) or name.endswith(author) or (slack and edits(name, author) <= slack) for name in names
        )


def cited_parts(quotation: Quotation, citation: Citation) -> set[Part]:
    """Returns the parts that the brief may mean, or none when it offers the words as the court's."""
    claimed = claim(quotation, citation)
    if claimed.parts:
        return set(claimed.parts)
    return {*_SEPARATE, Part.COURT} if claimed.separate or claimed.plurality or claimed.mentioned_judges else set()


def check(located: Located) -> Iterator[Finding]:
    """Yields at most one warning, for the first way in which the brief and the source disagree on the author."""
    index = located.match.index
    claimed = claim(located.quotation, located.citation)
    if index.source.identity.kind is Kind.CASE:
        stretches = [stretch for span in located.match.spans for stretch in index.stretches(span)]
        stretch = next((each for each in stretches if each.part in _MESSAGES), stretches[0])
        opinion = next((each for each in index.source.opinions if each.number == stretch.opinion), Opinion(0))
        authorship = Authorship(located, claimed, stretch, opinion)
        message = next(filter(None, (rule(authorship) for rule in _RULES)), "")
    else:
        message = _counsel_as_the_court(located, claimed)
    if message:
        yield Finding(RULE, Severity.WARNING, message)


def _another_part(shown: Authorship) -> str:
    """Returns a message when a dissent, a concurrence or a headnote is not called one."""
    part, claimed = shown.stretch.part, shown.claimed
    if part not in _MESSAGES or part in (claimed.cited or claimed.mentioned):
        return ""
    if part in _SEPARATE:
        # An opinion that concurs in part and dissents in part is rightly called either.
        both = any(_HEADED[each] in shown.opinion.heading.lower() for each in claimed.parts & _SEPARATE)
        named = not claimed.court and not claimed.parts and shown.wrote(claimed.mentioned_judges)
        leading = claimed.plurality and (shown.opinion.plurality or (part is Part.CONCURRENCE and not shown.by))
        if both or named or leading or (claimed.separate and not claimed.cited):
            return ""
    elif Part.SYLLABUS in claimed.parts:
        return ""
    return _MESSAGES[part].format(by=shown.by)


def _the_court_after_all(shown: Authorship) -> str:
    """Returns a message when the brief gives the court's own words to a separate opinion."""
    called = sorted((shown.claimed.cited | shown.claimed.speaking) & _SEPARATE)
    if shown.stretch.part is not Part.COURT or not called or shown.wrote(shown.claimed.cited_judges):
        return ""
    index, offset = shown.located.match.index, shown.located.match.span.start
    begins = next(each.span.start for each in index.source.stretches if each.opinion == shown.stretch.opinion)
    # A heading that was not recognised may lie between the court's first word and these.
    unread = re.search(r"(?im)\b(?:dissent|concurr?)(?:ing|s)?\b[^()\n]{0,40}$", index.text[begins:offset])
    if unread or not (shown.opinion.author or any(each.part in called for each in index.source.stretches)):
        return ""
    return f"These words are from the court's opinion{shown.by}, not from a {called[-1]}. Correct the attribution."


def _another_judge(shown: Authorship) -> str:
    """Returns a message when the citation names a judge who is not the author."""
    judges, part = shown.claimed.cited_judges, shown.stretch.part
    comparable = part in _SEPARATE or (part is Part.COURT and not shown.claimed.cited)
    jointly = len(judges) > 1 or shown.located.says(r"\bJJ\.")
    if not (judges and shown.by and comparable) or jointly or shown.wrote(judges):
        return ""
    return f"The source gives these words as written{shown.by}, not by {judges[0]}. Correct the parenthetical."


def _signed_after_all(shown: Authorship) -> str:
    """Returns a message when the citation calls an opinion per curiam, and the file has one author for it."""
    located = shown.located
    if shown.stretch.part is not Part.COURT or not (shown.by and located.says(r"^per curiam$")):
        return ""
    if b"percuriam" in located.match.index.skeleton or located.match.index.scanned:
        return ""
    return f"The source gives these words as written{shown.by}, not per curiam. Correct the parenthetical."


def _another_court(shown: Authorship) -> str:
    """Returns a message when the sentence gives a federal court's own words to the Supreme Court or another circuit."""
    located, bench = shown.located, shown.claimed.bench
    authority = located.citation.authority
    if not (bench and authority) or located.citation.parentheticals:
        return ""
    cited, named = court_named(authority.court), court_named(f"United States Court of Appeals for the {bench}")
    supreme = bench == "Supreme Court"
    if cited.level is not Level.CIRCUIT or not (supreme or named.place not in ("", cited.place)):
        return ""
    # The opinion may be passing on that court's words, and then it names or cites the court beside them.
    near = located.text_before(located.match.span.start) + located.source_after
    cites = r"\d (?:U\. ?S\.|S\. ?Ct\.)" if supreme else rf"\b{named.place}[a-z]{{1,2}} Cir"
    if bench in near or re.search(rf"[“”\"]|\b[Ii]d\.|{cites}", near):
        return ""
    return f"The sentence gives these words to the {bench}, but they are the cited court's ({authority.court})."


def _plurality(shown: Authorship) -> str:
    """Returns a message when a plurality is given as the court, or the court as a plurality."""
    claimed, opinion = shown.claimed, shown.opinion
    if shown.stretch.part is not Part.COURT or _IN_PART.search(opinion.heading):
        return ""
    if opinion.plurality and not (claimed.plurality or claimed.separate or claimed.parts):
        return f"These words are from a plurality opinion{shown.by}. Add “(plurality opinion)”."
    majority = re.search(r"delivered the opinion (?:of the|for a unanimous) court", opinion.heading, re.I)
    if majority and not opinion.plurality and shown.located.says(r"^plurality op"):
        return f"The source gives these words as the opinion of the court{shown.by}, not of a plurality."
    return ""


def _reported(shown: Authorship) -> str:
    """Returns a message when the opinion only reports the words as someone else's."""
    return reported.another_party(shown.located) or reported.unowned(shown.located)


def _not_quoting(shown: Authorship) -> str:
    """Returns a message when the citation says "quoting" a case that the source never cites."""
    source = shown.located.match.index.source
    for found in filter(None, map(_QUOTING.match, shown.located.citation.parentheticals[:2])):
        name = found["name"] or found["short"]
        letters = shown.located.match.index.skeleton
        volume = re.search(r"\b" + found["cite"].replace(" ", r"\s*"), source.text)
        parties = [party for party in map(keys, name.split(" v. ")) if party]
        named = any(
            word.encode() in letters
            and (len(word) > _SHORT_NAME or re.search(rf"(?i)\b{re.escape(word)}", source.text))
            for word in (max(party, key=len) for party in parties)
        )
        if not (volume or named or source.unread_sheets or source.whole is False):
            return (
                f"The citation says “quoting {name}”, but the source does not cite that case. Check the parenthetical."
            )
        break
    return ""


def _counsel_as_the_court(located: Located, claimed: Claim) -> str:
    """Returns a message when the brief gives the court words that a transcript gives to someone else."""
    spoken = testimony.turns(located) if claimed.court else []
    first, last = (testimony.turn_at(spoken, at) for at in (located.match.span.start, located.match.span.end - 1))
    if first < 0 or first != last or spoken[first].speaker is not testimony.Speaker.OTHER:
        return ""
    if not re.search(r"\b(?:court|judge)(?: \w+){1,2}?(?: that)?\W*$", located.quotation.before, re.I):
        return ""
    return f"The transcript gives these words to {spoken[first].label}, not to the court. Say who spoke them."


_RULES: tuple[Callable[[Authorship], str], ...] = (
    _another_part,
    _the_court_after_all,
    _another_judge,
    _signed_after_all,
    _another_court,
    _plurality,
    _reported,
    _not_quoting,
)
