"""Each question with its candidates, their features, and which of them decide it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evals.evaluators.facts import bare
from evals.fit.keys import KeyedQuestion, runs_of
from tools.answer.quotations import statement_of
from tools.answer.quote import QUOTING_POOL
from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import Candidate, candidates_for
from tools.answer.quote.excerpts import Excerpts
from tools.answer.quote.features import features_of, not_binding
from tools.answer.quote.pool import Pool
from tools.answer.quote.ranking import KEY_ROOM
from tools.answer.quote.vocabulary import Vocabulary, vocabulary_of_store
from tools.document.filters import SearchFilter
from tools.query.query import read_query
from tools.retrieval.evidence import gather_evidence


@dataclass(frozen=True, slots=True)
class Searched:
    """All that the database has to say about a question."""

    question: KeyedQuestion
    pool: Pool
    vocabulary: Vocabulary


@dataclass(frozen=True, slots=True)
class Example:
    question: KeyedQuestion
    ask: Ask
    candidates: list[Candidate]
    features: NDArray[np.float64]
    decides: NDArray[np.bool_]


async def search_for(question: KeyedQuestion, collection: str) -> Searched:
    filter = SearchFilter(sources=(question.source,))
    found = await gather_evidence(
        [question.text], collection=collection, filter=filter, limit=QUOTING_POOL, use_vectors=False
    )
    pool = Pool(found.hits, collection)
    return Searched(question, pool, vocabulary_of_store(read_query(question.text), pool, collection, filter))


def example_of(searched: Searched) -> Example:
    """Where the binding terms decide, a guide that says the same does not count, so that the terms learn to lead."""
    question, ask = searched.question, Ask(read_query(searched.question.text), searched.vocabulary)
    candidates = [] if ask.vocabulary.naming.is_unknown else candidates_for(ask, searched.pool)
    holding = {each.chunk_id for each in searched.pool if _has_the_words(each.content, question)}
    decides = np.array([each.passage.chunk_id in holding and _decides(each, question) for each in candidates], bool)
    binding = decides & np.array([not not_binding(ask, each) for each in candidates], bool)
    features = features_of(ask, candidates) if candidates else np.empty((0, 0))
    return Example(question, ask, candidates, features, binding if binding.any() else decides)


def is_right(key: Excerpts, question: KeyedQuestion) -> bool:
    """Whether the first letters of the key answer hold deciding words, on their page."""
    room, by_page = KEY_ROOM, dict[int, str]()
    for cite in (cite for provision in key.provisions for cite in statement_of(provision).cites):
        letters = bare(cite.quote)
        for page in range(cite.page or 0, (cite.page_end or 0) + 1):
            by_page[page] = by_page.get(page, "") + letters[:room]
        room = max(0, room - len(letters))
    return any(place.is_in(set(runs_of(by_page.get(place.page, ""))), by_page) for place in question.places)


def _decides(candidate: Candidate, question: KeyedQuestion) -> bool:
    alone = Excerpts()
    alone.add(candidate, "answer")
    return is_right(alone, question)


def _has_the_words(text: str, question: KeyedQuestion) -> bool:
    runs = set(runs_of(bare(text))) if question.places else set()
    return any(place.is_in(runs, [place.page]) for place in question.places)


def sources_of(examples: Sequence[Example]) -> NDArray[np.str_]:
    return np.array([each.question.source for each in examples])
