"""Recognises the rows that begin an opinion, an editor's summary or a list of counsel."""

import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from engine.model.source import Part
from parsers.document import Row, finished, is_prose
from parsers.sources.profiles import NEVER, Profile, compiled

SEPARATE = (Part.DISSENT, Part.CONCURRENCE)
PER_CURIAM = "per curiam"

_MARKS = re.compile(
    r"^S\d{1,4}(?=[A-Z][A-Za-z]{2})|\[?\*+P?\d+[A-D]?(?!\d)\]?\s*|[{\[]?¶ ?\d+[}\].]?\s*|^\[\d+\] |^Page \d.{0,14}\d$"
)
_WORD = r"(?:[A-Z]|(?:de|van|von|di|d['’]) ?[A-Z])[\w'’.-]*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,4}}(?:,? (?i:jr|sr)\.|, I{{2,3}})?"
_RANK = (
    r"(?i:(?:senior|chief|presiding|acting|associate|circuit|district|magistrate|bankruptcy|vice|president|special|"
    r"retired|trial|administrative|patent|immigration|law|tax|court|united states|u\.s\.|sr\.) )*"
)
_OFFICE = (
    rf"{_RANK}(?i:judges?|justices?|chancellor)(?i: pro tem\w*\.?)?"
    r"|(?:Acting )?(?:(?:[ACPSV]|Ch)\. ?){0,3}JJ?\.(?:[ACDPST]\.){0,3}|[UV]\.(?:S\.[DM]\.J|C)\."
)
_TITLED = rf"(?i:(?:m[er]\.|the|madam) )?{_RANK}(?i:justice|judge)(?: (?P<titled>{_NAME}?))?(?:,? and [^,]{{5,40}})?"
_NAMED = (
    rf"(?:(?:The )?Hon(?:orable|\.) )?(?!(?i:before|present)\b)(?P<named>{_NAME})"
    rf"(?:(?:, [A-Z]{{3,}}){{0,4}},? (?:and|&) {_NAME})?"
    rf", (?:J\., )?(?:{_OFFICE})(?: \((?:temporarily assigned|retired|ret\.)\))?"
)
_AUTHOR = rf"(?:[A-Z]{{2,4}}\t)?(?:{_TITLED}|{_NAMED})"
_HOW = r"(?i:concurring|dissenting|dubitante)"
_WITH = r"(?:,?[*†\d]{0,2} \(?(?i:(?:with )?whom|joined by|joining|sitting by)\b[^()]{5,400}?\)?)?"
_KIND = r"(?i:(?:specially |partially )?(?:concurring|dissenting)(?: in part)?(?: (?:and|&) \w+ing(?: in part)?)?)"

# These are long, and so are compiled only when a row names a judge.
_APART = (
    rf"{_AUTHOR}{_WITH}[,.:]?[*†\d]{{0,2}}[ —-]*(?P<open>\()?(?i:specially |respectfully |partially )?"
    rf"(?P<how>{_HOW}(?(open)[^()]{{0,200}}|[a-zA-Z\d &,;-]{{0,130}}?))(?(open)\)[.:]?|(?:[.:—]|$))(?!\))"
)
_VOTE = (
    rf"(?:All concur,? except )?{_AUTHOR}{_WITH},? (?P<how>(?i:dissents|concurs|who (?:dissent|concur)s?|"
    r"(?:filed|delivered) a (?:concurring|dissenting))\b"
    r"[a-zA-Z ,]{0,130})(?:[.:]|$)"
)
_SPEAKS_APART = rf"{_AUTHOR}[:.] (?:Respectfully, )?I (?:[a-z]+ ){{0,2}}(?P<how>dissent|concur)\b"
"""South Carolina heads a separate opinion with the judge's name alone, and runs the vote on from it."""
_MEMBER_APART = (
    rf"(?i:(?:vice |acting |board )?(?:member|chair(?:man|woman)?|commissioner)s?) (?P<named>{_NAME}?)"
    rf"(?: (?i:and) [^,]{{3,40}})?, (?P<how>{_HOW}[a-zA-Z ,;-]{{0,80}})\s?[.:] ?\d{{0,2}}$"
)
"""One of an agency's board writes apart."""
_OPINION_BY = (
    rf"(?P<how>{_KIND}(?i: opinion| statement)?|(?i:dissent|concur(?:rence)?|opinion {_KIND}))"
    rf"(?:(?i: (?:filed )?(?:by|of):?) (?:{_AUTHOR}|(?P<bare>{_NAME}))(?:, (?:in )?which .*)?)?[.:]?"
)
_SEPARATE_TITLE = re.compile(rf"(?i:separate )?(?P<how>{_KIND})(?i: opinion| statement)[.:]?")
_STATEMENT = rf"Statement of {_AUTHOR}\b[^.]{{0,160}} respecting"
_SEPARATELY = rf"(?i:separate opinion (?:of|by)) {_AUTHOR}[.:]?$"
_DELIVERED = (
    rf"{_AUTHOR},? ?(?:[^.]{{0,60}}, )?"
    r"(?:(?i:delivered|authored) the.(?:\w+ )?(?i:opinion|judgment)|announced the judgment)"
)
_SIGNED = rf"(?i:opinion(?: for the court filed)? by:? )?{_AUTHOR}[.:]?[\d*]?(?:$| ?—|(?<=[.:\d*]) [A-Z“\"])"
_UNSIGNED = re.compile(r"(?i:per curiam)[.:]?[\d*]?(?:$| ?—| [A-Z])|(?i:by the court|the court)[.:]\*?$")
_OPINION = re.compile(r"(?i:(?:majority |memorandum )?o ?p ?i ?n ?i ?o ?n(?: of the court(?: by)?)?)[.:]?[\d*]?")
_TITLE = re.compile(
    r"(?:[A-Z]+ ){0,3}(?:ORDER|OPINION|MEMORANDUM|DECISION|RULING|JUDGMENT|FINDINGS OF FACT|RECOMMENDATION)\b[^a-z]*"
    r"|(?:Memorandum|Opinion|Decision|Order)(?: (?:and|&|Opinion|Decision|Order))*[.:]?"
)
_EDITORS = re.compile(r"(?i:syllabus(?: by the court| of the court)?|(?:west )?headnotes?)(?:\W{0,4}| \(\d+\))")
_SUMMARY = re.compile(r"(?i:synopsis|(?:case |opinion )?summary)\W{0,4}|Holdings?: [A-Z].*")
_COUNSEL = re.compile(r"(?i:counsel|appearances):?")
_JUDICIAL = re.compile(r"J(?:ustice|USTICE|udge|UDGE|J?\.)|justice|hancellor|V\.C\.")
_HINT = re.compile(r"uriam|URIAM|Holding|oncurring|issenting")
"""Running text that has none of these, and names no judge, heads nothing."""
_GOES_ON = re.compile(r",\s+(?!(?:and|but|in|with|as|except|only|concurring|dissenting|join(?:s|ed)?)\b)[a-z]")
"""Shows that what began as a heading is a sentence."""
_DATED = re.compile(r"\s+(?:FILED|DECIDED):? \w+ \d\d?, \d{4}$")
"""The date that Pennsylvania's courts put beside the author's name."""
_MY_VOTE = re.compile(r"\bI (?:[a-z]+ ){0,2}(?P<how>dissent|concur)\b")
_SHORT = 90
"""Characters that a heading on a row of its own does not exceed."""
_WRAPS = 7
"""Rows over which a judge's heading may run."""


class PartRule(StrEnum):
    """Names each way in which the beginning of a part is known."""

    EDITORS = "publisher's heading"
    LISTED_COUNSEL = "publisher's counsel"
    MEMORANDUM = "publisher's form of memorandum"
    SYLLABUS = "syllabus"
    SUMMARY = "summary"
    COUNSEL = "counsel"
    APART = "judge writing apart"
    STATEMENT = "statement respecting"
    SEPARATE_TITLE = "separate opinion's title"
    OPINION_BY = "separate opinion by"
    VOTE = "vote with reasons"
    DELIVERED = "delivered by"
    UNSIGNED = "per curiam"
    OPINION = "opinion"
    AUTHOR = "author"
    TITLE = "title"
    AUTHOR_APART = "author who votes apart"
    MARKUP = "markup"
    RUNNING_HEAD = "running head"
    AFTER_EDITORS = "no heading after the editors' words"
    EXCERPT = "excerpt with no heading"
    WE = "excerpt that speaks as the court"
    CAPTION = "caption with no heading"
    ANOTHER_JUDGE = "another judge's name"
    UNHEADED_DISSENT = "dissent with no heading"


class Opening(Struct, frozen=True):
    """Describes a heading: what it begins, and the rule that recognised it."""

    part: Part
    rule: PartRule
    heading: str = ""
    author: str = ""
    plurality: bool = False
    sure: bool = True
    """False for words that also stand in a list of votes, or head a section of the court's own."""


class _RowWords:
    """Gives the rules the words at one row, in the forms that they ask for."""

    def __init__(self, rows: Sequence[Row], at: int, profile: Profile) -> None:
        self._rows, self._at, self.profile = rows, at, profile
        self.row = rows[at]
        own = _bare(self.row.text[:600])
        self.own = _DATED.sub("", own) if "FILED" in own or "DECIDED" in own else own
        self.alone = self.own if self.row.opens and len(self.own) < _SHORT and self.own[:1].isupper() else ""
        """The row's words, if they are set off as a heading is."""

    @cached_property
    def joined(self) -> str:
        """Returns the row with the next few, as one line."""
        text = "\n".join(_bare(row.text[:600]) for row in self._rows[self._at : self._at + _WRAPS])
        return " ".join(re.sub(r"-\n(?<=[A-Za-z]-\n)", "", text).split())

    @cached_property
    def wrapped(self) -> str:
        """Returns the row with the next one."""
        return " ".join(_bare(row.text[:400]) for row in self._rows[self._at : self._at + 2])

    @cached_property
    def names_a_judge(self) -> bool:
        """Returns whether a judge is named at the start of a paragraph, and not in a citation's parenthetical."""
        before = self._rows[self._at - 1].text if self._at else ""
        runs_on = before.endswith((",", ";", "-")) and self._rows[self._at - 1].page is self.row.page
        if runs_on or "(" in before[-200:].rpartition(")")[2]:
            return False
        short = len(self.own) < _SHORT and not is_prose(self.own) and not self.own.endswith((".", ":"))
        return bool(_JUDICIAL.search(self.wrapped if short else self.own, 0, _SHORT))


class _HeadingTest(NamedTuple):
    """Names one way in which a part is headed."""

    name: PartRule
    part: Part | None
    """None where the heading's own words say whether the judge concurs or dissents."""
    match: Callable[[_RowWords], re.Match[str] | None]
    sure: bool = True


def _by_a_judge(pattern: str, *forms: str, needs: str = "") -> Callable[[_RowWords], re.Match[str] | None]:
    """Returns a test for a pattern that names a judge, on those of these forms of the row that have what it `needs`."""

    def match(place: _RowWords) -> re.Match[str] | None:
        if not place.names_a_judge:
            return None
        for form in forms:
            if needs in (text := getattr(place, form)) and (found := compiled(pattern).match(text)):
                return found
        return None

    return match


def _by_a_member(place: _RowWords) -> re.Match[str] | None:
    """Matches the heading of a separate opinion in an agency's decision."""
    if not (place.row.opens and ("issenting" in place.own or "oncurring" in place.own)):
        return None
    return compiled(_MEMBER_APART).match(place.own) or compiled(_MEMBER_APART).match(place.wrapped)


def _separately(place: _RowWords) -> re.Match[str] | None:
    """Matches "Separate opinion of", which does not say how the judge votes."""
    return compiled(_SEPARATELY).match(place.alone) if place.alone[:8].lower() == "separate" else None


def _opinion_by(place: _RowWords) -> re.Match[str] | None:
    """Matches "Dissent by" and its like, which a cover lists."""
    folded = place.alone.casefold()
    return compiled(_OPINION_BY).fullmatch(place.alone) if "concur" in folded or "ssent" in folded else None


def _signed(place: _RowWords) -> re.Match[str] | None:
    """Matches a judge's name and office. A title alone is a signature's last line."""
    if not place.names_a_judge:
        return None
    found = _by_a_judge(_SIGNED, "own", "wrapped")(place)
    return found if found and (found["named"] or (found["titled"] and found.end() == len(found.string))) else None


def _delivered(place: _RowWords) -> re.Match[str] | None:
    """Matches "delivered the opinion", unless it begins a syllabus's list of who joined whom."""
    if not place.names_a_judge:
        return None
    listing = re.match(r"\S+, (?:C\. ?)?J\., (?:delivered|announced).*(?:joined|filed|fled|unanimous)", place.own)
    found = None if listing else _by_a_judge(_DELIVERED, "joined")(place)
    if found and re.match(r"[^.]*, conclud(?:ing|ed)\b", place.joined[found.end() :]):
        return None  # a syllabus's account of a divided court
    return (
        None if found and found["named"] and re.search("in which|joined|filed|fled|unanimous", place.joined) else found
    )


_PUBLISHERS_TESTS = (
    _HeadingTest(PartRule.EDITORS, Part.SYLLABUS, lambda place: compiled(place.profile.editors).fullmatch(place.own)),
    _HeadingTest(
        PartRule.LISTED_COUNSEL, Part.FRONT, lambda place: compiled(place.profile.counsel).fullmatch(place.own)
    ),
    _HeadingTest(PartRule.MEMORANDUM, Part.COURT, lambda place: compiled(place.profile.memorandum).match(place.own)),
)
_TESTS = (
    _HeadingTest(PartRule.SYLLABUS, Part.SYLLABUS, lambda place: _EDITORS.fullmatch(place.alone)),
    _HeadingTest(PartRule.SUMMARY, Part.SYLLABUS, lambda place: _SUMMARY.fullmatch(place.alone), sure=False),
    _HeadingTest(PartRule.COUNSEL, Part.FRONT, lambda place: _COUNSEL.fullmatch(place.alone), sure=False),
    _HeadingTest(PartRule.APART, None, _by_a_judge(_APART, "joined", "own")),
    _HeadingTest(PartRule.APART, None, _by_a_member),
    _HeadingTest(PartRule.AUTHOR_APART, None, _by_a_judge(_SPEAKS_APART, "joined", needs=" I ")),
    _HeadingTest(PartRule.STATEMENT, Part.CONCURRENCE, _by_a_judge(_STATEMENT, "joined", needs="Statement of ")),
    _HeadingTest(PartRule.SEPARATE_TITLE, Part.CONCURRENCE, _separately),
    _HeadingTest(PartRule.SEPARATE_TITLE, None, lambda place: _SEPARATE_TITLE.fullmatch(place.alone)),
    _HeadingTest(PartRule.OPINION_BY, None, _opinion_by, sure=False),
    _HeadingTest(PartRule.VOTE, None, _by_a_judge(_VOTE, "joined", "own"), sure=False),
    _HeadingTest(PartRule.DELIVERED, Part.COURT, _delivered),
    _HeadingTest(PartRule.UNSIGNED, Part.COURT, lambda place: _UNSIGNED.match(place.own)),
    _HeadingTest(PartRule.OPINION, Part.COURT, lambda place: _OPINION.fullmatch(place.alone)),
    _HeadingTest(PartRule.AUTHOR, Part.COURT, _signed, sure=False),
    _HeadingTest(PartRule.TITLE, Part.COURT, lambda place: _TITLE.fullmatch(place.alone), sure=False),
)


def opening(rows: Sequence[Row], at: int, profile: Profile) -> Opening | None:
    """Returns what a row begins, by the first rule that fits."""
    row = rows[at]
    if not (row.opens or not at or finished(rows[at - 1].text) or row.text.endswith("headnote")):
        return None
    head = row.text[: 2 * _SHORT]
    plain = is_prose(head) and not (_JUDICIAL.search(head) or _HINT.search(head) or row.byline)
    publishers = () if profile.editors == profile.counsel == profile.memorandum == NEVER else _PUBLISHERS_TESTS
    if plain and not publishers:
        return None
    place = _RowWords(rows, at, profile)
    for rule in publishers if plain else publishers + _TESTS:
        if found := rule.match(place):
            return _described(rule, found, place)
    if row.byline:
        return Opening(
            Part.COURT, PartRule.AUTHOR, place.own[:_SHORT], _surname(place.own.partition(",")[0]), sure=False
        )
    return None


def _described(rule: _HeadingTest, found: re.Match[str], place: _RowWords) -> Opening:
    """Returns the opening that a rule has matched."""
    groups, heading = found.groupdict(), found[0].strip()
    author = _surname(groups.get("named") or groups.get("titled") or groups.get("bare") or "")
    if rule.name == PartRule.UNSIGNED:
        author = PER_CURIAM
    if rule.name == PartRule.DELIVERED:
        heading = found.string[: found.end()] + re.split(r"\.(?: |$)", found.string[found.end() :])[0][:400]
    if rule.name == PartRule.AUTHOR and (vote := _MY_VOTE.match(place.joined[len(place.own) :].strip())):
        return Opening(separate(vote["how"]), PartRule.AUTHOR_APART, heading, author)
    plurality = "announced the judgment" in heading and "opinion of the court" not in heading.lower()
    # "Judge Vane, dissenting in Cole, thought otherwise" begins as a heading does.
    sure = rule.sure and (rule.name is not PartRule.APART or not _GOES_ON.search(groups["how"]))
    return Opening(rule.part or separate(groups["how"]), rule.name, heading, author, plurality, sure)


def separate(words: str) -> Part:
    """Returns the part of a judge who writes apart. One who dissents in part is dissenting."""
    return Part.DISSENT if "dissent" in words.lower() else Part.CONCURRENCE


def writes_apart(rows: Sequence[Row], at: int) -> bool:
    """Returns whether a separate opinion surely begins at this row."""
    found = (
        opening(rows, at, Profile()) if _JUDICIAL.search(rows[at].text, 0, _SHORT) or len(rows[at].text) < 40 else None
    )
    return (
        found is not None
        and found.part in SEPARATE
        and found.rule is not PartRule.VOTE
        and (found.sure or found.rule is PartRule.OPINION_BY)
    )


def names_the_author(line: str) -> bool:
    """Returns whether a line is the one with which a court's opinion begins."""
    bare = _bare(line[:200])
    return bool(compiled(_SIGNED).match(bare) or compiled(_DELIVERED).match(bare) or _UNSIGNED.match(bare))


def _bare(text: str) -> str:
    """Returns a row's words without page marks and paragraph numbers."""
    marked = "*" in text or "¶" in text or text.startswith(("[", "Page ")) or text[1:2].isdigit()
    bare = _MARKS.sub("", text) if marked else text
    return (" ".join(filter(None, bare.split(" "))) if "  " in bare else bare).strip()


def _surname(name: str) -> str:
    """Returns the last word of a name, as a sentence would write it."""
    words = re.sub(r",? (?i:jr|sr)\.|, I+$", "", name).strip(" .:,").split()
    return "" if not words else words[-1].title() if words[-1].isupper() else words[-1]
