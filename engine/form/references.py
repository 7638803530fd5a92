"""Checks how citations lean on one another, and the quotations that lean on them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from operator import ne

from engine.form.draft import Draft, Flaw, is_database, party
from engine.form.manuals import Liberty
from engine.form.style import reporter_in
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Citation, Form, Point, Quotation, Tie
from engine.model.results import Severity
from engine.text.case_names import agree, is_caption, same_case, search_words, shares_a_party, tells_apart
from engine.text.courts import different_courts
from engine.text.words import keys

_NUMBERED_SOURCE = re.compile(r"(?:\bat|[¶§]|\bpp?\.|\bNo\.) ?\d|[A-Z][\w.]* \d+[.;)]|\bEx(?:hibit|h?\.) ")
_SHARES_ITS_PAGE = re.compile(r"table|mem\.|unpublished|order", re.I)
_UNREAD_PIN = re.compile(r"\bat \W?\d|\bat pp?\.|[¶*] ?\d|\b(?:pp?|[Pp]gs?)\. ?\d|\bslip op|\b[Ss]yl")
_PINNED_ALREADY = re.compile(r"\), (?!and|or\b|see|with)[a-z][\w’'., ]{0,44}$|\bBr\b[^;]* at \d[^;]*$")
"""The citation is a case's later history, or the case in which a cited brief was filed."""
_ITS_PAPER = re.compile(r",? [(\[]?(?:ECF|Dkt|Doc|D\.[EI]\.)")
"""The case is cited for a paper that was filed in it."""
_VOLUME_CITED = re.compile(r"(\d(?<!\w\d)\d{0,3}) ?([A-Z])(?:(?!\bat\b)[A-Za-z.’' ]|\d(?=[a-z])){0,20}(?:\d+\b|_)")
"""It opens with a digit rather than a word's edge, so that the search can skip to each number."""
_SURELY_QUOTED = 4
"""Words. Fewer may be a term or a name, unless they were found in the case."""
_SPEAKS = re.compile(r"\b(?:that|held|said|wrote|stat(?:ed|ing)|explain(?:ed|ing)|noted|observed|concluded)\b|: *$")
_SHORT_CASE = 100
"""Pages. Within this many of a case's first, a pin with that case's name is taken to mean it."""


def quote_pinpoint(draft: Draft) -> Iterator[Flaw]:
    """Yields each citation of a quotation that gives no page (Bluebook 3.2)."""
    quotations = {quotation.id: quotation for quotation in draft.pack.quotations}
    for citation in draft.citations:
        authority = citation.authority
        # A blank pin, as in "at ___", is one that the reporter has yet to assign.
        if citation.pins or not authority or authority.kind is not Kind.CASE or "_" in citation.text:
            continue
        quoted = [
            result
            for result in draft.quotations[citation.id]
            if _is_written_for(citation, quotations[result.id])
            and (result.pages or _from_the_case(draft, quotations[result.id], citation))
        ]
        if not quoted or (citation.form is Form.ID and not sure_of_antecedent(draft, citation)):
            continue
        if _PINNED_ALREADY.search(draft.before(citation)) or _ITS_PAPER.match(draft.after(citation)):
            continue
        if _UNREAD_PIN.search(citation.text.partition("“")[0]) or _UNREAD_PIN.match(
            draft.after(citation).lstrip(" ,.")
        ):
            continue
        pages = quoted[0].pages
        cite = next((cite for cite in authority.cites if cite.pagination == quoted[0].pagination), None)
        if pages and cite:
            pin = pages[0] if len(pages) == 1 else f"{pages[0]}–{pages[-1]}"
            yield Flaw(citation.id, f"Add the pin: write “{_pinned(draft, cite, pin, citation.form)}”.")
        else:
            cites = authority.cites if citation.form is Form.FULL else citation.stated.cites
            right = _pinned(draft, cites[0], "page", citation.form) if cites else "at page"
            yield Flaw(citation.id, f"A quotation needs the page that it stands on. Write “{right}”.", point="pin")


def _is_written_for(citation: Citation, quotation: Quotation) -> bool:
    """Tells whether a citation is the place for a quotation's pin, as one that is merely near or far away is not."""
    apart = abs(citation.place.start.paragraph - quotation.place.start.paragraph) > 1
    noted = quotation.rule == "later-in-note"
    return quotation.tie is not Tie.LOOSE and not (quotation.tie is Tie.NAMED and apart and not noted)


def _from_the_case(draft: Draft, quotation: Quotation, citation: Citation) -> bool:
    """Tells whether words that were not found in a source are surely offered as the cited case's."""
    if quotation.place.start >= citation.place.end:
        # A case is also named for construing a text, and the words are then that text's.
        surely = quotation.block or bool(_SPEAKS.search(quotation.before[-60:]))
    else:
        later_in_a_string = draft.before(citation).rstrip().endswith(";")
        surely = quotation.place.start > citation.place.start or not later_in_a_string
    return surely and len(quotation.text.split()) >= _SURELY_QUOTED


def _pinned(draft: Draft, cite: ReporterCite, pin: str, form: Form) -> str:
    """Returns a cite with a pin, in the brief's style."""
    if cite.dated:
        starred = is_database(cite) or cite.reporter == "NY Slip Op"
        return f"{cite}, at *{pin.lstrip('*')}" if starred else f"{cite}, ¶ {pin.replace('page', 'paragraph')}"
    volume = f"{cite.volume} {reporter_in(draft.styles[0], cite.reporter)}"
    return f"{volume} {cite.page}, {pin}" if form is Form.FULL else f"{volume} at {pin}"


def sure_of_antecedent(draft: Draft, citation: Citation) -> bool:
    """Tells whether an Id. can only mean what we took it to: no string of citations, and no number, stands between."""
    while citation.form is Form.ID:
        earlier = draft.by_id.get(citation.antecedent or "")
        at = citation.place.start.paragraph
        if (
            earlier is None
            or earlier.place.end.paragraph != at
            or citation.within
            or earlier.within
            or not (earlier.stated.name or earlier.form is Form.ID)
        ):
            return False
        text = draft.pack.brief.paragraphs[at].text
        strung = ";" in text[max(0, earlier.place.start.offset - len(earlier.signal) - 6) : earlier.place.start.offset]
        position = draft.order[earlier.id]
        nested = any(other.within == earlier.id for other in draft.pack.citations[position + 1 : position + 3])
        if strung or nested or re.search(r"\d", text[earlier.place.end.offset : citation.place.start.offset]):
            return False
        citation = earlier
    return citation.form is Form.FULL or (citation.antecedent is not None and bool(citation.stated.name))


def id_first(draft: Draft) -> Iterator[Flaw]:
    """Yields an Id. that has no citation before it (Bluebook 4.1)."""
    for citation in draft.citations[:1]:
        at, offset = citation.place.start
        paragraphs = draft.pack.brief.paragraphs
        lead = " ".join(
            [*(p.text for p in paragraphs[max(0, at - 1) : at] if not p.index), paragraphs[at].text[:offset]]
        )
        listed = draft.by_id.get(citation.antecedent or "")
        unknown_source = _NUMBERED_SOURCE.search(lead) and not (listed and draft.in_table(listed))
        if citation.form is Form.ID and citation.text[0] in "Ii" and not unknown_source:
            yield Flaw(citation.id, "No citation comes before this Id. Write the full citation.")


def short_form_first(draft: Draft) -> Iterator[Flaw]:
    """Yields each short form that comes before its case is cited in full (Bluebook 10.9)."""
    first_in_volume = {cite.pagination: draft.order[full.id] for full, cite in reversed(draft.cites)}
    for citation in draft.shorts:
        stated = citation.stated
        if (citation.authority or stated).kind is not Kind.CASE:
            continue
        bare = not stated.cites and citation.form is Form.SHORT and is_caption(stated.name)
        if bare and not (draft.closed(citation) and citation.pins):
            continue  # It is a full citation that a page's end has cut off.
        full = draft.by_id.get(citation.antecedent or "")
        cites = stated.cites or (full.stated.cites if full else ())
        position = draft.order[citation.id]
        if not cites or any(first_in_volume.get(cite.pagination, position) < position for cite in cites):
            continue
        earliest = _first_written(draft, cites[0])
        if (earliest and (full is None or earliest < citation.place.end)) or _meant(draft, citation):
            continue  # The full citation is in a quotation or was not understood, or the volume is merely mistyped.
        if _cited_already(stated, tuple([each.stated for each in draft.cases if draft.order[each.id] < position])):
            continue
        if full is None:
            message = (
                f"The brief never cites {stated.name or cites[0].pagination} in full. Write the full citation here."
            )
        elif draft.in_table(full):
            message = f"Only the table of authorities cites this case in full. Write “{_whole(full.stated)}” here."
        else:
            message = f"This short form comes before the full citation. Write “{_whole(full.stated)}” here."
        yield Flaw(citation.id, message, point=cites[0].pagination)


def _first_written(draft: Draft, cite: ReporterCite) -> Point | None:
    """Returns where the brief's text first seems to cite a volume in full."""
    volume = cite.volume, cite.reporter[0]
    for at, paragraph in enumerate(draft.pack.brief.paragraphs):
        if (
            cite.volume in paragraph.text
            and at not in draft.table
            and volume in (cited := _volumes_cited(paragraph.text))
        ):
            return Point(at, cited[volume])
    return None


@lru_cache(maxsize=1 << 12)
def _volumes_cited(text: str) -> Mapping[tuple[str, str], int]:
    """Returns the first offset of each volume that a paragraph seems to cite in full, with its reporter's initial."""
    return {(found[1], found[2]): found.start() for found in reversed([*_VOLUME_CITED.finditer(text)])}


@lru_cache(maxsize=1 << 8)
def _cited_already(short: Authority, earlier: tuple[Authority, ...]) -> bool:
    """Tells whether a full citation may be of a short form's case, in another reporter or with a mistyped volume."""
    if short.name:
        return tells_apart(short.name) and any(agree(short.name, full.name) for full in earlier)
    pairs = (pair for full in earlier for pair in product(short.cites, full.cites))
    return any(ours.reporter == theirs.reporter and mistyped(ours.volume, theirs.volume) for ours, theirs in pairs)


@lru_cache(maxsize=1 << 12)
def _whole(stated: Authority) -> str:
    """Returns a case's full citation without any pin."""
    dated = " ".join(filter(None, (stated.court, stated.year)))
    return f"{stated} ({dated})" if dated else str(stated)


def supra_case(draft: Draft) -> Iterator[Flaw]:
    """Yields each supra for a case, in a style that keeps it for books and articles (Bluebook 4.2)."""
    for citation in () if draft.permits(Liberty.SUPRA_FOR_CASES) else draft.shorts:
        full = draft.by_id.get(citation.antecedent or "")
        words = keys(citation.stated.name)
        named = full and is_caption(full.stated.name) and words and words[0] in keys(full.stated.name)
        if citation.form is Form.SUPRA and full and named and full.stated.cites:
            cite = full.stated.cites[0]
            where = f"{cite.volume} {reporter_in(draft.styles[0], cite.reporter)}"
            if cite.dated or not citation.pins:
                where += f" {cite.page}{',' if citation.pins else ''}"
            right = f"{party(citation.stated.name)}, {where}" + "".join(f" at {pin.text}" for pin in citation.pins[:1])
            yield Flaw(citation.id, f"Supra is not used for cases. Write “{right}”.", point="supra")


def cited_two_ways(draft: Draft) -> Iterator[Flaw]:
    """Yields each case that has two names, volumes, first pages, courts or years, counting the table's entries."""
    yield from _conflicts(draft)
    for citation in draft.shorts:
        if full := _meant(draft, citation):
            written = citation.stated.cites[0]
            right = next(cite for cite in full.stated.cites if cite.reporter == written.reporter)
            message = (
                f"The brief cites this case as {full.stated}. Write “{right.pagination}”, not “{written.pagination}”."
            )
            yield Flaw(citation.id, message, Severity.WARNING, point=message)
    for citation in draft.cases:
        if full := with_another_first_page(draft, citation):
            whole = _whole(full.stated)
            message = f"The brief also cites this as {whole}, with another first page. Check both, and write one."
            yield Flaw(citation.id, message, Severity.WARNING, point=message)
    yield from _misnamed(draft)


def _conflicts(draft: Draft) -> Iterator[Flaw]:
    """Yields each full citation that disagrees with an earlier one that has its volume or its first page."""
    entries = [each for each in draft.pack.citations if draft.in_table(each)] if draft.table else []
    listed = [each for each in entries if each.stated.kind is Kind.CASE and each.form is Form.FULL]
    by_volume: dict[tuple[str, str], dict[str, Citation]] = defaultdict(dict)
    by_page: dict[tuple[str, str], dict[str, Citation]] = defaultdict(dict)
    for citation in [*draft.cases, *listed]:
        stated = citation.stated
        for cite in stated.cites:
            if not cite.page or citation.partial or not is_caption(stated.name):
                continue
            if citation.parentheticals and _SHARES_ITS_PAGE.search(citation.parentheticals[0]):
                continue
            in_volume, at_page = by_volume[cite.reporter, cite.volume], by_page[cite.reporter, cite.page]
            if in_volume or at_page:
                # A file that bears the citation shows that its volume is right, whatever else begins at that page.
                others = (*in_volume.values(), *(() if draft.vouched(citation) else at_page.values()))
                found = (_conflict(draft, citation, cite, other) for other in others)
                if flaw := next(filter(None, found), None):
                    yield flaw
                    break
            whole = _whole(stated)
            in_volume.setdefault(whole, citation)
            at_page.setdefault(whole, citation)


def with_another_first_page(draft: Draft, citation: Citation) -> Citation | None:
    """Returns the full citation that one with a short name and no year fits in all but a mistyped first page."""
    stated = citation.stated
    if stated.year or is_caption(stated.name) or not (stated.cites and tells_apart(stated.name)):
        return None
    ours = stated.cites[0]
    for full, theirs in () if ours.dated else draft.in_volume.get(ours.pagination, ()):
        if mistyped(ours.page, theirs.page) and agree(stated.name, full.stated.name):
            return None if citation.authority and is_caption(citation.authority.name) else full
    return None


def _misnamed(draft: Draft) -> Iterator[Flaw]:
    """Yields each short form whose volume is one case's and whose name is not."""
    for citation in draft.shorts:
        stated = citation.stated
        if citation.form is not Form.SHORT or not (stated.cites and search_words(stated.name)):
            continue
        if stated.cites[0].dated:
            continue  # A year is no volume, and cases that share one have nothing else in common.
        fulls = [full for full, _ in draft.in_volume.get(stated.cites[0].pagination, ())]
        if not fulls or any(_alike(stated.name, _with_nickname(draft, full)) for full in fulls):
            continue
        named = (
            full for full in draft.cases if party(full.stated.name) == stated.name and is_caption(full.stated.name)
        )
        other, source = next(named, None), draft.sources.get(fulls[0].source or "")
        # A name that is no party's may be the case's familiar name, so it takes the source to show that it is not.
        unknown = source and not any(word in source.text.lower() for word in search_words(stated.name))
        if (other or (unknown and " " not in stated.name)) and not _meant(draft, citation):
            also = f", and {stated.name} as {other.stated}" if other else ""
            volume = stated.cites[0].pagination
            message = f"The brief cites {volume} as {fulls[0].stated}{also}. Check the name and the volume."
            yield Flaw(citation.id, message, Severity.WARNING, point=f"{stated.name} {volume}")


def _with_nickname(draft: Draft, full: Citation) -> str:
    """Returns a full citation with any short name that it announces in brackets."""
    announced = re.match(r"\s*[(\[][^)\]]*", draft.after(full))
    return full.text + (announced[0] if announced else "")


def _conflict(draft: Draft, citation: Citation, cite: ReporterCite, other: Citation) -> Flaw | None:
    """Returns the flaw when two full citations that must be of one case disagree."""
    this, that = citation.stated, other.stated
    severity = Severity.WARNING
    if cite in that.cites:
        if not (_alike(this.name, that.name) or _alike(that.name, this.name)):
            what = "name"
        elif this.year and that.year and this.year != that.year:
            what, severity = "year", Severity.NOTE
        elif different_courts(this.court, that.court):
            what = "court"
        else:
            return None
    else:
        # The same parties in the same year, one number apart. A database numbers every order in a case.
        twin = next(each for each in that.cites if each.reporter == cite.reporter)
        alike = this.year == that.year and not different_courts(this.court, that.court) and not citation.within
        if not alike or cite.dated or draft.vouched(citation) or not same_case(this.name, that.name):
            return None
        if any(a.reporter == b.reporter != cite.reporter and a != b for a, b in product(this.cites, that.cites)):
            return None  # Their parallel cites differ too, so they are two decisions.
        apart = cite.page.isdigit() and twin.page.isdigit() and abs(int(cite.page) - int(twin.page)) > _SHORT_CASE
        if apart and not mistyped(cite.page, twin.page) and not {cite.page, twin.page} & _clipped(cite.page, twin.page):
            return None  # Far apart in one volume, they are two rulings in one case, such as a stay and a grant.
        what = "first page" if twin.volume == cite.volume else "volume"
    message = f"The brief also cites this as {_whole(other.stated)}, with another {what}. Check both, and write one."
    return Flaw(citation.id, message, severity, point=f"{cite} {what}")


def _clipped(*numbers: str) -> set[str]:
    """Returns the numbers that these become when one digit is dropped."""
    return {number[:at] + number[at + 1 :] for number in numbers for at in range(len(number))}


@lru_cache(maxsize=1 << 12)
def _alike(name: str, other: str) -> bool:
    """Tells whether two names share a party, even one that a line's end has broken with a hyphen."""
    joined = re.sub(r"(?<=\w)[-‐­]\s*(?=[a-z])", "", name)
    return shares_a_party(joined, other) or "".join(keys(party(name))) in "".join(keys(other))


def _meant(draft: Draft, citation: Citation) -> Citation | None:
    """Returns the full citation that a short form fits in everything but its volume."""
    stated = citation.stated
    if citation.form is not Form.SHORT or citation.antecedent or not (stated.cites and tells_apart(stated.name)):
        return None
    pinned = citation.pins[0].ranges[0][0] if citation.pins and citation.pins[0].ranges else ""
    if not pinned.isdecimal() or citation.source or stated.cites[0].dated:
        return None
    written, page = stated.cites[0], int(pinned)
    for full, cite in draft.in_reporter.get(written.reporter, ()):
        reaches = cite.page.isdecimal() and 0 <= page - int(cite.page) <= _SHORT_CASE
        if reaches and mistyped(cite.volume, written.volume) and agree(stated.name, full.stated.name):
            return full
    return None


def mistyped(first: str, second: str) -> bool:
    """Tells whether two numbers differ by one digit, or have the same digits in another order."""
    differing = sum(map(ne, first, second))
    return len(first) == len(second) and (differing == 1 or (differing > 1 and sorted(first) == sorted(second)))
