"""Compares a citation with what the files in the folder say that they are."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from engine.form import series
from engine.form.draft import Draft, Flaw
from engine.form.references import mistyped
from engine.model.identity import Kind, ReporterCite
from engine.model.pack import Authority
from engine.model.results import Severity
from engine.model.source import Fault, Source
from engine.quotes.index import SourceIndex
from engine.quotes.locate import exact_matches
from engine.text.case_names import VERSUS, agree, is_caption, same_case, search_words, shares_a_party
from engine.text.courts import different_courts

_HEAD = 2500
"""Characters at a file's beginning that hold its caption and dates."""


def caption_mismatch(draft: Draft) -> Iterator[Flaw]:
    """Yields each name, year or court that the source's own caption contradicts. One copy that agrees settles it."""
    for citation in draft.cases:
        files = [source for cite in citation.stated.cites for source in draft.files[cite]]
        if not files and citation.source and citation.source_certain and citation.stated.cites:
            files = [draft.sources[citation.source]]
        problem = _disagreement(citation.stated, files[0]) if files else None
        if problem and all(_disagreement(citation.stated, source) for source in files[1:]):
            yield Flaw(citation.id, *problem, point=str(citation.stated) + problem[0])


def _disagreement(stated: Authority, source: Source) -> tuple[str, Severity] | None:
    """Returns how a file contradicts a citation, unless its first lines bear the citation out after all."""
    identity = source.identity
    captions = tuple(filter(None, (identity.name, *identity.captions)))
    if captions and is_caption(stated.name) and not _plainly_fits(stated.name, captions):
        shown = _heads(stated.name, source.text[:_HEAD])
        if not (shown or any(shares_a_party(stated.name, caption) for caption in captions)):
            return f"{source.path} has this citation, but is {identity.name}. Check the name.", Severity.WARNING
        # One party alone is often named otherwise by a running head, and misread in a scan.
        legible = Fault.SCANNED not in source.faults and VERSUS.search(identity.name) and not shown
        if legible and not any(agree(stated.name, c) or agree(c, stated.name) for c in (*captions, " ".join(captions))):
            # A party whom the file never mentions is more than another way of writing the caption.
            stranger = any(word not in source.text.lower() for word in search_words(stated.name))
            severity = Severity.WARNING if stranger or _another_sovereign(stated.name, identity.name) else Severity.NOTE
            return f"The caption of {source.path} is {identity.name}. Check the parties' names.", severity
    if different_courts(stated.court, identity.court):
        return f"{source.path} names its court as {identity.court}. Write that, not “{stated.court}”.", Severity.WARNING
    if not (stated.year and identity.year.isdigit() and stated.year != identity.year):
        return None
    numbered = any(cite.dated and cite.volume == stated.year for cite in stated.cites)
    head = " ".join(source.text[:_HEAD].split())
    dated = re.search(rf"(?i)\b(?:decided|filed|signed|dated)\b[^\n]{{0,24}}\b{stated.year}\b", head)
    if not (numbered or dated):
        # An amended opinion bears two dates, and a term begins the year before.
        severity = Severity.WARNING if abs(int(stated.year) - int(identity.year)) > 1 else Severity.NOTE
        return f"{source.path} is dated {identity.year}. Write that, not {stated.year}.", severity
    return None


@lru_cache(maxsize=1 << 12)
def _plainly_fits(name: str, captions: tuple[str, ...]) -> bool:
    """Tells whether a name fits one of a file's captions so well that the file's text need not be read."""
    return any(agree(name, caption) and shares_a_party(name, caption) for caption in captions)


@lru_cache(maxsize=1 << 10)
def _heads(name: str, head: str) -> bool:
    """Tells whether a line at a file's beginning sets a name's parties against each other."""
    return any(VERSUS.search(line) and agree(name, line) for line in head.splitlines())


def _another_sovereign(name: str, caption: str) -> bool:
    """Tells whether one name has a state prosecuting, and the other the United States."""
    plaintiffs = [VERSUS.split(each)[0].strip().lower() for each in (name, caption)]
    state = any(each in ("state", "people", "commonwealth") for each in plaintiffs)
    return state and any(each.startswith("united states") for each in plaintiffs)


def folder_mismatch(draft: Draft) -> Iterator[Flaw]:
    """Yields each citation that no file bears, when a file of that very authority bears one that is a slip away."""
    by_number: dict[str, list[tuple[ReporterCite, Source]]] = defaultdict(list)
    for cite, sources in draft.files.items():
        for number in {cite.volume, cite.page} if sources else ():
            by_number[number] += [(cite, source) for source in sources]
    for citation, cite in draft.cites:
        stated = citation.stated
        if cite.page and not cite.dated and not draft.files[cite]:
            for right, source in (*by_number[cite.page], *by_number[cite.volume]):
                if (what := _slip(cite, right)) and right not in stated.cites and _same_decision(stated, source):
                    message = f"{source.path} is this case, at {right}. Check the {what}: the brief has “{cite}”."
                    yield Flaw(citation.id, message, Severity.WARNING, point=str(cite))
                    break
    yield from _wrong_titles(draft)


def _wrong_titles(draft: Draft) -> Iterator[Flaw]:
    """Yields each section whose quoted words stand in the folder's file of that section under another title."""
    by_section: dict[tuple[str, str], dict[str, Source]] = defaultdict(dict)
    for source in draft.pack.sources:
        for held in [clue.provision for clue in source.identity.clues if clue.provision]:
            if held.title and held.section:
                by_section[held.code, held.section].setdefault(held.title, source)
    for citation in draft.citations if by_section else ():
        cited = citation.stated.provision
        titles = by_section.get((cited.code, cited.section), {}) if cited and not citation.source else {}
        if not cited or not cited.title or cited.title in titles:
            continue
        for title, source in titles.items():
            index = SourceIndex(source)
            if any(exact_matches(index, quoted.text) for quoted in draft.quotations[citation.id]):
                message = (
                    f"The quoted words are in {source.path}, which is this section of title or chapter {title}, "
                    f"not {cited.title}. Check the citation."
                )
                yield Flaw(citation.id, message, Severity.WARNING, point=f"{cited.title} {cited.section}")


def _slip(written: ReporterCite, right: ReporterCite) -> str:
    """Returns the one part in which a cite is a slip of the pen away from another, or nothing."""
    if (written.reporter, written.page) == (right.reporter, right.page):
        return "volume"
    if written.pagination == right.pagination:
        return "first page" if mistyped(written.page, right.page) else ""
    same_numbers = (written.volume, written.page) == (right.volume, right.page)
    return "series" if same_numbers and series.family(written.reporter) == series.family(right.reporter) else ""


def _same_decision(stated: Authority, source: Source) -> bool:
    """Tells whether a file has a citation's parties, and neither another year nor another court."""
    identity = source.identity
    named = any(same_case(stated.name, caption) for caption in (identity.name, *identity.captions) if caption)
    dated = not (stated.year and identity.year) or stated.year == identity.year
    return identity.kind is Kind.CASE and named and dated and not different_courts(stated.court, identity.court)
