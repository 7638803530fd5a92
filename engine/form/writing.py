"""Checks how a single citation is written."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from engine.form import series
from engine.form.draft import Draft, Flaw, is_database
from engine.form.manuals import Liberty
from engine.form.references import with_another_first_page
from engine.form.style import allows, reporter_in
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority, Citation, Form
from engine.text.case_names import is_caption
from engine.text.courts import Level, court_named
from engine.text.words import single_spaced

_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b|\d\d?/\d\d?/\d\d")
_YEAR_FOLLOWS = re.compile(
    rf"(?:(?! vs?\.? |;|[a-z]{{3}}\. [A-Z][a-z]+ ).)*?[(\[][^()]*(?:{_YEAR.pattern}|$)|\W*(?:{_YEAR.pattern})"
)
"""The year is there, but something that was not understood stands between it and the citation."""
_WHERE_REPORTED = re.compile(
    r"\b(?:reported|published|available|reprinted|reproduced|found|appears?|cited)\b[^.;]{0,30}$"
)
_A_COURT = re.compile(r"\b(?:Circuit|Court of (?:\w+ )?Appeals?|(?:Supreme|District|[Tt]his) Court|District of)\b")
_PAPERS = (" Brief", " Br.", " Petition", " Motion", " Complaint")
_ORDINAL = re.compile(r"(?<!1)([23])[nr]d\b")
_WRITTEN = re.compile(r"(?<![\w.])(\d{1,4})(\s*)([A-Z][^,;()\[\]]*?)(\s*)(?:(\d+)(?!\w)|,?\s+at\s|_)")
_ID = re.compile(r"(?P<word>[Ii][Dd]|[Ii]bid)(?P<stop>\.?)(?P<comma>,?)\s*(?P<at>at\s+)?(?P<pin>[\d*¶§])?")


def court_year(draft: Draft) -> Iterator[Flaw]:
    """Yields each full case citation that lacks its year, or a court that it needs (Bluebook 10.4, 10.5)."""
    dated: set[ReporterCite] = set()
    with_history = {citation.within for citation in draft.cases if citation.stated.year}
    for citation in draft.cases:
        stated = citation.stated
        if not stated.cites or _has_its_own_number(stated) or not draft.years(stated.cites[0].reporter):
            continue
        repeated = stated.cites[0] in dated
        dated.update(stated.cites if stated.year else ())
        if _is_rightly_dated(stated):  # only saves work
            continue
        if is_database(stated.cites[0]) and (not is_caption(stated.name) or stated.name.endswith(_PAPERS)):
            continue  # A database numbers reports, briefs and treatises too.
        if with_another_first_page(draft, citation):
            continue
        needs_court = _needs_court(stated)
        if not stated.year:
            # A year is given once where a case and its history share it.
            if not (repeated or citation.id in with_history or _excused_from_a_year(draft, citation)):
                yield Flaw(citation.id, _dating(draft, citation, needs_court), point="year")
        elif needs_court and stated.name and not repeated and not _court_is_given(draft, citation):
            example = f"{series.example_court(stated.cites[0])} {stated.year}"
            message = (
                f"{stated.cites[0].reporter} does not show the court. Name it before the year, as in “({example})”."
            )
            yield Flaw(citation.id, message, point="court")
        elif _repeats_its_court(stated):
            message = f"The reporter already shows the court. Write “({stated.year})”."
            yield Flaw(citation.id, message, point="no court")


@lru_cache(maxsize=1 << 12)
def _has_its_own_number(stated: Authority) -> bool:
    return any(cite.dated and not is_database(cite) for cite in stated.cites)


@lru_cache(maxsize=1 << 12)
def _is_rightly_dated(stated: Authority) -> bool:
    return bool(stated.year) and not (_needs_court(stated) or _repeats_its_court(stated))


def _needs_court(stated: Authority) -> bool:
    return not stated.court and all(series.serves_many_courts(cite) for cite in stated.cites)


def _repeats_its_court(stated: Authority) -> bool:
    return series.level_of(stated.cites[0]) is Level.SUPREME and court_named(stated.court).level is Level.SUPREME


def _excused_from_a_year(draft: Draft, citation: Citation) -> bool:
    """Tells whether a citation's year stands near it after all, or it only says where a decision is reported."""
    before = draft.before(citation)
    near = _YEAR_FOLLOWS.match(draft.after(citation)) or any(map(_YEAR.search, citation.parentheticals))
    leading = re.search(rf"(?:{_YEAR.pattern})\)[, ]*$", before) or re.search(r"\(\D*\d{4}\)", citation.text)
    return bool(near or leading or _WHERE_REPORTED.search(before)) or not citation.stated.name


def _court_is_given(draft: Draft, citation: Citation) -> bool:
    """Tells whether the style, the sentence or a part of the citation that we did not read may give the court."""
    sentence = f"{draft.before(citation).rpartition('. ')[2]} {draft.after(citation).partition('. ')[0]}"
    unread = re.search(
        r"\((?!(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec))[A-Z\d][^()]*[A-Za-z][^()]*\d{4}", citation.text
    )
    return draft.permits(Liberty.COURT_UNNAMED) or bool(unread or _A_COURT.search(sentence))


def _dating(draft: Draft, citation: Citation, needs_court: bool) -> str:
    """Returns the advice for a citation with no year, with the year of the folder's file where there is one."""
    cite = citation.stated.cites[0]
    known = next((source.identity.year for source in draft.files[cite] if source.identity.year), "year")
    inside = " ".join(filter(None, (citation.stated.court or ("court" if needs_court else ""), known)))
    styled = ReporterCite(cite.volume, reporter_in(draft.styles[0], cite.reporter), cite.page)
    example = draft.styles[0].dated.format(cite=styled, date=inside)
    return f"This citation has no {'court or ' if needs_court else ''}year. Write “{example}”."


def reporter_form(draft: Draft) -> Iterator[Flaw]:
    """Yields each reporter that is not written as the brief's style has it (Bluebook 6.1 and table 1)."""
    allowed = cache(partial(allows, draft.styles))
    for citation in draft.citations:
        if citation.stated.kind is not Kind.CASE and citation.form is not Form.ID:
            continue
        for cite, (_, gap, written, second_gap, page) in _as_written(citation.text, citation.stated.cites):
            spaced = bool(gap and (second_gap or not page))
            # A looseleaf service's publisher, as in "U.S.P.Q. (BNA)", is left out by the courts that cite it.
            # An agency's own name for its reporter, as `FCC Rcd`, has no stops, though the manuals give it some.
            listed = draft.years(cite.reporter) and "(" not in cite.reporter and "." in cite.reporter
            if listed and not (spaced and allowed(cite.reporter, written)):
                right = f"{cite.volume} {reporter_in(draft.styles[0], cite.reporter)} {page}".strip()
                wrong = f"{cite.volume}{gap}{written}{second_gap}{page}".strip()
                yield Flaw(citation.id, f"Write “{right}”, not “{wrong}”.", point=cite.reporter)


@lru_cache(maxsize=1 << 12)
def _as_written(citation: str, cites: tuple[ReporterCite, ...]) -> tuple[tuple[ReporterCite, tuple[str, ...]], ...]:
    """Returns each reporter cite with its volume, spaces, abbreviation and page as they stand in the brief."""
    text, at, written = single_spaced(citation[:400]), 0, []
    for cite in cites:
        found = (match for match in _WRITTEN.finditer(text, at) if match[1] == cite.volume)
        match = next((match for match in found if (match[5] or "") == cite.page), None)
        if match and not cite.dated:
            at = match.end()
            written.append((cite, match.groups("")))
    return tuple(written)


def court_ordinal(draft: Draft) -> Iterator[Flaw]:
    """Yields each court that is written with `2nd` or `3rd` (Bluebook 6.2)."""
    for citation in draft.cases:
        court = citation.stated.court
        federal = court_named(court).level is Level.CIRCUIT
        if _ORDINAL.search(court) and (
            federal or not (draft.permits(Liberty.FULL_ORDINALS) or re.match("La|Cal|Tex", court))
        ):
            right = _ORDINAL.sub(r"\1d", court)
            yield Flaw(citation.id, f"Write “{right}”, not “{court}”.", point="ordinal")


def id_form(draft: Draft) -> Iterator[Flaw]:
    """Yields each Id. that lacks its stop, or has "at" where it should not or not where it should (Bluebook 4.1)."""
    for citation in draft.citations:
        written = _ID.match(citation.text) if citation.form is Form.ID else None
        if not written:
            continue
        case = citation.authority is not None and citation.authority.kind is Kind.CASE
        word, pin = written["word"], written["pin"] or ""
        pinned = citation.pins[0].text if pin and citation.pins else ""
        joiner = draft.styles[0].id_joiner
        right = f"{word[0]}d.{joiner if pinned[:1] not in '¶§' else ' '}{pinned}".strip()
        if not written["stop"] or word == "ID":
            right = right if pin or word.lower() == "id" else f"{word}."
            small = " and a small d" if word == "ID" else ""
            yield Flaw(citation.id, f"Write “{right}”, with its full stop{small}.", point="stop")
        elif word.lower() == "ibid" and (pin or not draft.permits(Liberty.IBID)):
            yield Flaw(citation.id, f"Write “{right}” in place of “{word}.”.", point="ibid")
        elif case and pin.isdigit() and pinned and not written["at"] and not draft.permits(Liberty.ID_WITHOUT_AT):
            yield Flaw(citation.id, f"A page takes “at”. Write “{right}”.", point="at")
        elif written["comma"] and written["at"] and not draft.permits(Liberty.COMMA_AFTER_ID):
            yield Flaw(citation.id, f"Id. takes no comma before “at”. Write “{right}”.", point="comma")
        elif written["at"] and pin in ("¶", "§") and not case and not draft.permits(Liberty.AT_BEFORE_SIGN):
            yield Flaw(citation.id, f"“{pin}” takes no “at”. Write “{right}”.", point="sign")
