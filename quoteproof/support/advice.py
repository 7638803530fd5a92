"""Turns what a source does with a statement, and what the signal claims, into advice that a lawyer can act on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine import wording
from engine.model.results import QuotationResult, Verdict
from engine.model.source import Part
from engine.model.support import Assessment, Passage, Rederivation, Support
from engine.quotes.pins import pinned_page_absent
from engine.text.words import excerpt
from quoteproof.support.cited import CitedSource, ModelView, Relation
from quoteproof.support.propositions import Proposition, SignalClaim

_SHOWN_WORDS = 70
_WHOSE = {Part.DISSENT: "a dissent", Part.CONCURRENCE: "a concurrence", Part.SYLLABUS: "the syllabus or a headnote"}
_YES, _UNCLEAR, _NO = Assessment.SUPPORTED, Assessment.UNCLEAR, Assessment.UNSUPPORTED
_ASSESSMENTS = {
    SignalClaim.STATES: {Relation.STATES: _YES, Relation.SILENT: _NO, Relation.CONTRADICTS: _NO},
    SignalClaim.IMPLIES: {
        Relation.STATES: _YES,
        Relation.IMPLIES: _YES,
        Relation.SILENT: _NO,
        Relation.CONTRADICTS: _NO,
    },
    SignalClaim.CONTRADICTS: {Relation.CONTRADICTS: _YES, Relation.STATES: _NO, Relation.SILENT: _NO},
}
"""Whatever is not listed is unclear."""
UNWEIGHED = {
    SignalClaim.RELATES: "The signal offers an analogy, a comparison or background, which only a lawyer can weigh.",
    SignalClaim.MENTIONS: "The words before this citation do not, alone, attribute a proposition to the source.",
}
_DOUBTS = {
    Relation.STATES: "It is cited as contrary authority, but it appears to agree with the proposition.",
    Relation.IMPLIES: "The source may imply this, but does not appear to state it. Consider the signal “see”.",
    Relation.UNCERTAIN: "We found no passage that clearly says all of this.",
    Relation.SILENT: "We found no passage that addresses this.",
    Relation.CONTRADICTS: "The source appears to say otherwise.",
}
_NOT_CLEARLY_CONTRARY = "It is cited as contrary authority, and we found no passage that clearly says the contrary."


@dataclass(frozen=True, slots=True)
class ModelViews:
    """Holds all that the models made of one proposition."""

    weighing: ModelView
    models: tuple[str, ...] = ()
    rederivations: tuple[Rederivation, ...] = ()
    dispute: str = ""
    """Why the readings cannot be taken together. It leaves the support unclear."""
    remarks: tuple[str, ...] = ()


def assessment(claim: SignalClaim, relation: Relation | None) -> Assessment:
    if relation is None or claim in UNWEIGHED:
        return Assessment.NOT_ASSESSED
    return _ASSESSMENTS[claim].get(relation, _UNCLEAR)


def not_assessed(reason: str, proposition: str = "") -> Support:
    return Support(Assessment.NOT_ASSESSED, 0, proposition=proposition, remarks=(reason,))


def advise(
    proposition: Proposition, cited: CitedSource, outcome: ModelViews, quotations: Sequence[QuotationResult]
) -> Support:
    """Returns the advice. `quotations` are those in the proposition that belong to its citation."""
    weighing = outcome.weighing
    passages = tuple(map(cited.passage, weighing.windows))
    aside = (cited.passage(weighing.elsewhere),) if weighing.elsewhere else ()
    assessed, confidence = assessment(proposition.claim, weighing.relation), weighing.confidence
    doubt = _doubt(proposition.claim, weighing.relation) if assessed in (_UNCLEAR, _NO) else ""
    if held_back := outcome.dispute or _reservation(assessed, weighing, cited, quotations):
        assessed, doubt, confidence = _UNCLEAR, held_back, 0.5
    remarks = [*_whereabouts(cited, aside, weighing.relation), *outcome.remarks]
    # Sound propositions are often unclear to the models, so those are listed for reading and get no comment.
    advice = _comment(proposition, doubt, passages, aside) if assessed is _NO else ""
    return Support(
        assessment=assessed,
        confidence=0 if assessed is Assessment.NOT_ASSESSED else round(confidence, 2),
        passages=(*passages, *aside),
        proposition=proposition.text,
        advice=advice,
        remarks=tuple(dict.fromkeys(filter(None, ["" if advice else doubt, *remarks]))),
        assessed_by=outcome.models,
        rederivations=outcome.rederivations,
    )


def _doubt(claim: SignalClaim, relation: Relation | None) -> str:
    if claim is SignalClaim.CONTRADICTS and relation in (Relation.IMPLIES, Relation.UNCERTAIN):
        return _NOT_CLEARLY_CONTRARY
    return _DOUBTS[relation] if relation else ""


def _faulty(quotation: QuotationResult) -> bool:
    """Tells whether a quotation has a problem. A wrong pin does not count: the words are the source's all the same."""
    serious = wording.is_problem([finding for finding in quotation.findings if finding.rule != "pin-mismatch"])
    return serious or quotation.verdict in (Verdict.DIFFERS, Verdict.UNCONFIRMED)


def _reservation(
    assessed: Assessment, weighing: ModelView, cited: CitedSource, quotations: Sequence[QuotationResult]
) -> str:
    """Returns what the rest of the check knows that forbids a yes or a no."""
    index = cited.source.index
    if assessed is _YES and any(map(_faulty, quotations)):
        return "The proposition rests on a quotation that has a problem of its own."
    if assessed is _NO and weighing.relation is Relation.SILENT:
        if index.source.unread_sheets:
            return "We found no passage that addresses this, but some of the file could not be read."
        if pinned_page_absent(cited.citation, index):
            return "We found no passage that addresses this, but the file lacks the pinned page."
    return ""


def _whereabouts(cited: CitedSource, aside: Sequence[Passage], relation: Relation | None) -> Iterator[str]:
    for passage in aside:
        yield f"The closest passage is in {_WHOSE.get(passage.part, 'the court’s opinion')}{_at(passage, ',')}."
    if not cited.citation.source_certain and relation is Relation.SILENT:
        yield "Only its name ties this file to the citation, so it may be another document."


def _comment(proposition: Proposition, doubt: str, passages: Sequence[Passage], aside: Sequence[Passage]) -> str:
    lines = [f"Cited for: {excerpt(proposition.text, _SHOWN_WORDS)}", doubt]
    for passage in (*passages[:1], *aside):
        lead = f"Closer, but in {_WHOSE.get(passage.part, 'the court’s opinion')}" if passage in aside else "Closest"
        off = " (not the pin)" if passage.pinned is False else ""
        lines.append(f"{lead}{_at(passage, ',')}{off}: “{excerpt(passage.text, _SHOWN_WORDS)}”")
    return "\n".join([*lines, "This is a model’s advice, not a finding. Read the source."])


def _at(passage: Passage, lead: str = "") -> str:
    return f"{lead} at {wording.pages(passage.pages, passage.pagination)}" if passage.pages else ""
