"""Takes each proposition through retrieval, the local models and any language model."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property

from msgspec.structs import replace

from engine.pack import Pack
from engine.results import QuotationResult, Results, Verdict
from engine.support import Support
from engine.words import keys
from parsers.errors import QuoteproofError
from quoteproof.matter import Matter
from quoteproof.progress import Progress, Reporter
from quoteproof.proof.escalations import open_escalation
from quoteproof.shelf import Shelf
from quoteproof.support import local, options
from quoteproof.support.advice import UNWEIGHED, Outcome, advise, not_assessed
from quoteproof.support.cited import Cited, Relation, Weighing
from quoteproof.support.panel import Panel, escalation
from quoteproof.support.propositions import Proposition, bare, propositions
from quoteproof.support.retrieval import searchable

_NO_EXTRA = (
    "Passages were found by their words alone, and nothing was assessed: the local models are not installed. "
    'To add them, run: pip install "quoteproof[support]"'
)
_BY_WORDS = "Nothing was assessed: no model was available. The passages were found by their words alone."


def add_support(
    matter: Matter, pack: Pack, results: Results, shelf: Shelf, progress: Reporter, warn: Callable[[str], None]
) -> Results:
    """Gives `support` to every citation outside a table of authorities. What goes wrong here is only a warning."""
    try:
        chosen = options.load()
        panel = Panel(*options.addresses(chosen), warn)
    except QuoteproofError as error:
        warn(f"{error} Until then the [support] settings are ignored.")
        chosen, panel = options.Options(), Panel(None, None, warn)
    adviser = _Adviser(pack, results, shelf, chosen, panel, progress, warn)
    found = propositions(pack)
    advised = {
        citation.id: not_assessed("No proposition is attached to this citation.")
        for citation in pack.citations
        if not pack.brief.paragraphs[citation.place.start.paragraph].index
    }
    with closing(panel):
        for done, proposition in enumerate(found):
            progress(Progress("Weighing support", done, len(found)))
            advised[proposition.citation.id] = adviser.support(proposition)
    results = replace(results, citations=tuple(replace(c, support=advised.get(c.id)) for c in results.citations))
    _escalate(matter, pack, results, adviser.disagreements, warn)
    return results


class _Adviser:
    def __init__(
        self,
        pack: Pack,
        results: Results,
        shelf: Shelf,
        chosen: options.Options,
        panel: Panel,
        progress: Reporter,
        warn: Callable[[str], None],
    ) -> None:
        self._shelf, self._chosen, self._panel, self._progress, self._warn = shelf, chosen, panel, progress, warn
        self.disagreements: dict[str, str] = {}
        """By citation: what a person should settle."""
        self._sources = {source.id: source for source in pack.sources}
        self._quotations: dict[str | None, list[QuotationResult]] = defaultdict(list)
        for quotation in results.quotations:
            self._quotations[quotation.citation].append(quotation)

    @cached_property
    def _models(self) -> local.Models | None:
        """Loaded for the first proposition that needs them."""
        self._progress(Progress("Loading the support models (downloaded on first use)"))
        try:
            from quoteproof.support import models

            return models.load(self._chosen.retrieval_model, self._chosen.entailment_model)
        except (ImportError, OSError):  # torch raises the second where its libraries will not load
            if not self._panel:
                self._warn(_NO_EXTRA)
        except QuoteproofError as error:
            self._warn(str(error))
        return None

    def support(self, proposition: Proposition) -> Support:
        citation = proposition.citation
        source = self._sources.get(citation.source or "")
        if source is None:
            return not_assessed(citation.no_source or "The source is not in the folder.", proposition.text)
        with self._shelf.lock:
            text = searchable(self._shelf.index(source))
        words = _joined(proposition.text)
        quotations = [each for each in self._quotations[citation.id] if _joined(each.text) in words]
        confirmed = [each for each in quotations if each.verdict is Verdict.CONFIRMED]
        spans = [
            span for q in confirmed if q.evidence and q.evidence.source_id == source.id for span in q.evidence.spans
        ]
        cited = Cited(text, citation, proposition.text, spans)
        if not any(sentence.part in cited.parts for sentence in text.sentences):
            return not_assessed(f"The cited opinion could not be found or read in {source.path}.", proposition.text)
        outcome = self._outcome(proposition, cited, confirmed)
        if reason := escalation(proposition, outcome):
            self.disagreements[citation.id] = reason
        return advise(proposition, cited, outcome, quotations)

    def _outcome(self, proposition: Proposition, cited: Cited, confirmed: Sequence[QuotationResult]) -> Outcome:
        statement = proposition.statement
        if proposition.claim in UNWEIGHED:
            return Outcome(cited.lexical(statement), remarks=(UNWEIGHED[proposition.claim],))
        if (
            (self._panel or self._models)
            and cited.quoted
            and any(keys(bare(q.text)) == keys(statement) for q in confirmed)
        ):
            weighing = Weighing(cited.lexical(statement).windows, Relation.STATES, 1)
            return Outcome(weighing, remarks=("The proposition is the quotation itself, so no model was asked.",))
        if self._models:
            weighing = local.weigh(self._models, cited, statement)
            outcome = Outcome(weighing, (weighing.model,))
        else:
            outcome = Outcome(cited.lexical(statement), remarks=(_BY_WORDS,))
        return self._panel.review(proposition, cited, outcome)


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
