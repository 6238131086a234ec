"""A fit, judged on each document by weights that were fitted on the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evals.fit.examples import Example, is_right, sources_of
from evals.fit.regression import Flags, Floats, fit_logistic, fit_softmax, logistic
from tools.answer.quote.choice import is_declined
from tools.answer.quote.confidence import SIGNALS, signals_of
from tools.answer.quote.features import FEATURES
from tools.answer.quote.ranking import Ranking, any_provision, key_answer, one_provision, rank
from tools.answer.quote.weights import Weights
from tools.core.defaults import SURE

BANDS = (0, 0.2, 0.4, 0.6, 0.75, SURE, 1)


@dataclass(frozen=True, slots=True)
class Trial:
    """`weights` are fitted on all documents. `calibration` has a row for each band of confidence."""

    weights: Weights
    figures: dict[str, float]
    calibration: list[tuple[float, int, float, float]]  # its top, its replies, their mean chance, the share right


def run_trial(everything: Sequence[Example], without: str = "") -> Trial:
    """`without` names a feature or a signal to leave out."""
    examples = [each for each in everything if each.candidates]
    sources = sources_of(examples)
    ranking_weights, rankings = _fit_ranking(examples, _kept(FEATURES, without))
    keys = [key_answer(ranking, one_provision) for ranking in rankings]
    questions = [each.question for each in examples]
    first_right = np.array([*map(is_right, keys, questions)])
    any_right = np.array([*map(is_right, (key_answer(each, any_provision) for each in rankings), questions)])
    is_silent = np.array([not question.places for question in questions])

    rows = np.array([*map(signals_of, rankings, keys)]) * _kept(SIGNALS, without)
    right_weights, confidence = _fit_chance(rows, first_right, sources)
    silent_weights, silence = _fit_chance(rows, is_silent, sources)
    quoted = ~np.array([*map(is_declined, silence, confidence)])
    sure = quoted & (confidence >= SURE)
    answerable = sum(bool(each.question.places) for each in everything)
    deciding = [
        sum(ranking.chances[each] for each, decides in zip(e.candidates, e.decides, strict=True) if decides)
        for e, ranking in zip(examples, rankings, strict=True)
    ]
    figures = {
        "in_pool": np.count_nonzero(deciding) / answerable,
        "log_loss": -np.mean(np.log([*filter(None, deciding)])),
        "right": (quoted & np.where(sure, first_right, any_right)).sum() / answerable,
        "sure_is_right": first_right[sure].sum() / max(sure.sum(), 1),
        "right_and_sure": first_right[sure].sum() / answerable,
        "declined": 1 - (quoted & is_silent).sum() / max(len(everything) - answerable, 1),
        "answered": (quoted & ~is_silent).sum() / answerable,
    }
    band = np.digitize(confidence, BANDS)
    calibration = [
        (top, int(own.sum()), float(confidence[own].mean()), float(first_right[own].mean()))
        for number, top in enumerate(BANDS)
        if (own := quoted & (band == number)).any()
    ]
    weights = Weights(ranking_weights, right_weights, silent_weights)
    return Trial(weights, {name: float(value) for name, value in figures.items()}, calibration)


def _fit_ranking(examples: Sequence[Example], kept: Flags) -> tuple[dict[str, float], list[Ranking]]:
    """The weights from all examples, and each example's ranking by weights from the other documents."""
    groups = [(e.question.source, (e.features * kept, e.decides)) for e in examples if e.decides.any()]
    whole = fit_softmax([group for _, group in groups])
    held_out = {
        source: _named(FEATURES, fit_softmax([group for other, group in groups if other != source], whole))
        for source in set(sources_of(examples))
    }
    rankings = [rank(e.ask, e.candidates, Weights(held_out[e.question.source], {}, {}), e.features) for e in examples]
    return _named(FEATURES, whole), rankings


def _fit_chance(rows: Floats, flags: Flags, sources: NDArray[np.str_]) -> tuple[dict[str, float], Floats]:
    """The weights from all rows, and each row's chance by weights from the other documents."""
    chances = np.zeros(len(rows))
    for own in (sources == source for source in set(sources)):
        chances[own] = logistic(rows[own] @ fit_logistic(rows[~own], flags[~own]))
    return _named(SIGNALS, fit_logistic(rows, flags)), chances


def _kept(functions: Sequence[Callable[..., float]], without: str) -> Flags:
    return np.array([function.__name__ != without for function in functions])


def _named(functions: Sequence[Callable[..., float]], weights: Floats) -> dict[str, float]:
    return {function.__name__: float(weight) for function, weight in zip(functions, weights, strict=True)}
