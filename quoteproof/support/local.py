"""Turns the local models' scores into a view of a statement. `benchmarks/support.py tune` derives the numbers."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from quoteproof.support.cited import CitedSource, ModelView, Relation, Window, distinct, prose
from quoteproof.support.figures import figures

_CANDIDATES = 5
_PIN_BONUS = 1.0
"""In the ranker's units, which run from about -11 to 11."""
_NO_WORD_IN_COMMON = -11.0
_STATES = (0.30, 0.38, -0.25, -0.76)
"""Logistic weights of relevance, entailment and contradiction, and the intercept."""
_SILENT = (-0.5, -0.73)
"""Logistic weight of relevance, and the intercept."""
SURE_OF_SUPPORT = 0.65
"""A lower bar calls too many wrong opinions supported. `benchmarks/support.py claims --bar` tries another."""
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
    """Each pair is a statement and a passage. Many at once are much quicker than one at a time."""

    name: str

    def relevance(self, pairs: Sequence[tuple[str, str]]) -> list[float]: ...

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]: ...


class Scores(NamedTuple):
    windows: tuple[Window, ...]
    """Best first."""
    elsewhere: Window
    premise: str
    relevance: float
    inference: Inference = Inference(0, 0)

    @property
    def features(self) -> tuple[float, float, float]:
        return self.relevance, _logit(self.inference.entails), _logit(self.inference.contradicts)


def score(models: Models, asked: Sequence[tuple[CitedSource, str]]) -> list[Scores]:
    """Words find the candidates, the ranker orders them, and the best two together are the premise."""
    found = [(cited, statement, *_candidates(cited, statement)) for cited, statement in asked]
    pairs = [(statement, prose(w)) for _, statement, own, aside in found for w in (*own, aside) if w]
    relevance = dict(zip(pairs, models.relevance(pairs), strict=True))
    ranked = [(each[1], _ranked(*each, relevance)) for each in found]
    inferences = iter(models.infer([(statement, scores.premise) for statement, scores in ranked if scores.premise]))
    return [scores._replace(inference=next(inferences)) if scores.premise else scores for _, scores in ranked]


def weigh(models: Models, asked: Sequence[tuple[CitedSource, str]]) -> list[ModelView]:
    weighings = []
    for (cited, statement), scores in zip(asked, score(models, asked), strict=True):
        relation, confidence = _relation(models, cited, statement, scores)
        weighings.append(ModelView(scores.windows, relation, min(confidence, 0.99), models.name, scores.elsewhere))
    return weighings


def may_state(statement: str, scores: Scores) -> bool:
    """Tells whether the premise has the statement's figures, and entails it more than it contradicts it."""
    entails, contradicts = scores.inference
    consistent = contradicts < max(entails, _SOME_CONTRADICTION)
    return bool(scores.premise) and consistent and figures(statement) <= figures(scores.premise)


def _candidates(cited: CitedSource, statement: str) -> tuple[list[Window], Window]:
    own, aside = cited.candidates(statement, _CANDIDATES)
    return [*cited.quoted, *((s,) for s in own if not any(s in w for w in cited.quoted))], (aside,) if aside else ()


def _ranked(
    cited: CitedSource, statement: str, own: list[Window], aside: Window, relevance: dict[tuple[str, str], float]
) -> Scores:
    def rated(window: Window) -> float:
        return relevance[statement, prose(window)]

    def order(window: Window) -> tuple[bool, float]:
        return window in cited.quoted, rated(window) + (
            _PIN_BONUS if any(s.number in cited.pinned for s in window) else 0
        )

    own = sorted(own, key=order, reverse=True)
    # What a party argued is shown, but it is not what the court said.
    said = [window for window in own if _ABOUT_ARGUMENT.search(statement) or not _CONTENTION.match(prose(window))]
    premise = " ".join(map(prose, sorted(said[:2], key=lambda window: window[0].number)))
    best = max(map(rated, said or own), default=_NO_WORD_IN_COMMON)
    return Scores(distinct([*said[:2], *own]), aside if aside and rated(aside) > max(best, 0) else (), premise, best)


def _relation(models: Models, cited: CitedSource, statement: str, scores: Scores) -> tuple[Relation, float]:
    states, silent = _logistic(_STATES, scores.features), _logistic(_SILENT, scores.features[:1])
    if states >= SURE_OF_SUPPORT and silent < 0.5 and may_state(statement, scores):
        return Relation.STATES, states
    if silent >= _SURE_OF_SILENCE:
        return Relation.SILENT, silent
    # A small model's word does not outweigh a confirmed quotation.
    if not cited.quoted and scores.relevance >= _SAME_POINT and scores.inference.contradicts >= _SURE_OF_CONTRADICTION:
        alone = models.infer([(statement, prose(scores.windows[0]))])[0].contradicts
        if alone >= _SURE_OF_CONTRADICTION:
            return Relation.CONTRADICTS, 1 - max(states, 1 - alone)
    return Relation.UNCERTAIN, (1 - min(states, 0.5)) * (1 - silent)


def _logit(probability: float) -> float:
    bounded = min(max(probability, 0.001), 0.999)
    return math.log(bounded / (1 - bounded))


def _logistic(weights: Sequence[float], features: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(weight * value for weight, value in zip(weights, [*features, 1], strict=True))))
