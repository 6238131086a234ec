"""Checks a dataset's evidence against its documents, so that a slip in the key is not taken for a wrong answer."""

from evals.cases import Fact, Question
from evals.datasets.dataset import Dataset
from evals.evaluators.facts import Excerpt, describe, shows
from tools.document.filters import SearchFilter
from tools.retrieval.hybrid import search

DEPTH = 50  # passages
MOST_NAMED = 3


async def key_warnings(dataset: Dataset, collection: str) -> list[str]:
    questions = [case for case in dataset.cases if isinstance(case, Question) and case.vector_results is None]
    absent = [
        f"{question.id} {describe(fact)}"
        for question in questions
        for fact in question.evidence
        if not await _is_in_documents(fact, question, collection)
    ]
    if not absent:
        return []
    problem = f"{dataset.name}: evidence that is not in the stored text: {len(absent)}, such as"
    return [f"{problem} {'; '.join(absent[:MOST_NAMED])}. Check the words, and that each page is the physical one."]


async def _is_in_documents(fact: Fact, question: Question, collection: str) -> bool:
    for place in fact.any_of:
        filter = SearchFilter(sources=tuple(question.sources), pages=(place.page,) if place.page else ())
        queries = [] if place.page else [place.quote]
        hits = (await search(queries, collection=collection, filter=filter, k=DEPTH, use_vectors=False)).hits
        if shows([Excerpt(hit.content, hit.page, hit.page_end) for hit in hits], fact):
            return True
    return False
