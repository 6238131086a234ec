"""The chances that a key answer is right, and that the documents are silent: two logistic models over these signals.

Each signal's docstring describes a weight in weights.toml.
"""

import math
from collections.abc import Callable, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import Candidate
from tools.answer.quote.excerpts import Excerpts
from tools.answer.quote.features import (
    disease_code,
    rider_said,
    standard_clause,
    title_said,
    wanted_figure,
)
from tools.answer.quote.ranking import Ranking
from tools.answer.quote.weights import in_order
from tools.domain.product_kinds import kinds_in, kinds_named
from tools.query.intent import MONEY

Signal = Callable[[Ranking, Excerpts], float]

STORY = 0.25  # what a circumstance weighs when the clause lacks it: no policy names the café
MOST_MISSING = 2
CLOSE_RIVAL = 0.3  # of the best clause's chance
CODE_FIT = 2  # a disease code says as much as two rare words of a topic
STANDARD = 0.15  # of a policy's clauses, at least this share are in a standard article or cover


def constant(ranking: Ranking, key: Excerpts) -> float:
    """What is left when every signal is 0."""
    return 1


def share_of_ranking(ranking: Ranking, key: Excerpts) -> float:
    """The log odds that the ranking gives to the quoted clauses."""
    chance = ranking.chance_of(key)
    return math.log((chance + 0.02) / (1.02 - chance))


def question_covered(ranking: Ranking, key: Excerpts) -> float:
    """How much of the question the best clause has, a story's words counting little."""
    ask, shares = ranking.ask, ranking.best.in_reach
    worth = np.array([1 if word.word in ask.proper else STORY for word in ask.words])
    lacking = (1 - shares) @ (ask.weights * worth) + sum(1 if word in ask.proper else STORY for word in ask.missing)
    matched = shares @ ask.weights
    return float(matched / (matched + lacking)) if matched else 0


def wholly_covered(ranking: Ranking, key: Excerpts) -> float:
    """The best clause, or a close rival, has every word of the question, however few they are."""
    return not ranking.ask.missing and any(each.in_reach.all() for each in ranking.likely(CLOSE_RIVAL))


def nouns_left_out(ranking: Ranking, key: Excerpts) -> float:
    """The weight of the nouns of the question proper that the documents use, and the key answer does not."""
    ask = ranking.ask
    is_noun = np.array([word.is_subject and len(word.word) > 1 and word.word in ask.proper for word in ask.words])
    left_out = 1 - np.max([each.in_reach for each in key.chosen], axis=0)
    return min(float(ask.weights @ (left_out * is_noun)), MOST_MISSING)


def heading_said(ranking: Ranking, key: Excerpts) -> float:
    """How much of the best clause's title, or of its rider's name, the question says."""
    return max(title_said(ranking.ask, ranking.best), rider_said(ranking.ask, ranking.best))


def quotes_the_standard_clause(ranking: Ranking, key: Excerpts) -> float:
    """The key answer has the standard clause that people ask about in such words."""
    return max(standard_clause(ranking.ask, each) for each in key.chosen)


def topic_elsewhere(ranking: Ranking, key: Excerpts) -> float:
    """How much better the question fits the topic of some other clause that was found."""
    return _best_fit(ranking.ask, ranking.chances) - _best_fit(ranking.ask, key.chosen)


def figure_lacking(ranking: Ranking, key: Excerpts) -> float:
    """A figure is asked for, and the key answer neither states one nor says where to find it."""
    ask = ranking.ask
    has = (wanted_figure(ask, each) or ask.wanted.is_referred_to_in(each.clause) for each in key.chosen)
    return ask.wanted.is_figure and not any(has)


def asks_for_a_sum(ranking: Ranking, key: Excerpts) -> float:
    """It asks how much, which terms often leave to the holder's schedule."""
    return ranking.ask.wanted.units >= MONEY


def asks_for_records(ranking: Ranking, key: Excerpts) -> float:
    """It asks for what terms never hold: a quote, a balance, today's rate, a telephone number."""
    return ranking.ask.wanted.about_records


def asks_of_another_product(ranking: Ranking, key: Excerpts) -> float:
    """It names a kind of insurance that the best clause's document and headings do not: 자동차보험, of a 운전자보험."""
    named, passage = kinds_named(ranking.ask.query.text), ranking.best.passage
    return bool(named) and named.isdisjoint(kinds_in(" ".join([passage.doc_title, *passage.path])))


def tells_a_story(ranking: Ranking, key: Excerpts) -> float:
    """It tells what happened before it asks, so that many of its words are only circumstances."""
    return ranking.ask.query.focus.text != ranking.ask.query.text


def unknown_subject(ranking: Ranking, key: Excerpts) -> float:
    """In doubt: nouns of the question proper that the documents never use."""
    return min(len(ranking.ask.proper.intersection(ranking.ask.missing)), MOST_MISSING)


def standard_terms(ranking: Ranking, key: Excerpts) -> float:
    """In doubt: the passages are those of a Korean policy, so that the topics can speak for them."""
    return sum(bool(each.clause.setting.topics) for each in ranking.chances) >= STANDARD * len(ranking.chances)


def topic_fit(ranking: Ranking, key: Excerpts) -> float:
    """In doubt: how well the question fits the key answer's standard clause, article, cover or disease code."""
    return max(_best_fit(ranking.ask, key.chosen), CODE_FIT * disease_code(ranking.ask, ranking.best))


def topic_absent(ranking: Ranking, key: Excerpts) -> float:
    """In doubt: the question fits a standard cover or clause better than any that was found in the policy."""
    best = max(ranking.ask.query.topics.values(), default=0)
    return standard_terms(ranking, key) * (best - _best_fit(ranking.ask, ranking.chances))


_ALWAYS = (
    constant, share_of_ranking, question_covered, wholly_covered, nouns_left_out, heading_said,
    quotes_the_standard_clause, topic_elsewhere, figure_lacking, asks_for_a_sum, asks_for_records,
    asks_of_another_product, tells_a_story,
)  # fmt: skip
# These count only as far as the best clause leaves the question uncovered.
_IN_DOUBT = (unknown_subject, standard_terms, topic_fit, topic_absent)
SIGNALS: tuple[Signal, ...] = (*_ALWAYS, *_IN_DOUBT)


def signals_of(ranking: Ranking, key: Excerpts) -> NDArray[np.float64]:
    values = np.array([signal(ranking, key) for signal in SIGNALS], np.float64)
    values[len(_ALWAYS) :] *= 1 - question_covered(ranking, key)
    return values


def chance(signals: NDArray[np.float64], weights: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-signals @ in_order(weights, SIGNALS)))


def _best_fit(ask: Ask, candidates: Iterable[Candidate]) -> float:
    names = {name for each in candidates for name in (*each.clause.topics, *each.clause.setting.topics)}
    return max((fit for topic, fit in ask.query.topics.items() if topic.name in names), default=0)
