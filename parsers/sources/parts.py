"""Marks whose words each row holds: the publisher's, the court's, or a judge's who writes apart."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby

from msgspec import Struct
from msgspec.structs import replace

from engine.model.source import Opinion, Part
from parsers.document import Page, Row, is_prose
from parsers.sources import headings
from parsers.sources.headings import SEPARATE, Opening, PartRule
from parsers.sources.profiles import NEVER, Profile, compiled

DISPOSITION = re.compile(
    r"(?:(?i:\bso ordered|\bit is (?:hereby |therefore )?ordered)|\b(?:AFFIRM|REVERSE|VACATE|REMAND|DISMISS)(?:E?D)?\b"
    r"|\b(?:GRANTED|DENIED)\b|\b(?i:affirmed|reversed|vacated|remanded|dismissed|denied)(?: in part)?[.,]?$"
    r"|\b[Ww]e (?:\w+ )?(?:affirm|reverse|vacate|remand)\b|\bconsistent with this opinion)"
)
"""The words with which a court ends its opinion."""
_HEAD = re.compile(
    r"(?:(?P<author>[A-Z][\w'’]+), (?:[A-Z]\. ?)*J\.,? )?\(?(?P<how>(?:[Dd]issenting|[Cc]oncurring)(?! [a-h,j-z])"
    r"|(?<=\()(?:dissent|concurrence)(?=\)))|(?P<syllabus>^Syllabus|\tSyllabus)|Opinion of the Court|Per Curiam"
)
_MY_DISSENT = re.compile(r"(?:^|[.,] )I (?:must |therefore )*(?:respectfully )?dissent(?: in part)?\.$")
_REASONS_FOLLOW = re.compile(r"as follows|the following (?:memorandum|opinion)")
_MYSELF = re.compile(
    r"(?:^|[.,:] |that |[a-z]ly )I (?:[a-z]+ly |do not |cannot |would )?"
    r"(?:agree|disagree|join|write|concur|dissent|would|part|believe|think)\b"
)
_OURSELVES = re.compile(
    r"\b(?:[Ww]e (?:[a-z]+ed|hold|held|conclude|agree|turn|review|have|do|find)|[Tt]h(?:is|e) Court finds)\b"
)
_THE_OTHERS = re.compile(r"\b(?:[Tt]he majority(?! of)|[Mm]y colleagues|[Tt]he Court today|[Ii]n my view)\b")
_PUBLISHERS = frozenset({Part.SYLLABUS, Part.FRONT})
_RUNNING_TEXT = re.compile(r" [a-z]{2,},? [a-z]+,? [a-z]{2,}")
_LONGEST_FRONT = 9000
"""Characters of prose in a caption and its list of counsel."""
_A_LINE_OR_TWO = 300
"""Characters of prose that may stand between two headings of one opinion."""
_COVER = 1500
"""Characters of prose on a cover that comes before a syllabus."""
_HEADINGS = 5
"""Rows within which an opinion's text follows its author's name."""
_OPENING_ROWS = 40
"""Rows within which a judge who writes apart says so."""


class Parts(Struct, frozen=True):
    """Holds what the marking of a case's rows found."""

    opinions: tuple[Opinion, ...] = ()
    first: int = 0
    """The index of the row at which the first opinion begins."""
    edited: bool = False
    """Editors wrote a summary or headnotes for it."""


def mark(rows: Sequence[Row], profile: Profile, *, excerpt: bool) -> Parts:
    """Sets the part and opinion of each row of a case's body. An `excerpt` lacks the case's first page."""
    return _Marker(rows, profile).mark(excerpt=excerpt)


def mark_notices(rows: Sequence[Row], profile: Profile) -> None:
    """Marks a publisher's flags, and whatever it prints after the document, as none of the document's words."""
    notice, closing, closed = compiled(profile.notice), compiled(profile.closing), False
    for at, row in enumerate(rows) if {profile.notice, profile.closing} != {NEVER} else ():
        closed = closed or (len(rows) - at < _OPENING_ROWS and bool(closing.match(row.text)))
        if closed or notice.match(row.text):
            row.part = Part.FRONT


class _Marker:
    """Weighs a case's headings, running heads and markup against where they stand."""

    def __init__(self, rows: Sequence[Row], profile: Profile) -> None:
        self.rows, self.profile = rows, profile
        self._prose = [0, *accumulate(len(row.text) if is_prose(row.text[:300]) else 0 for row in rows)]
        begins, top = compiled(profile.text_begins), rows[:400] if profile.text_begins != NEVER else ()
        self._start = max((at for at, row in enumerate(top) if begins.fullmatch(row.text)), default=0)
        self.openings = {at: found for at in range(len(rows)) if (found := headings.opening(rows, at, profile))}
        self._heads = {page: _in_the_head(page) for page in dict.fromkeys(row.page for row in rows)}
        self._drop_those_within_a_syllabus()
        self._add_containers()
        self._add_running_heads()
        self.openings = {
            at: found for at, found in sorted(self.openings.items()) if at >= self._start or found.part is Part.SYLLABUS
        }

    def mark(self, *, excerpt: bool) -> Parts:
        """Sets every row's part and opinion."""
        front, first, opening = self._front(excerpt=excerpt)
        found = self._opinions(first, opening) if first < len(self.rows) else {}
        part, number, numbers = Part.FRONT, 0, {at: number for number, at in enumerate(found, 1)}
        for at, row in enumerate(self.rows):
            if at in found:
                part, number = found[at].part, numbers[at]
            elif at in front and at < first:
                part = front[at]
            row.part, row.opinion = part, number
        opinions = (Opinion(numbers[at], o.author, o.plurality, o.heading, o.rule.value) for at, o in found.items())
        return Parts(tuple(opinions), min(first, len(self.rows)), Part.SYLLABUS in front.values())

    def _between(self, start: int, end: int | None = None) -> int:
        """Returns the characters of prose from one row to another, or to the end."""
        return self._prose[-1 if end is None else end] - self._prose[start]

    def _drop_those_within_a_syllabus(self) -> None:
        """Drops the judges' headings on any page after which the running heads still say "Syllabus"."""
        heads = [said.part if said else None for said in self._heads.values()]
        within = {page for at, page in enumerate(self._heads) if heads[at : at + 2] == [Part.SYLLABUS] * 2}
        kept = self.openings.items()
        self.openings = {at: o for at, o in kept if o.part in _PUBLISHERS or self.rows[at].page not in within}

    def _add_containers(self) -> None:
        """Adds an opening wherever the markup begins a part. A heading there may say more exactly whose it is."""
        for at, row in enumerate(self.rows):
            container, own = row.container, self.openings.get(at)
            if container is None or container.part is None:
                continue
            if at and container is self.rows[at - 1].container:
                if own and container.part in _PUBLISHERS and own.part is not Part.SYLLABUS:
                    del self.openings[at]
            elif not (own and own.sure and container.part is Part.COURT and own.part in (*SEPARATE, Part.SYLLABUS)):
                own = own or Opening(container.part, PartRule.MARKUP)
                plurality = own.plurality or container.plurality
                self.openings[at] = replace(
                    own, part=container.part, rule=PartRule.MARKUP, plurality=plurality, sure=True
                )

    def _add_running_heads(self) -> None:
        """Adds an opening where a page's head names a new part and its text shows no heading."""
        current: Part | None = None
        at = 0
        for page, group in groupby(self.rows, lambda row: row.page):
            first, at = at, at + len(list(group))
            own = [found for each in range(first, at) if (found := self.openings.get(each)) and found.sure]
            said = self._heads[page]
            if said and said.part is Part.SYLLABUS and current in (None, Part.SYLLABUS):
                self.openings.setdefault(first, said)
                current = said.part
            elif said and said.part not in (Part.SYLLABUS, current) and all(o.part is Part.SYLLABUS for o in own):
                in_part = said.part in SEPARATE and current in SEPARATE and "part" in said.heading
                if not in_part:
                    self.openings[first], current = said, said.part
            current = own[-1].part if own else current

    def _front(self, *, excerpt: bool) -> tuple[dict[int, Part], int, Opening]:
        """Returns the parts that come before the first opinion, by row, with that opinion's row and opening."""
        first = self._first_opinion()
        before = {at: found for at, found in self.openings.items() if first is None or at < first}
        edited = [at for at, found in before.items() if found.part is Part.SYLLABUS and found.sure]
        front: dict[int, Part] = {at: found.part for at, found in before.items() if found.part in _PUBLISHERS}
        front |= {self._start: Part.FRONT} if self._start else {}
        if first is not None:
            if not front and self._between(0, first) > _LONGEST_FRONT:
                front[0] = Part.UNCERTAIN
            return front, first, self.openings[first]
        if edited:  # nothing shows where the editors stop, so only the paragraph or page that they head is theirs
            last = max(at for at, found in before.items() if found.part in _PUBLISHERS and found.sure)
            return (
                front,
                self._end_of_matter(last, headed=last == edited[0]),
                Opening(Part.UNCERTAIN, PartRule.AFTER_EDITORS),
            )
        listed = next((at for at, found in before.items() if found.rule is PartRule.OPINION_BY), None)
        if listed is not None and self._between(0, listed) < _COVER:  # it may be the cover of either opinion
            return front, listed, replace(before[listed], part=Part.UNCERTAIN)
        if excerpt and self._speaks_as_the_court():
            return {}, 0, Opening(Part.COURT, PartRule.WE)
        if excerpt:
            return {}, 0, Opening(Part.UNCERTAIN, PartRule.EXCERPT)
        return front, self._start, Opening(Part.COURT, PartRule.CAPTION)

    def _speaks_as_the_court(self) -> bool:
        """Returns whether the text, up to any separate opinion, says "we" and never speaks as one judge."""
        end = next((at for at, found in self.openings.items() if found.part in SEPARATE), len(self.rows))
        text = " ".join(row.text for row in self.rows[:end])
        return len(_OURSELVES.findall(text)) > 1 and not (_MYSELF.search(text) or _THE_OTHERS.search(text))

    def _end_of_matter(self, last: int, *, headed: bool) -> int:
        """Returns the row after the editors' last sign: after its page, its paragraph, or the one that it `headed`."""
        rows = self.rows
        if self.openings[last].rule == PartRule.RUNNING_HEAD:
            return next((at for at in range(last, len(rows)) if rows[at].page is not rows[last].page), len(rows))
        later = (at for at in range(last + 1, len(rows)) if rows[at].opens)
        return next((at for at in later if at > last + 1 or not headed), len(rows))

    def _first_opinion(self) -> int | None:
        """Returns the row of the first opinion's heading. One on a cover gives way to one after the syllabus."""
        first: int | None = None
        editors: Opening | None = None
        for at, found in self.openings.items():
            if first is not None and self._between(first, at) > _COVER:
                break
            if found.part is Part.SYLLABUS or (found.part is Part.FRONT and found.sure):
                editors = editors if editors and editors.sure and first is None else found
                if first is None or found.sure or self._later_heading(at):
                    first = None
            elif first is None and self._begins(at, found, edited=bool(editors and editors.sure)):
                first = at
            elif first is not None and found.part is Part.COURT and self.openings[first].part in SEPARATE:
                listed = not self.openings[first].sure and self._between(first, at) < _A_LINE_OR_TWO
                first = at if listed and self._begins(at, found, edited=False) else first
        return first

    def _later_heading(self, start: int) -> bool:
        """Returns whether the court's opinion is headed somewhere after a row."""
        later = ((at, found) for at, found in self.openings.items() if at > start and found.part is Part.COURT)
        return any(found.rule != PartRule.TITLE and self._begins(at, found, edited=False) for at, found in later)

    def _begins(self, at: int, found: Opening, *, edited: bool) -> bool:
        """Returns whether a heading can begin a case's first opinion, and is no signature or last section."""
        before, after = self._between(self._start, at), self._between(at)
        if found.rule in (PartRule.MARKUP, PartRule.DELIVERED):
            return found.part is not Part.FRONT
        if found.part in SEPARATE:
            return (edited or before < _COVER) and (found.sure or self._first_person(at))
        if found.part is not Part.COURT:
            return False
        if edited:
            return found.sure or after > 0
        if found.rule is PartRule.AUTHOR and not self._text_follows(at):
            return False  # the trial judge, or one of the panel
        return (before <= after / 2 and (before < _LONGEST_FRONT or found.rule != PartRule.TITLE)) or (
            found.sure and not before
        )

    def _text_follows(self, at: int) -> bool:
        """Returns whether running text follows a name, with at most a heading or two between."""
        found = self.openings[at]
        # An author is mostly named in capitals and a trial judge is not, so more may stand between.
        reach = 3 * _HEADINGS if found.author.upper() in found.heading else _HEADINGS
        ahead = range(at + 1, min(at + reach, len(self.rows)))
        named = (
            each for each in ahead if (o := self.openings.get(each)) and o.author and (o.sure or o.part is found.part)
        )
        end = next(named, ahead.stop)
        if any(row.text.endswith("JJ.") for row in self.rows[at:end]):
            return False  # the first of a list of the panel
        return any(_RUNNING_TEXT.search(row.text) for row in self.rows[at:end])

    def _first_person(self, at: int) -> bool:
        """Returns whether the rows after a heading speak as one judge who writes apart."""
        return bool(_MYSELF.search(" ".join(row.text[:600] for row in self.rows[at : at + _OPENING_ROWS])[:3000]))

    def _opinions(self, first: int, opening: Opening) -> dict[int, Opening]:
        """Returns each opinion's opening, by its row. Headings with no text between them are one opinion's."""
        found, since = {first: opening}, first
        for at, new in self.openings.items():
            if at <= first or new.part in _PUBLISHERS:
                continue
            current, written = found[since], self._between(since, at)
            same = new.part is current.part and (new.author == current.author or not (new.author and current.author))
            if same and (written < _A_LINE_OR_TWO or new.rule == PartRule.RUNNING_HEAD or new.part is Part.COURT):
                if new.author and not current.author and written < _COVER and (new.sure or self._text_follows(at)):
                    found[since] = replace(new, plurality=new.plurality or current.plurality)
            elif self._corrects_the_author(at, new, current, written):
                found[since] = new
            elif later := self._later_opinion(at, new, current, written):
                since = max(since + 1, self._caption_start(at))
                found[since] = later
        return self._with_unheaded_dissent(found)

    def _corrects_the_author(self, at: int, new: Opening, current: Opening, written: int) -> bool:
        """Returns whether a name heads the court's text, where an earlier one only stood in its caption."""
        named = current.rule is PartRule.AUTHOR and new.part is Part.COURT and bool(new.author)
        return named and written < _COVER and self._text_follows(at) and not self._first_person(at)

    def _later_opinion(self, at: int, new: Opening, current: Opening, written: int) -> Opening | None:
        """Returns the opening of another opinion, if a heading that follows the first is one."""
        if new.rule in (PartRule.MARKUP, PartRule.RUNNING_HEAD) or (
            new.rule == PartRule.DELIVERED and current.part is not Part.COURT
        ):
            return new
        if new.part in SEPARATE:
            if current.part is Part.COURT and written < _A_LINE_OR_TWO and not new.sure:
                return None  # a cover's list of who wrote
            if new.sure or self._first_person(at) or _REASONS_FOLLOW.search(new.heading):
                return new
            followed = new.rule == PartRule.OPINION_BY and written > _COVER and self._between(at) > _A_LINE_OR_TWO
            return new if followed else None
        if new.rule == PartRule.AUTHOR and written > _A_LINE_OR_TWO and new.author != current.author:
            speaks = self._text_follows(at) and self._first_person(at)
            return replace(new, part=Part.UNCERTAIN, rule=PartRule.ANOTHER_JUDGE) if speaks else None
        if (
            new.sure
            and current.part in (*SEPARATE, Part.UNCERTAIN)
            and written < _A_LINE_OR_TWO
            and new.rule != PartRule.OPINION
        ):
            return new  # what came before was a cover's list
        return None

    def _caption_start(self, at: int) -> int:
        """Returns the top of the page if an opinion has a caption of its own there, and otherwise its heading."""
        page, top = self.rows[at].page, at
        while top and self.rows[top - 1].page is page and at - top < _OPENING_ROWS:
            top -= 1
        afresh = page.number == 1 and top and self.rows[top - 1].page is not page
        return top if afresh and self._between(top, at) < _A_LINE_OR_TWO else at

    def _with_unheaded_dissent(self, found: dict[int, Opening]) -> dict[int, Opening]:
        """Returns the openings, and one more if the court's opinion ends by dissenting: a heading was missed."""
        starts = [*found, len(self.rows)]
        for start, end in zip(found, starts[1:], strict=True):
            if found[start].part is not Part.COURT:
                continue
            ending = range(max(start, end - _OPENING_ROWS), end)
            mine = next((at for at in ending if _MY_DISSENT.search(self.rows[at].text[-80:])), None)
            if mine is not None:
                ended = (at + 1 for at in range(mine - 1, start, -1) if DISPOSITION.search(self.rows[at].text[-80:]))
                unheaded = {next(ended, start): Opening(Part.UNCERTAIN, PartRule.UNHEADED_DISSENT)}
                return dict(sorted((found | unheaded).items()))
        return found


def _in_the_head(page: Page) -> Opening | None:
    """Returns the part that a page's running head or footer names."""
    for text in page.furniture:
        if found := _HEAD.search(text) if len(text) < 160 and not is_prose(text) else None:
            how = headings.separate(text) if found["how"] else Part.SYLLABUS if found["syllabus"] else Part.COURT
            return Opening(how, PartRule.RUNNING_HEAD, text, (found["author"] or "").title())
    return None
