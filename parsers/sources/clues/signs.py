"""Finds the signs of who wrote a document: a court, a party, a publisher, or someone making notes."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.model.identity import About, Clue, Where
from parsers.document import Row
from parsers.sources import captions
from parsers.sources.clues.front import Front, plain
from parsers.sources.headings import names_the_author

_AUTHOR = re.compile(
    r"(?i:opinion (?:for|of) the court (?:was )?(?:filed|delivered)|delivered the.opinion|^opinion by\b)"
    r"|^[\w .'’-]{3,40}, (?:\w+ ){0,3}(?:Judge|Justice|J\.),? \(?(?:concurring|dissenting|(?i:dissents|concurs))"
    r"|, (?:C\.)?J\., (?:DISSENTS|CONCURS)"
)
_OFFICE = re.compile(r"J(?:ustice|USTICE|udge|UDGE|[A-Z.])|[Oo]pinion|OPINION|URIAM|uriam|COURT|hancellor|HANCELLOR")
"""Every byline has one of these, which are quickly looked for."""
_DECIDES = re.compile(
    r"\b(?:[Ww]e (?:\w+ )?(?:hold|conclude|agree with|disagree|affirm|reverse|vacate|remand|granted (?:certiorari"
    r"|review))\b"
    r"|I (?:\w+ )?(?:dissent|concur)\b"
    r"|(?i:it is (?:so |hereby |therefore )?ordered|^so ordered)|(?:AFFIRMED|REVERSED|VACATED|GRANTED|DENIED|ORDERED)\b"
    r"|^(?:Affirmed|Reversed|Vacated)\b|judgment\b.{0,60}\bis\s+(?:affirmed|reversed|vacated))",
    re.M,
)
_PAGE_MARK = re.compile(
    r"\*(?<!at \*)(?<![\w*]\*)\d{1,4}\b|\*(?<=\w\*)\d{2,4}(?=[A-Za-z ])|^(?:Page \d+ U\. ?S\. \d|[{\[]?¶ ?\d)", re.M
)
_SERVICE = re.compile(r"West Headnotes|Attorneys and Law Firms|LexisNexis|Thomson Reuters")
_MEMO_FIELD = re.compile(r"(?im)^\W*(to|from|re|subject)\s*:")
_NOTES = re.compile(
    r"(?im)\b(?:my|research|reading|working|case|class|attorney) notes\b|^\W*notes(?: on\b| re\b|\W*$)"
    r"|\bwork.product\W*$"
    r"|\bcase (?:brief|digest)\b(?!s)|^\W*draft\b|\b(?:research|bench|legal|office) memo"
    r"|\bmemo(?:randum)? to (?:the )?file"
    r"|^\W*(?:memo|summary of .* v\. .*)\W*$"
)
_DIGEST = re.compile(
    r"(?im)^\W*(facts|issues?|holding|held|rule|reasoning|takeaways?|relevance|summary|why it matters)\W{0,2}(?::|$)"
)
_TALK = re.compile(
    r"(?i)\b(?:our (?:client|brief|argument|motion|side|facts)\b"
    r"|(?:good|bad|helpful|useful)\b.{0,20}\bfor (?:us|our)\b"
    r"|(?:key|useful|best|possible) (?:quot|language)|TO-?DO\b|we (?:should|could|can|might) (?:cite|quote|argue)\b"
    r"|(?:use|cite) (?:this|it) (?:in|for)\b|note to self)"
)
_REPORTS = re.compile(
    r"\b[Tt]he (?:[\w.]+ ){0,2}(?:[Cc]ourt|Circuit|panel|majority) (?:held|said|wrote|reasoned|explained)\b"
)
_ADVOCACY = re.compile(
    r"(?im)\brespectfully (?:submit|request|move|ask|urge|pray)|^\W*table of authorities"
    r"|^\W*certificate of (?:service|compliance)"
    r"|\b(?:this|the) court should (?:affirm|reverse|grant|deny|dismiss)"
)
_FILED = re.compile(r"\d WL \d+ \(.*\) \(((?:Appellate|Trial|Expert) (?!Order)[A-Z][^()]+|[^()]*Transcript)\)$")
"""Westlaw heads a party's paper as it does an opinion, but for these words."""
_PUBLISHED = re.compile(
    r"(?i:law (?:review|journal|quarterly)|\bjournal of\b|^restatement\b|research service|\bISBN\b"
    r"|\ball rights reserved"
    r"|accountability office|working paper)|\bL\. ?(?:Rev|REV|J)\.|\[Vol\. |^(?:\d+ )?[A-Z][\w'’]+ on [A-Z]\w+.* §"
)
_TABS = ("U.S. Code", "Notes")
"""These stand over each section at Cornell's site, where the second is no label of the page."""
_AUTHOR_WITHIN = 400
"""Rows of headnotes and counsel that may stand before an opinion begins."""
_LABELLED_WITHIN = 6
"""Lines at the top in which notes or a draft say what they are."""


class WriterSign(NamedTuple):
    """A sign is a named test, which returns the words that show it."""

    name: str
    about: About
    where: Where
    find: Callable[[Front], str]


def _found(pattern: re.Pattern[str], *texts: str) -> str:
    return next((found[0].strip() for found in map(pattern.search, texts) if found), "")


def author(rows: Sequence[Row]) -> str:
    """Returns the first of these rows that names a judge as an opinion's author."""
    if byline := next((row.text for row in rows if row.byline), ""):
        return plain(byline)[:60]
    lines = (plain(row.text[:200]) for row in rows if _OFFICE.search(row.text, 0, 200))
    # "Judge Ames" alone is also how a filing's caption names the judge who is assigned.
    authors = (line for line in lines if not re.match(r"(?i)(?:\w+ )?judge\b(?!.*(?:deliver|wrote|[.:]$))", line))
    return next((line[:60] for line in authors if names_the_author(line) or _AUTHOR.search(line)), "")


def _above_any_court(front: Front) -> str:
    """Returns the top of the document, which is a court's own letterhead if a court is named there first."""
    top = [line.text for line in front.lines[: 2 * _LABELLED_WITHIN]]
    top = [text for above, text in pairwise(["", *top]) if (above, text) != _TABS]
    return (
        ""
        if any(captions.COURT.search(text) and ":" not in text for text in top[:2]) and not _found(_NOTES, *top[:1])
        else "\n".join(top)
    )


def _memo_heading(front: Front) -> str:
    fields = {field.title() for field in _MEMO_FIELD.findall(_above_any_court(front))}
    return ", ".join(sorted(fields)) if len(fields) > 1 else ""


def _digest_headings(front: Front) -> str:
    found = {heading.lower() for heading in _DIGEST.findall(front.opening)}
    return (
        ", ".join(sorted(found)) if len(found) > 1 and found - {"facts", "issue", "issues", "summary", "rule"} else ""
    )


def _advocacy(front: Front) -> str:
    """Returns the words with which a party argues. Their commonest are looked for first, which is far quicker."""
    needs = ("respectfully ", "table of authorities", "certificate of ", "court should ")
    texts = (text for text in (front.opening, front.closing) if any(map(text.lower().__contains__, needs)))
    return _found(_ADVOCACY, *texts)


def names_a_journal(head: str) -> bool:
    """Returns whether a running head has a journal's name and its volume."""
    return bool(re.search(r"(?i)\b(?:review|journal|quarterly|L\. ?(?:rev|j)\.)[^\d]{0,70}\bvol(?:\.|ume) ?\d", head))


def _filed(front: Front) -> str:
    found = (_FILED.search(line.text) for line in front.lines[:_LABELLED_WITHIN])
    return next((each[1] for each in found if each), "")


def _published(front: Front) -> str:
    lines = [line.text for line in front.caption[:25] if not line.prose]
    feet = [text for page in front.pages[:3] for text in page.footers]
    return _found(_PUBLISHED, *(head for head, _ in front.heads.most_common(40)), *lines, *feet)


MEMO = "is headed as a memo"
LABELLED = "calls itself notes or a draft"
FILED = "is a service's copy of a filed paper"
REPORTED = "tells what a court said"
_SIGNS = (
    WriterSign("names the judge who wrote it", About.AUTHOR, Where.TEXT, lambda f: author(f.rows[:_AUTHOR_WITHIN])),
    WriterSign("decides something", About.JUDICIAL, Where.TEXT, lambda f: _found(_DECIDES, f.opening, f.closing)),
    WriterSign(
        "marks a reporter's pages", About.JUDICIAL, Where.TEXT, lambda f: _found(_PAGE_MARK, f.opening, f.closing)
    ),
    WriterSign(
        "has a publisher's headings", About.SERVICE, Where.TEXT, lambda f: _found(_SERVICE, f.opening, f.closing)
    ),
    WriterSign(MEMO, About.COMMENTARY, Where.HEADING, _memo_heading),
    WriterSign(
        LABELLED,
        About.COMMENTARY,
        Where.HEADING,
        lambda f: _found(_NOTES, *(line[:80] for line in _above_any_court(f).split("\n")[:_LABELLED_WITHIN])),
    ),
    WriterSign("has the headings of a case summary", About.COMMENTARY, Where.TEXT, _digest_headings),
    WriterSign("speaks of using a case", About.COMMENTARY, Where.TEXT, lambda f: _found(_TALK, f.opening)),
    WriterSign(
        REPORTED, About.COMMENTARY, Where.TEXT, lambda f: _found(_REPORTS, "\n".join(f.opening.split("\n")[:4])[:400])
    ),
    WriterSign(FILED, About.ADVOCACY, Where.HEADING, _filed),
    WriterSign("argues for a party", About.ADVOCACY, Where.TEXT, _advocacy),
    WriterSign("names a journal or publisher", About.PUBLISHED, Where.HEADING, _published),
)


def find(front: Front, *, commentary: bool) -> Iterator[tuple[str, Clue]]:
    """Yields the name and the clue of each sign that the document shows. Those of `commentary` may be left out."""
    for sign in _SIGNS:
        if (commentary or sign.about is not About.COMMENTARY) and (words := sign.find(front)):
            yield sign.name, Clue(sign.about, f"{sign.name} (“{words}”)", sign.where)
