"""For a question in another language than the documents: the provisions that are nearest to it in meaning.

Vectors find the right article more often than they rank it first, and say nothing of whether it answers. So these are
only ever candidates, with no confidence. Where words can match, the fitted choice is better and is left alone.
"""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tools.answer.quote.choice import QUOTING_POOL
from tools.answer.quote.pool import Pool
from tools.answer.quote.provisions import Provision, spans_of
from tools.answer.quote.vocabulary import vocabulary_of_store
from tools.core.errors import ModelError
from tools.core.notices import Notice
from tools.core.usage import Usage
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.models import Embedder
from tools.query.query import read_query
from tools.retrieval.hybrid import embed_queries, search
from tools.retrieval.snapshot import open_snapshot
from tools.retrieval.vector.query_vectors import Vector
from tools.retrieval.vector.similarities import similarities
from tools.text.language import Language, language_of

CANDIDATES = 3
PASSAGES_READ = 5
MOST_PARAGRAPHS = 12  # of one passage; each is embedded while the asker waits
TIMEOUT_SECONDS = 15
# Something is always nearest, and each model has its own scale. These show how near a question gets by chance.
UNRELATED: dict[Language, tuple[str, ...]] = {
    "en": (
        "Who won the football match last night?",
        "How many moons does Jupiter have?",
        "What should I cook for dinner?",
        "When did the Roman Empire fall?",
        "Which song is at the top of the charts?",
        "Can I grow tomatoes on a balcony?",
    ),
    "ko": (
        "어제 축구 경기는 누가 이겼나요?",
        "목성의 위성은 몇 개인가요?",
        "저녁에 무엇을 해 먹을까요?",
        "로마 제국은 언제 멸망했나요?",
        "요즘 가장 인기 있는 노래는 무엇인가요?",
        "베란다에서 토마토를 키울 수 있나요?",
    ),
}


@dataclass(frozen=True, slots=True)
class Nearest:
    provisions: tuple[Provision, ...] = ()
    warnings: Sequence[str] = ()
    usage: Usage = field(default_factory=Usage)


async def nearest_provisions(
    embedder: Embedder, question: str, collection: str, filter: SearchFilter | None
) -> Nearest:
    """None, unless the nearest passage is in the other language, and nearer than unrelated questions get to any."""
    query = await asyncio.to_thread(read_query, question)
    vocabulary = await asyncio.to_thread(vocabulary_of_store, query, Pool([], None), collection, filter)
    if vocabulary.languages <= {query.language}:
        return Nearest()
    found = await search([question], collection=collection, filter=filter, k=QUOTING_POOL)
    near = sorted((hit for hit in found.hits if hit.similarity is not None), key=lambda hit: -(hit.similarity or 0))
    foreign = [
        hit for hit in near if language_of(hit.own_words) != query.language and hit.section_kind != "front_matter"
    ]
    if not foreign or language_of(near[0].own_words) == query.language:
        return Nearest((), found.warnings, found.usage)

    unrelated = UNRELATED[query.language]
    asked = await embed_queries([question, *unrelated])
    usage, warnings = found.usage + asked.usage, [*found.warnings, *asked.warnings]
    by_chance = await asyncio.to_thread(_best_cosine, asked.vectors[-len(unrelated) :], collection, filter)
    pool = await asyncio.to_thread(Pool, foreign[:PASSAGES_READ], collection)
    paragraphs = [each for hit in pool for each in list(_paragraphs(hit, pool.clauses_of(hit)))[:MOST_PARAGRAPHS]]
    if not (paragraphs and asked.vectors) or (foreign[0].similarity or 0) <= by_chance:
        return Nearest((), warnings, usage)
    try:
        vectors, spent = await embedder.embed([*map(_text_of, paragraphs)], timeout=TIMEOUT_SECONDS)
    except ModelError as error:
        return Nearest((), [Notice.KEYWORDS_ONLY.format(cause=error)], usage)
    cosines = vectors @ asked.vectors[0] / ((vectors**2).sum(axis=1) ** 0.5 + 1e-9)
    best = tuple(paragraphs[n] for n in (-cosines).argsort(kind="stable")[:CANDIDATES])
    return Nearest(best, warnings, usage + spent)


def _best_cosine(vectors: Sequence[Vector], collection: str, filter: SearchFilter | None) -> float:
    with open_snapshot(collection, filter) as snapshot:
        return max((cosine for each in vectors for cosine in similarities(snapshot, each, 1).values()), default=0)


def _paragraphs(passage: SearchResult, clauses: Sequence[Clause]) -> Iterator[Provision]:
    """Each paragraph whole, with its items and what sets it aside, so that no condition is cut from it."""
    seen: set[Clause] = set()
    for clause in clauses:
        if not (clause.lead or clause.dangles or clause in seen):
            seen.update(sentences := [clause, *clause.paragraph])
            whole = [part for each in sentences for lead in (each, *each.tied) for part in (lead, *lead.descendants)]
            elsewhere = max(each.items_elsewhere for each in sentences)
            yield Provision(passage, spans_of(whole, passage.content), "answer", elsewhere)


def _text_of(provision: Provision) -> str:
    passage = provision.evidence
    return "\n".join([" > ".join(passage.path[-2:]), *(passage.content[start:end] for start, end in provision.spans)])
