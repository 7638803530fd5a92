"""Rules on how a single citation is written."""

import re
from collections.abc import Iterator

from engine.form import series
from engine.form.draft import Draft, Flaw, is_database, numbered_by_year
from engine.form.style import Style, allows, reporter_in
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Citation, Form
from engine.text.courts import Level, court_named

_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b|\d\d?/\d\d?/\d\d")
_ORDINAL = re.compile(r"(?<!1)([23])[nr]d\b")
_WRITTEN = re.compile(r"(?<![\w.])(\d{1,4})(\s*)([A-Z][^,;()\[\]]*?)(\s*)(?:(\d+)(?!\w)|,?\s+at\s|_)")
_ID = re.compile(r"(?P<word>[Ii][Dd]|[Ii]bid)(?P<stop>\.?)(?P<comma>,?)\s*(?P<at>at\s+)?(?P<pin>[\d*¶§])?")


def court_year(draft: Draft) -> Iterator[Flaw]:
    """A full case citation gives its year, and its court where the reporter does not (Bluebook 10.4, 10.5)."""
    dated: set[ReporterCite] = set()
    with_history = {citation.within for citation in draft.cases if citation.stated.year}
    for citation in draft.cases:
        stated = citation.stated
        own_number = any(numbered_by_year(cite) and not is_database(cite) for cite in stated.cites)
        if not stated.cites or own_number or not draft.years(stated.cites[0].reporter):
            continue
        repeated = stated.cites[0] in dated
        dated.update(stated.cites if stated.year else ())
        needs_court = not stated.court and all(series.serves_many_courts(cite) for cite in stated.cites)
        if not stated.year:
            # A year is given once where a case and its history share it.
            if not (repeated or citation.id in with_history or any(map(_YEAR.search, citation.parentheticals))):
                yield Flaw(citation.id, _dating(draft, citation, needs_court), point="year")
        elif needs_court and stated.name and not repeated and Style.BLUEBOOK in draft.styles[:1]:
            example = f"{series.example_court(stated.cites[0])} {stated.year}"
            message = (
                f"{stated.cites[0].reporter} does not show the court. Name it before the year, as in “({example})”."
            )
            yield Flaw(citation.id, message, point="court")
        elif series.level_of(stated.cites[0]) is Level.SUPREME and court_named(stated.court).level is Level.SUPREME:
            message = f"The reporter already shows the court. Write “({stated.year})”."
            yield Flaw(citation.id, message, point="no court")


def _dating(draft: Draft, citation: Citation, needs_court: bool) -> str:
    cite = citation.stated.cites[0]
    known = next((source.identity.year for source in draft.files[cite] if source.identity.year), "year")
    inside = " ".join(filter(None, (citation.stated.court or ("court" if needs_court else ""), known)))
    styled = ReporterCite(cite.volume, reporter_in(draft.styles[0], cite.reporter), cite.page)
    shapes = {Style.CALIFORNIA: f"({inside}) {styled}", Style.NEW_YORK: f"{styled} [{inside}]"}
    example = shapes.get(draft.styles[0], f"{styled} ({inside})")
    return f"This citation has no {'court or ' if needs_court else ''}year. Write “{example}”."


def reporter_form(draft: Draft) -> Iterator[Flaw]:
    """A reporter is abbreviated and spaced as the brief's style has it (Bluebook 6.1 and table 1)."""
    for citation in draft.citations:
        if citation.stated.kind is not Kind.CASE and citation.form is not Form.ID:
            continue
        for cite, (_, gap, written, second_gap, page) in _as_written(citation):
            spaced = bool(gap and (second_gap or not page))
            if draft.years(cite.reporter) and not (spaced and allows(draft.styles, cite.reporter, written)):
                right = f"{cite.volume} {reporter_in(draft.styles[0], cite.reporter)} {page}".strip()
                wrong = f"{cite.volume}{gap}{written}{second_gap}{page}".strip()
                yield Flaw(citation.id, f"Write “{right}”, not “{wrong}”.", point=cite.reporter)


def _as_written(citation: Citation) -> Iterator[tuple[ReporterCite, tuple[str, ...]]]:
    """Each reporter cite with its volume, spaces, abbreviation and page as they stand in the brief."""
    text, at = " ".join(citation.text[:400].split()), 0
    for cite in citation.stated.cites:
        found = (match for match in _WRITTEN.finditer(text, at) if match[1] == cite.volume)
        match = next((match for match in found if (match[5] or "") == cite.page), None)
        if match and not numbered_by_year(cite):
            at = match.end()
            yield cite, match.groups("")


def court_ordinal(draft: Draft) -> Iterator[Flaw]:
    """Citations write `2d` and `3d` (Bluebook 6.2)."""
    for citation in draft.cases:
        court = citation.stated.court
        if _ORDINAL.search(court) and not re.search(r"La\.|Cal\.? ?App", court):
            right = _ORDINAL.sub(r"\1d", court)
            yield Flaw(citation.id, f"Write “{right}”, not “{court}”.", point="ordinal")


def id_form(draft: Draft) -> Iterator[Flaw]:
    """Id. has its full stop, and "at" before a page but not before a sign (Bluebook 4.1, 3.3)."""
    bluebook = draft.styles == (Style.BLUEBOOK,)
    for citation in draft.citations:
        written = _ID.match(citation.text) if citation.form is Form.ID else None
        if not written:
            continue
        case = citation.authority is not None and citation.authority.kind is Kind.CASE
        word, pin = written["word"], written["pin"] or ""
        pinned = citation.pins[0].text if pin and citation.pins else ""
        joiner = {Style.SUPREME_COURT: ", at ", Style.CALIFORNIA: " at p. "}.get(draft.styles[0], " at ")
        right = f"{word[0]}d.{joiner if pinned[:1] not in '¶§' else ' '}{pinned}".strip()
        if not written["stop"] or word == "ID":
            right = right if pin or word.lower() == "id" else f"{word}."
            yield Flaw(
                citation.id, f"Write “{right}”, with its full stop{' and a small d' * (word == 'ID')}.", point="stop"
            )
        elif word.lower() == "ibid" and (bluebook or pin):
            yield Flaw(citation.id, f"Write “{right}” in place of “{word}.”.", point="ibid")
        elif case and pin.isdigit() and not written["at"]:
            yield Flaw(citation.id, f"A page takes “at”. Write “{right}”.", point="at")
        elif bluebook and written["comma"] and written["at"]:
            yield Flaw(citation.id, f"The rest of the brief puts no comma here. Write “{right}”.", point="comma")
        elif bluebook and written["at"] and pin and pin in "¶§" and not case:
            yield Flaw(citation.id, f"“{pin}” takes no “at”. Write “{right}”.", point="sign")
