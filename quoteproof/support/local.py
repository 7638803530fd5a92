"""How the local models' scores become a view of a statement. `benchmarks/support.py tune` derives the numbers."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from quoteproof.support.cited import Cited, Relation, Weighing, Window, distinct, prose
from quoteproof.support.figures import figures

_CANDIDATES = 5
_PIN_BONUS = 1.0
"""In the ranker's units, which run from about -11 to 11."""
_STATES = (0.30, 0.38, -0.25, -0.74)
"""Logistic weights of relevance, entailment and contradiction, and the intercept."""
_SILENT = (-0.5, -0.73)
"""Logistic weight of relevance, and the intercept."""
_SURE_OF_SILENCE = 0.8
_SURE_OF_CONTRADICTION = 0.9
_SAME_POINT = 4.0
"""Relevance below which a contradiction is taken for a change of subject."""
_SOME_CONTRADICTION = 0.15
_CONTENTION = re.compile(
    r"(?:\w+, )?(?!We |I |To |In |If |When |Where |A |An |Any )(?:[\w'.-]+ ){1,4}?"
    r"(?:contend|argue|assert|insist|urge|submit|maintain)(?:s|d|ed)?,? that\b(?!.*\b(?:[Ww]e|but|however)\b)"
)
_ABOUT_ARGUMENT = re.compile(r"\b(?:conten[dt]|argu|assert|insist|urg|submit|maintain|alleg|reject)", re.I)


class Inference(NamedTuple):
    entails: float
    contradicts: float


class Models(Protocol):
    name: str

    def relevance(self, statement: str, passages: Sequence[str]) -> list[float]: ...

    def infer(self, statement: str, premise: str) -> Inference: ...


class Scores(NamedTuple):
    windows: tuple[Window, ...]
    """Best first."""
    elsewhere: Window
    premise: str
    relevance: float
    inference: Inference

    @property
    def features(self) -> tuple[float, float, float]:
        return self.relevance, _logit(self.inference.entails), _logit(self.inference.contradicts)


def score(models: Models, cited: Cited, statement: str) -> Scores | None:
    """Words find the candidates, the ranker orders them, and the best two together are the premise."""
    own, aside = cited.candidates(statement, _CANDIDATES)
    windows = [*cited.quoted, *((s,) for s in own if not any(s in window for window in cited.quoted))]
    if not windows:
        return None
    elsewhere = (aside,) if aside else ()
    every = [*windows, *filter(None, [elsewhere])]
    relevance = dict(zip(every, models.relevance(statement, [prose(window) for window in every]), strict=True))
    windows.sort(
        key=lambda w: (w not in cited.quoted, -relevance[w] - _PIN_BONUS * any(s.number in cited.pinned for s in w))
    )
    # What a party argued is shown, but it is not what the court said.
    said = [w for w in windows if _ABOUT_ARGUMENT.search(statement) or not _CONTENTION.match(prose(w))]
    used = sorted(said[:2], key=lambda window: window[0].number)
    premise = " ".join(map(prose, used))
    best = max(relevance[window] for window in said or windows)
    closer = elsewhere and relevance[elsewhere] > max(best, 0)
    inference = models.infer(statement, premise) if used else Inference(0, 0)
    return Scores(distinct([*said[:2], *windows]), elsewhere if closer else (), premise, best, inference)


def weigh(models: Models, cited: Cited, statement: str) -> Weighing:
    scores = score(models, cited, statement)
    if scores is None:  # no word in common
        return Weighing((), Relation.SILENT, _SURE_OF_SILENCE, models.name, cited.lexical(statement).elsewhere)
    relation, confidence = _relation(models, statement, scores)
    return Weighing(scores.windows, relation, min(confidence, 0.99), models.name, scores.elsewhere)


def may_state(statement: str, scores: Scores) -> bool:
    """What no score can outweigh: a period or amount that the premise lacks, or more contradiction than entailment."""
    entails, contradicts = scores.inference
    consistent = contradicts < max(entails, _SOME_CONTRADICTION)
    return bool(scores.premise) and consistent and figures(statement) <= figures(scores.premise)


def _relation(models: Models, statement: str, scores: Scores) -> tuple[Relation, float]:
    states, silent = _logistic(_STATES, scores.features), _logistic(_SILENT, scores.features[:1])
    if states >= 0.5 and silent < 0.5 and may_state(statement, scores):
        return Relation.STATES, states
    if silent >= _SURE_OF_SILENCE:
        return Relation.SILENT, silent
    if scores.relevance >= _SAME_POINT and scores.inference.contradicts >= _SURE_OF_CONTRADICTION:
        alone = models.infer(statement, prose(scores.windows[0])).contradicts
        if alone >= _SURE_OF_CONTRADICTION:
            return Relation.CONTRADICTS, 1 - max(states, 1 - alone)
    return Relation.UNCERTAIN, (1 - min(states, 0.5)) * (1 - silent)


def _logit(probability: float) -> float:
    bounded = min(max(probability, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


def _logistic(weights: Sequence[float], features: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(weight * value for weight, value in zip(weights, [*features, 1], strict=True))))
