"""Takes each proposition through retrieval, the local models and any language model."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.pack import Pack
from engine.model.results import Finding, PinResult, QuotationResult, Results, Severity, Verdict
from engine.model.support import Support
from engine.text.words import keys
from parsers.errors import QuoteproofError
from quoteproof.matter.paths import Matter
from quoteproof.progress import Progress, Reporter
from quoteproof.reading.shelf import Shelf
from quoteproof.store.escalations import open_escalation
from quoteproof.support import local, options
from quoteproof.support.advice import UNWEIGHED, ModelViews, advise, not_assessed
from quoteproof.support.cited import CitedSource, ModelView, Relation
from quoteproof.support.language_models import LanguageModels, escalation
from quoteproof.support.propositions import Proposition, bare, propositions
from quoteproof.support.retrieval import searchable

_AT_ONCE = 24
"""Propositions. More would be a little quicker, and slower to report progress or be cancelled."""
_NO_EXTRA = (
    "Passages were found by their words alone, and nothing was assessed: the local models are not installed. "
    'To add them, run this in Quoteproof’s folder: uv tool install ".[support]"'
)
_BY_WORDS = "Nothing was assessed: no model was available. The passages were found by their words alone."


def add_support(
    matter: Matter, pack: Pack, results: Results, shelf: Shelf, progress: Reporter, warn: Callable[[str], None]
) -> Results:
    """Gives `support` to every citation outside a table of authorities. What goes wrong here is only a warning."""
    try:
        chosen = options.load()
        language_models = LanguageModels(*options.addresses(chosen), warn)
    except QuoteproofError as error:
        warn(f"{error} Until then the [support] settings are ignored.")
        chosen, language_models = options.SupportOptions(), LanguageModels(None, None, warn)
    adviser = _Adviser(pack, results, shelf, chosen, language_models, progress, warn)
    found = propositions(pack)
    advised = {
        citation.id: not_assessed("No proposition is attached to this citation.")
        for citation in pack.citations
        if not pack.brief.paragraphs[citation.place.start.paragraph].index
    }
    with closing(language_models):
        for start in range(0, len(found), _AT_ONCE):
            for done, (citation, support) in enumerate(adviser.supports(found[start : start + _AT_ONCE]), start + 1):
                advised[citation] = support
                progress(Progress("Weighing support", done, len(found)))
    citations = (
        replace(c, support=advised.get(c.id), findings=(*c.findings, *adviser.pin_advice.get(c.id, ())))
        for c in results.citations
    )
    results = replace(results, citations=tuple(citations))
    _escalate(matter, pack, results, adviser.disagreements, warn)
    return results


class _Question(NamedTuple):
    proposition: Proposition
    cited: CitedSource
    quotations: list[QuotationResult]
    """Those in the proposition that belong to its citation."""


class _Adviser:
    def __init__(
        self,
        pack: Pack,
        results: Results,
        shelf: Shelf,
        chosen: options.SupportOptions,
        language_models: LanguageModels,
        progress: Reporter,
        warn: Callable[[str], None],
    ) -> None:
        self._shelf, self._chosen, self._language_models, self._progress, self._warn = (
            shelf,
            chosen,
            language_models,
            progress,
            warn,
        )
        self.disagreements: dict[str, str] = {}
        """By citation: what a person should settle."""
        self.pin_advice: dict[str, tuple[Finding]] = {}
        """By citation: the note that a far better passage stands far from its pin."""
        self._sources = {source.id: source for source in pack.sources}
        self._quotations: dict[str | None, list[QuotationResult]] = defaultdict(list)
        for quotation in results.quotations:
            self._quotations[quotation.citation].append(quotation)

    @cached_property
    def _models(self) -> local.Models | None:
        """Loads the models, for the first proposition that needs them."""
        self._progress(Progress("Loading the support models (downloaded on first use)"))
        try:
            from quoteproof.support import models

            return models.load(self._chosen.retrieval_model, self._chosen.entailment_model)
        except (ImportError, OSError):  # torch raises the second where its libraries will not load
            if not self._language_models:
                self._warn(_NO_EXTRA)
        except QuoteproofError as error:
            self._warn(str(error))
        return None

    def supports(self, found: Sequence[Proposition]) -> Iterator[tuple[str, Support]]:
        """Yields each proposition's support, with its citation's id."""
        questions = []
        for proposition in found:
            if isinstance(question := self._question(proposition), str):
                yield proposition.citation.id, not_assessed(question, proposition.text)
            elif outcome := self._without_asking(question):
                yield proposition.citation.id, advise(proposition, question.cited, outcome, question.quotations)
            else:
                questions.append(question)
        for (proposition, cited, quotations), first in zip(questions, self._locally(questions), strict=True):
            outcome = self._language_models.review(proposition, cited, first)
            if reason := escalation(proposition, outcome):
                self.disagreements[proposition.citation.id] = reason
            yield proposition.citation.id, advise(proposition, cited, outcome, quotations)

    def _question(self, proposition: Proposition) -> _Question | str:
        """Returns what to ask the models, or why there is nothing to ask."""
        citation = proposition.citation
        source = self._sources.get(citation.source or "")
        if source is None:
            return citation.no_source or "The source is not in the folder."
        with self._shelf.lock:
            text = searchable(self._shelf.index(source))
        words = _joined(proposition.text)
        quotations = [each for each in self._quotations[citation.id] if _joined(each.text) in words]
        proven = [each.evidence for each in quotations if each.verdict is Verdict.CONFIRMED and each.evidence]
        spans = [span for evidence in proven if evidence.source_id == source.id for span in evidence.spans]
        cited = CitedSource(text, citation, proposition.text, spans)
        if not any(sentence.part in cited.parts for sentence in text.sentences):
            return f"The cited opinion could not be found or read in {source.path}."
        # A quotation that was found has settled where the pin should point.
        settled = any(each.pin in (PinResult.CONFIRMED, PinResult.MISMATCH) for each in self._quotations[citation.id])
        if not settled and (advice := cited.pin_advice(proposition.statement)):
            self.pin_advice[citation.id] = (Finding("pin-passage", Severity.NOTE, advice),)
        return _Question(proposition, cited, quotations)

    def _without_asking(self, question: _Question) -> ModelViews | None:
        proposition, cited, quotations = question
        statement = proposition.statement
        if proposition.claim in UNWEIGHED:
            return ModelViews(cited.lexical(statement), remarks=(UNWEIGHED[proposition.claim],))
        whole = any(q.verdict is Verdict.CONFIRMED and keys(bare(q.text)) == keys(statement) for q in quotations)
        if whole and cited.quoted and (self._language_models or self._models):
            weighing = ModelView(cited.lexical(statement).windows, Relation.STATES, 1)
            return ModelViews(weighing, remarks=("The proposition is the quotation itself, so no model was asked.",))
        return None

    def _locally(self, questions: Sequence[_Question]) -> list[ModelViews]:
        asked = [(question.cited, question.proposition.statement) for question in questions]
        if asked and self._models:
            return [ModelViews(weighing, (weighing.model,)) for weighing in local.weigh(self._models, asked)]
        return [ModelViews(cited.lexical(statement), remarks=(_BY_WORDS,)) for cited, statement in asked]


def _joined(text: str) -> str:
    return f" {' '.join(keys(text))} "


def _escalate(
    matter: Matter, pack: Pack, results: Results, reasons: dict[str, str], warn: Callable[[str], None]
) -> None:
    try:
        for subject, reason in reasons.items():
            open_escalation(matter, pack, results, subject, reason)
    except QuoteproofError as error:
        warn(f"A model disagrees with the brief, but no escalation could be opened. {error}")
