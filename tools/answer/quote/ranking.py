"""How likely each clause is to be the one that decides, and which few make the key answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import TELLING, Candidate, news_in
from tools.answer.quote.excerpts import Excerpts
from tools.answer.quote.features import FEATURES, features_of
from tools.answer.quote.weights import Weights, in_order
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult

KEY_ROOM = 500  # letters; about what can be read out during a call
MOST_PLACES = 3
LEAST_ODDS = 0.03  # against the best clause; a less likely one is not part of the key answer
LEAST_CHANCE = 0.02  # of a candidate from another provision
NEWS_ODDS = 0.005  # the same, for a clause that has a telling word which the best one lacks

Together = Callable[[SearchResult, SearchResult], bool]


@dataclass(frozen=True, slots=True)
class Ranking:
    """`chances` add up to 1, and the best candidate comes first."""

    ask: Ask
    chances: dict[Candidate, float]

    @property
    def best(self) -> Candidate:
        return next(iter(self.chances))

    @property
    def by_clause(self) -> dict[Clause, float]:
        return {candidate.clause: chance for candidate, chance in self.chances.items()}

    def likely(self, odds: float) -> list[Candidate]:
        """Those whose chance is at least this part of the best one's."""
        least = odds * self.chances[self.best]
        return [candidate for candidate, chance in self.chances.items() if chance >= least]

    def chance_of(self, excerpts: Excerpts) -> float:
        """The chance that the deciding clause is among those quoted."""
        return sum(chance for candidate, chance in self.chances.items() if excerpts.shows(candidate.clause))


def rank(
    ask: Ask, candidates: Sequence[Candidate], weights: Weights, features: NDArray[np.float64] | None = None
) -> Ranking:
    """`features` are the candidates', if they have been worked out already."""
    scores = (features_of(ask, candidates) if features is None else features) @ in_order(weights.ranking, FEATURES)
    chances = np.exp(scores - scores.max())
    chances /= chances.sum()
    return Ranking(ask, {candidates[n]: float(chances[n]) for n in np.argsort(-chances, kind="stable")})


def one_provision(one: SearchResult, other: SearchResult) -> bool:
    """Whether two passages are read as one: they are of one article, or of one rider."""
    is_one_rider = one.in_rider and (one.source, one.contract) == (other.source, other.contract)
    return is_one_rider or _place(one) == _place(other)


def any_provision(one: SearchResult, other: SearchResult) -> bool:
    return True


def key_answer(ranking: Ranking, together: Together, room: int = KEY_ROOM) -> Excerpts:
    """The best clause, and then those likely ones that go `together` with it, as far as there is room."""
    best, *others = ranking.likely(LEAST_ODDS)
    excerpts = Excerpts(whole_lists=ranking.ask.wanted.wants_a_list, chances=ranking.by_clause)
    excerpts.add(best, "answer")
    # A clause with a word that the best one lacks is about the asker's very case, so it goes before a likelier one.
    related = (each for each in ranking.likely(NEWS_ODDS) if one_provision(best.passage, each.passage))
    with_news = [each for each in related if news_in(ranking.ask, each, [best]) >= TELLING][:1]
    for each in (*with_news, *others):
        places = {_place(chosen.passage) for chosen in (*excerpts.chosen, each)}
        is_worth_reading = _place(each.passage) == _place(best.passage) or _may_stand_beside(each, ranking)
        if is_worth_reading and together(best.passage, each.passage) and len(places) <= MOST_PLACES:
            excerpts.add(each, "answer", room=room)
    return excerpts


def _may_stand_beside(each: Candidate, ranking: Ranking) -> bool:
    """When likelier clauses are too long for the room that is left, a short and hopeless one must not take it."""
    if each.passage.section_kind == "statute" and ranking.best.passage.section_kind != "statute":
        return False
    return one_provision(ranking.best.passage, each.passage) or ranking.chances[each] >= LEAST_CHANCE


def _place(passage: SearchResult) -> object:
    """Equal for the passages of one section."""
    return passage.source, passage.doc_id, passage.path or passage.chunk_id
