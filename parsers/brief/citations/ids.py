"""Chooses, among the citations before an Id., the one that it means. That is the last, unless its pin cannot be."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.model.identity import LONGEST_CASE, Kind
from engine.model.pack import Authority, Citation, Pin
from engine.model.source import LINE, PARAGRAPH, SECTION
from engine.text.case_names import search_words
from parsers.authorities import provisions, works
from parsers.authorities.reporters import is_database, is_supreme
from parsers.brief.citations.reading import INHERITED
from parsers.brief.citations.register import Entry, distance
from parsers.brief.citations.wording import Wording
from parsers.brief.citations.written import Written

_FEW_PARAGRAPHS = 10
"""A writer who goes through a pleading in order skips no more than this many, or as many pages, at once."""
_FEW_PAGES = 60
"""Pages within which a pin is taken to stay in the case that begins before it, or the paper last pinned near it."""


class Earlier(NamedTuple):
    """This is a resolved citation, with the way that it is written."""

    citation: Citation
    written: Written
    entry: Entry | None


def meant(
    citation: Citation, earlier: Sequence[Earlier], nested: Earlier | None, paper: Earlier | None, wording: Wording
) -> Earlier | None:
    """Returns what an Id. refers to, of the `earlier` citations, which come nearest first.

    `nested` is the last citation inside the nearest one, and `paper` the last of the record by paragraph, however far
    back.
    """
    possible = (each for at, each in enumerate(earlier) if _could_mean(citation, each, earlier[at + 1 :], wording))
    last = next(possible, None)
    if last is None or not (citation.pins and citation.pins[0].ranges):
        return last
    others = [each for each in (nested, *earlier) if each and each is not last]
    pin, nearest = citation.pins[0], earlier[0].citation.id
    if pin.text.startswith("*") and _has_only_printed_pages(last.citation):
        fitting = (each for each in others if _has_star_pages(each.citation))
    elif pin.paginations == (PARAGRAPH,) and _is_pinned_by_page(last.citation, wording):
        filed = paper.citation.authority if paper else None
        named = filed and wording.names_between(nearest, citation.id, filed.name.rstrip("."))
        fitting = (
            each for each in (*others, *([paper] if paper and named else ())) if is_a_paper_in_paragraphs(each.citation)
        )
    elif pin.paginations in ((SECTION,), (LINE,)) and _has_only_printed_pages(last.citation):
        fitting = (each for each in others if any(own.paginations == pin.paginations for own in each.citation.pins))
    elif _is_an_appendix_page(pin) and not _is_the_record(last.citation):
        fitting = (each for each in others if any(map(_is_an_appendix_page, each.citation.pins)))
    elif _has_no_such_page(last.citation, citation):
        # Further off than the paragraph, pages fit by chance.
        near = (each for each in others if each.written.paragraph == last.written.paragraph)
        fitting = (each for each in near if _reaches(each.citation, citation) or _goes_on_in(each.citation, pin))
    elif _is_far_into_a_paper(pin, last.citation) or _is_before_a_case(citation, last.citation):
        fitting = (each for each in others if _is_named_and_reaches(each.citation, citation, nearest, wording))
    else:
        return last
    return next(fitting, last)


def in_division(authority: Authority, division: str, pins: Sequence[Pin]) -> Authority:
    """Returns what `Id. art. II, § 1` or `Id. No. 78` means: the same code or series, at that division.

    A paper's or a book's divisions are all in the one document.
    """
    code, *old = re.split(r",? (?:(?i:art|amend|tit|ch|pt|no)\.|§)", authority.name, maxsplit=1)
    if authority.provision:
        section = "".join(f", {pin.text}" for pin in pins[:1] if pin.paginations == (SECTION,))
        found = provisions.find(f"{code} {division}{section}")
    elif old and division.startswith("No"):
        found = works.named(f"{code} {division}")
    else:
        return authority
    unknown = Authority(Kind.OTHER, f"{code} {division}") if authority.provision else authority
    return next((each.authority for each in found if each.start == 0), unknown)


def _has_only_printed_pages(citation: Citation) -> bool:
    """Returns whether a case is cited by a reporter's pages, with no sign of star pages."""
    case = citation.authority
    if case is None or case.kind is not Kind.CASE or not case.cites:
        return False
    starred = any(pin.text.startswith("*") for pin in citation.pins)
    return not starred and all(cite.page and not cite.dated for cite in case.cites)


def _is_pinned_by_page(citation: Citation, wording: Wording) -> bool:
    """Returns whether a case is pinned or is federal, with no sign that its court numbers its paragraphs."""
    case = citation.authority
    if case is None or case.kind is not Kind.CASE or not case.cites or wording.has_paragraph_sign(citation.id):
        return False
    if not (citation.pins or is_supreme(case.cites[0]) or case.cites[0].reporter.startswith("F.")):
        return False
    numbered = any(pin.paginations == (PARAGRAPH,) for pin in citation.pins)
    return not numbered and all(is_database(cite) or not cite.dated for cite in case.cites)


def _has_star_pages(citation: Citation) -> bool:
    return citation.authority is not None and any(map(is_database, citation.authority.cites))


def is_a_paper_in_paragraphs(citation: Citation) -> bool:
    """Returns whether a citation is to numbered paragraphs of the record."""
    return _is_the_record(citation) and any(pin.paginations == (PARAGRAPH,) for pin in citation.pins)


def _is_the_record(citation: Citation) -> bool:
    return citation.authority is not None and citation.authority.kind is Kind.RECORD


def _is_an_appendix_page(pin: Pin) -> bool:
    """Returns whether a pin is a page such as `19a`, which no reporter or code has."""
    page = pin.ranges[0][0] if pin.ranges and pin.paginations != (SECTION,) else ""
    return page.endswith("a") and page[:-1].isdecimal()


def _has_no_such_page(last: Citation, citation: Citation) -> bool:
    """Returns whether an Id.'s page is too far outside a case to be a slip, or follows a code, which has no pages."""
    authority = last.authority
    if authority is None or citation.pins[0].paginations != INHERITED or citation.pins[0].text.startswith("*"):
        return False
    if authority.kind is not Kind.CASE:
        return authority.provision is not None and not authority.cites and not _could_be_its_section(last, citation)
    pages = [distance(citation, cite) for cite in authority.cites]
    return bool(pages) and all(past is not None and not -_FEW_PAGES <= past <= LONGEST_CASE for past in pages)


def _could_be_its_section(law: Citation, citation: Citation) -> bool:
    """Returns whether an Id.'s number is near enough to a section's to be one that lacks its sign."""
    return bool(law.pins and law.pins[0].ranges) and citation.pins[0].text[:2] == law.pins[0].ranges[0][0][:2]


def _reaches(case: Citation, citation: Citation) -> bool:
    """Returns whether an Id.'s pin is one of the first pages of a case or an article."""
    pages = (distance(citation, cite) for cite in (case.authority.cites if case.authority else ()))
    return any(past is not None and 0 <= past <= _FEW_PAGES for past in pages)


def _goes_on_in(paper: Citation, pin: Pin) -> bool:
    """Returns whether a page is close to the one at which something with no first page was cited."""
    if paper.authority is None or paper.authority.cites or not (paper.pins and paper.pins[0].ranges):
        return False
    page, before = pin.ranges[0][0], paper.pins[0].ranges[0][0]
    paged = paper.pins[0].paginations not in ((PARAGRAPH,), (SECTION,)) and (page + before).isdecimal()
    return paged and abs(int(page) - int(before)) <= _FEW_PARAGRAPHS


def _is_far_into_a_paper(pin: Pin, last: Citation) -> bool:
    """Returns whether a page is far from the one at which a paper in the record has just been cited."""
    if last.authority is None or last.authority.kind is not Kind.RECORD or not (last.pins and last.pins[0].ranges):
        return False
    page, before = pin.ranges[0][0], last.pins[0].ranges[0][0]
    return page.isdecimal() and before.isdecimal() and abs(int(page) - int(before)) > _FEW_PAGES


def _is_before_a_case(citation: Citation, last: Citation) -> bool:
    """Returns whether an Id.'s page comes before the first page of the case that has just been cited."""
    pages = [distance(citation, cite) for cite in (last.authority.cites if last.authority else ())]
    return bool(pages) and all(past is not None and past < 0 for past in pages)


def _is_named_and_reaches(case: Citation, citation: Citation, nearest: str, wording: Wording) -> bool:
    """Returns whether the words since the nearest citation speak of a case, and an Id.'s pin is one of its pages."""
    if case.authority is None or case.authority.kind is not Kind.CASE:
        return False
    words = search_words(case.authority.name) if _reaches(case, citation) else ()
    return any(wording.uses_between(nearest, citation.id, word) for word in words)


def _could_mean(citation: Citation, earlier: Earlier, before: Sequence[Earlier], wording: Wording) -> bool:
    """Returns whether an Id. may mean this citation, and not one of those before it.

    A provision is passed over if the sentence merely names it, or if it has no pages for the pin.
    """
    authority, written = earlier.citation.authority, earlier.written
    if _is_numbered_otherwise(citation, earlier, before, wording):
        return False
    if authority is None or authority.provision is None or authority.cites:
        return True
    pin = citation.pins[0] if citation.pins else None
    other = next((each for each in before if not (each.citation.authority and each.citation.authority.provision)), None)
    if other is None or (pin and pin.paginations == (SECTION,)):
        return True
    if pin is None:
        return not (written.textual and written.tentative and other.written.paragraph == written.paragraph)
    cites = other.citation.authority.cites if other.citation.authority else ()
    reached = any((pages := distance(citation, cite)) is not None and 0 <= pages <= LONGEST_CASE for cite in cites)
    alike = pin.paginations in ((PARAGRAPH,), (LINE,)) and any(
        p.paginations == pin.paginations for p in other.citation.pins
    )
    return not (reached or alike or written.textual or pin.text.startswith("*"))


def _is_numbered_otherwise(citation: Citation, last: Earlier, before: Sequence[Earlier], wording: Wording) -> bool:
    """Returns whether an Id.'s paragraph or line belongs to an earlier part of a string: `Compl. ¶ 4, Ex. B`."""
    kind = citation.pins[0].paginations if citation.pins else ()
    if kind not in ((PARAGRAPH,), (LINE,)) or (last.citation.stated.kind is Kind.CASE and not last.citation.pins):
        return False
    following, strung = last, True
    for each in (last, *before):
        together = each.written.paragraph == last.written.paragraph
        strung = strung and together and wording.adjoin(each.citation.id, following.citation.id)
        if alike := [pin for pin in each.citation.pins if pin.paginations == kind]:
            cited = last.citation.authority
            exhibit = cited and cited.filing and (cited.filing.exhibit or cited.filing.prefix)
            return each is not last and (strung or bool(exhibit and _carries_on(alike[0], citation.pins[0])))
        following = each
    return False


def _carries_on(earlier: Pin, later: Pin) -> bool:
    """Returns whether a paragraph's number is close to an earlier one, and both are too high to be chance."""
    first, second = earlier.ranges[0][0], later.ranges[0][0]
    return (first + second).isdigit() and abs(int(second) - int(first)) <= _FEW_PARAGRAPHS <= int(first)
