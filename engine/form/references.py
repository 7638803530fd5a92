"""Rules on how citations lean on one another, and on the quotations that lean on them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from engine.form.draft import Draft, Flaw, numbered_by_year, party
from engine.form.style import Style, reporter_in
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Citation, Form, Tie
from engine.model.results import Severity
from engine.text.case_names import agree, is_caption, same_case, shares_a_party, tells_apart
from engine.text.courts import different_courts

_NUMBERED_SOURCE = re.compile(r"(?:\bat|[¶§]|\bpp?\.|\bNo\.) ?\d|[A-Z][\w.]* \d+[.;)]")
_SHARES_ITS_PAGE = re.compile(r"table|mem\.|unpublished|order", re.I)
_SHORT_CASE = 100
"""Pages. Within this many of a case's first, a pin with that case's name is taken to mean it."""


def quote_pinpoint(draft: Draft) -> Iterator[Flaw]:
    """A quotation's citation gives the page (Bluebook 3.2)."""
    firm = {quotation.id for quotation in draft.pack.quotations if quotation.tie is not Tie.LOOSE}
    for citation in draft.citations:
        authority = citation.authority
        quoted = [result for result in draft.quotations[citation.id] if result.id in firm]
        # A blank pin, as in "at ___", is one that the reporter has yet to assign.
        if not quoted or citation.pins or not authority or authority.kind is not Kind.CASE or "_" in citation.text:
            continue
        if citation.form is Form.ID and not sure_of_antecedent(draft, citation):
            continue
        pages = quoted[0].pages
        cite = next((cite for cite in authority.cites if cite.pagination == quoted[0].pagination), None)
        if pages and cite:
            pin = pages[0] if len(pages) == 1 else f"{pages[0]}–{pages[-1]}"
            right = f"{cite}, {pin}" if citation.form is Form.FULL else f"{cite.pagination} at {pin}"
            yield Flaw(citation.id, f"Add the pin: write “{right}”.")
        else:
            right = f"{authority.cites[0]}, page" if authority.cites and citation.form is Form.FULL else "at page"
            yield Flaw(citation.id, f"A quotation needs the page that it stands on. Write “{right}”.", point="pin")


def sure_of_antecedent(draft: Draft, citation: Citation) -> bool:
    """Whether an Id. can only mean what we took it to: no string of citations, and no number, stands between."""
    while citation.form is Form.ID:
        earlier = draft.by_id.get(citation.antecedent or "")
        at = citation.place.start.paragraph
        if earlier is None or earlier.place.end.paragraph != at or citation.within:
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
    """Id. needs a citation before it (Bluebook 4.1)."""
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
    """A case is cited in full before it is cited short (Bluebook 10.9)."""
    first_in_volume: dict[str, int] = {}
    for citation in draft.cases:
        for cite in citation.stated.cites:
            first_in_volume.setdefault(cite.pagination, draft.order[citation.id])
    quoted = " ".join(quotation.text for quotation in draft.pack.quotations)
    for citation in draft.citations:
        stated = citation.stated
        if citation.form not in (Form.SHORT, Form.SUPRA) or stated.kind is not Kind.CASE:
            continue
        full = draft.by_id.get(citation.antecedent or "")
        cites = stated.cites or (full.stated.cites if full else ())
        position = draft.order[citation.id]
        if not cites or any(first_in_volume.get(cite.pagination, position) < position for cite in cites):
            continue
        if re.search(rf"\b{cites[0].volume} {cites[0].reporter[0]}", quoted) or _meant(draft, citation):
            continue  # a quotation may hold the full citation, or the volume is merely mistyped
        if full is None:
            message = (
                f"The brief never cites {stated.name or cites[0].pagination} in full. Write the full citation here."
            )
        elif draft.in_table(full):
            message = f"Only the table of authorities cites this case in full. Write “{_whole(full)}” here."
        else:
            message = f"This short form comes before the full citation. Write “{_whole(full)}” here."
        yield Flaw(citation.id, message, point=cites[0].pagination)


def _whole(citation: Citation) -> str:
    dated = " ".join(filter(None, (citation.stated.court, citation.stated.year)))
    return f"{citation.stated} ({dated})" if dated else str(citation.stated)


def supra_case(draft: Draft) -> Iterator[Flaw]:
    """The Bluebook keeps supra for books and articles (4.2). The other styles allow it for cases."""
    for citation in draft.citations if draft.styles == (Style.BLUEBOOK,) else ():
        full = draft.by_id.get(citation.antecedent or "")
        if citation.form is Form.SUPRA and full and full.stated.kind is Kind.CASE and full.stated.cites:
            cite = full.stated.cites[0]
            where = f"{cite.volume} {reporter_in(Style.BLUEBOOK, cite.reporter)}"
            if numbered_by_year(cite) or not citation.pins:
                where += f" {cite.page}{',' if citation.pins else ''}"
            right = f"{party(citation.stated.name)}, {where}" + "".join(f" at {pin.text}" for pin in citation.pins[:1])
            yield Flaw(citation.id, f"Supra is not used for cases. Write “{right}”.", point="supra")


def cited_two_ways(draft: Draft) -> Iterator[Flaw]:
    """One case has one name, volume, first page, court and year, in the table of authorities too."""
    listed = [
        c for c in draft.pack.citations if c.stated.kind is Kind.CASE and c.form is Form.FULL and draft.in_table(c)
    ]
    seen: dict[tuple[str, ...], dict[str, Citation]] = defaultdict(dict)
    for citation in [*draft.cases, *listed]:
        if not is_caption(citation.stated.name) or any(map(_SHARES_ITS_PAGE.search, citation.parentheticals[:1])):
            continue
        for cite in (cite for cite in citation.stated.cites if cite.page):
            keys = ((cite.reporter, "volume", cite.volume), (cite.reporter, "page", cite.page))
            earlier = (other for key in keys for other in seen[key].values())
            if flaw := next(filter(None, (_conflict(draft, citation, cite, other) for other in earlier)), None):
                yield flaw
                break
            for key in keys:
                seen[key].setdefault(_whole(citation), citation)
    for citation in draft.citations:
        if full := _meant(draft, citation):
            written = citation.stated.cites[0]
            right = next(cite for cite in full.stated.cites if cite.reporter == written.reporter)
            message = (
                f"The brief cites this case as {full.stated}. Write “{right.pagination}”, not “{written.pagination}”."
            )
            yield Flaw(citation.id, message, Severity.WARNING)


def _conflict(draft: Draft, citation: Citation, cite: ReporterCite, other: Citation) -> Flaw | None:
    this, that = citation.stated, other.stated
    severity = Severity.WARNING
    if cite in that.cites:
        if not (shares_a_party(this.name, that.name) or shares_a_party(that.name, this.name)):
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
        if not alike or numbered_by_year(cite) or draft.vouched(citation) or not same_case(this.name, that.name):
            return None
        what = "first page" if twin.volume == cite.volume else "volume"
    message = f"The brief also cites this as {_whole(other)}, with another {what}. Check both, and write one."
    return Flaw(citation.id, message, severity, point=_whole(citation))


def _meant(draft: Draft, citation: Citation) -> Citation | None:
    """The full citation that a short form fits in everything but its volume."""
    stated = citation.stated
    if citation.form is not Form.SHORT or citation.antecedent or not (stated.cites and tells_apart(stated.name)):
        return None
    pinned = citation.pins[0].ranges[0][0] if citation.pins and citation.pins[0].ranges else ""
    if not pinned.isdigit() or citation.source or numbered_by_year(stated.cites[0]):
        return None
    for full in draft.cases:
        for cite in full.stated.cites:
            alike = cite.reporter == stated.cites[0].reporter and _mistyped(cite.volume, stated.cites[0].volume)
            reaches = alike and cite.page.isdigit() and 0 <= int(pinned) - int(cite.page) <= _SHORT_CASE
            if reaches and agree(stated.name, full.stated.name):
                return full
    return None


def _mistyped(first: str, second: str) -> bool:
    """One digit changed, or the same digits in another order."""
    differing = sum(a != b for a, b in zip(first, second, strict=False))
    return len(first) == len(second) and (differing == 1 or (differing > 1 and sorted(first) == sorted(second)))
