"""Compares a citation with the caption of the file that bears it."""

from collections.abc import Iterator

from engine.form.draft import Draft, Flaw
from engine.model.pack import Authority
from engine.model.results import Severity
from engine.model.source import Fault, Source
from engine.text.case_names import VERSUS, agree, is_caption, shares_a_party
from engine.text.courts import different_courts


def caption_mismatch(draft: Draft) -> Iterator[Flaw]:
    """The name, year and court are those of the source's own caption. Any one copy that agrees settles it."""
    for citation in draft.cases:
        files = [source for cite in citation.stated.cites for source in draft.files[cite]]
        if not files and citation.source and citation.source_certain:
            files = [draft.sources[citation.source]]
        problems = [_disagreement(citation.stated, source) for source in files]
        if problems and all(problems) and (problem := problems[0]):
            yield Flaw(citation.id, *problem, point=str(citation.stated) + problem[0])


def _disagreement(stated: Authority, source: Source) -> tuple[str, Severity] | None:
    identity = source.identity
    captions = [caption for caption in (identity.name, *identity.captions) if caption]
    if captions and is_caption(stated.name):
        if not any(shares_a_party(stated.name, caption) for caption in captions):
            return f"{source.path} has this citation, but is {identity.name}. Check the name.", Severity.WARNING
        # One party alone is often named otherwise by a running head, and misread in a scan.
        legible = Fault.SCANNED not in source.faults and VERSUS.search(identity.name)
        if legible and not any(agree(stated.name, c) or agree(c, stated.name) for c in (*captions, " ".join(captions))):
            return f"The caption of {source.path} is {identity.name}. Check the parties' names.", Severity.NOTE
    if different_courts(stated.court, identity.court):
        return f"{source.path} names its court as {identity.court}. Write that, not “{stated.court}”.", Severity.WARNING
    if stated.year and identity.year.isdigit() and stated.year != identity.year:
        # An amended opinion bears two dates, and a term begins the year before.
        severity = Severity.WARNING if abs(int(stated.year) - int(identity.year)) > 1 else Severity.NOTE
        return f"{source.path} is dated {identity.year}. Write that, not {stated.year}.", severity
    return None
