"""Asks the language models that the user has configured and agreed to, and weighs their readings together."""

from collections.abc import Callable
from dataclasses import replace

from engine.model.support import Assessment, Rederivation
from engine.text.words import excerpt
from quoteproof.support import reader
from quoteproof.support.advice import ModelViews, assessment
from quoteproof.support.cited import CitedSource, ModelView, Relation, distinct
from quoteproof.support.endpoint import Endpoint, NoAnswerError
from quoteproof.support.options import Address
from quoteproof.support.propositions import Proposition

_SURE = 0.7
"""A model that is less sure than this has abstained."""
_ON_TOPIC = 0.15
"""The least share of a statement's terms in the passages that a model says bear it out."""
_SPLIT = "The readings disagree: one finds that the source bears this out, and another that it does not."
_AFFIRMS = (Relation.STATES, Relation.IMPLIES)


class LanguageModels:
    def __init__(self, first: Address | None, second: Address | None, warn: Callable[[str], None]) -> None:
        self._warn = warn
        for address in (first, second):
            if address and not address.agreed:
                warn(address.notice())
        self._first = Endpoint(first) if first and first.agreed else None
        self._second = Endpoint(second) if self._first and second and second.agreed else None
        if first and second and first.family == second.family:
            warn(f"{first.model} and {second.model} look like one vendor's, and may err alike; choose another.")

    def __bool__(self) -> bool:
        return self._first is not None

    def close(self) -> None:
        """Tells the user what was sent where, and what went wrong."""
        for endpoint in filter(None, (self._first, self._second)):
            named = f"{endpoint.address.model} at {endpoint.address.host}"
            if endpoint.fault:
                self._warn(f"{named} {endpoint.fault}.")
            if endpoint.sent:
                self._warn(f"Propositions and excerpts of their sources were sent to {named}.")
            endpoint.close()

    def review(self, proposition: Proposition, cited: CitedSource, local: ModelViews) -> ModelViews:
        """The local outcome stands wherever a language model gives no usable answer."""
        if self._first is None:
            return local
        statement, remarks = proposition.statement, []
        outright: ModelView | None = None
        blind: list[reader.Blind] = []
        try:
            said = reader.assess(self._first, cited, statement, local.weighing.windows)
            outright = _tempered(said, cited, statement, local.weighing)
        except NoAnswerError as error:
            remarks.append(f"{self._first.address.model} {error}.")
        for endpoint in filter(None, (self._first, self._second if reader.high_stakes(statement) else None)):
            try:
                blind.append(reader.rederive(endpoint, cited, statement))
            except NoAnswerError as error:
                remarks.append(f"Asked blind, {endpoint.address.model} {error}.")

        weighing = local.weighing
        if outright:
            windows = distinct([*outright.windows, *weighing.windows])
            weighing = replace(outright, windows=windows, elsewhere=weighing.elsewhere)
        rederivations = tuple(_compared(proposition, each) for each in blind)
        models = [outright.model] if outright else local.models
        return ModelViews(
            weighing,
            tuple(dict.fromkeys([*models, *(each.model for each in rederivations)])),
            rederivations,
            _dispute(assessment(proposition.claim, weighing.relation), rederivations),
            (*(() if outright else local.remarks), *remarks),
        )


def escalation(proposition: Proposition, outcome: ModelViews) -> str:
    """Returns what a person should settle, or nothing when the brief and every reading agree."""
    if not outcome.dispute and all(each.agrees for each in outcome.rederivations):
        return ""
    answers = [f"Asked “{each.question}”, {each.model} {_answered(each)}" for each in outcome.rederivations]
    split = [_SPLIT] if outcome.dispute == _SPLIT else []
    return " ".join([f"The brief says: “{excerpt(proposition.text, 60)}”", *split, *answers])


def _answered(rederivation: Rederivation) -> str:
    return f"answered: “{rederivation.answer}”" if rederivation.answer else "found no answer in the source."


def _tempered(said: ModelView, cited: CitedSource, statement: str, local: ModelView) -> ModelView:
    """Refuses a yes whose passages do not bear on the statement. A model that was talked round can cite real words."""
    relied_on = [sentence for window in said.windows for sentence in window]
    astray = local.relation is Relation.SILENT or cited.source.coverage(statement, relied_on) < _ON_TOPIC
    if said.confidence < _SURE or (astray and said.relation in _AFFIRMS):
        return replace(said, relation=Relation.UNCERTAIN, confidence=0.5)
    return said


def _compared(proposition: Proposition, blind: reader.Blind) -> Rederivation:
    """A summary of a source seldom states a proposition word for word, so one that implies it agrees."""
    relation = Relation.STATES if blind.weighing.relation in _AFFIRMS else blind.weighing.relation
    agrees = assessment(proposition.claim, relation) is Assessment.SUPPORTED
    return Rederivation(blind.weighing.model, blind.question, blind.answer, agrees)


def _dispute(assessed: Assessment, rederivations: tuple[Rederivation, ...]) -> str:
    against = [each for each in rederivations if not each.agrees]
    if against and assessed is not Assessment.UNSUPPORTED:
        return (
            f"Asked “{against[0].question}” without being shown the brief, {against[0].model} {_answered(against[0])}"
        )
    if assessed is Assessment.UNSUPPORTED and len(against) < len(rederivations):
        return _SPLIT
    return ""
