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
from tools.text.language import language_of

CANDIDATES = 3
PASSAGES_READ = 5
MOST_PARAGRAPHS = 12  # of one passage; each is embedded while the asker waits
TIMEOUT_SECONDS = 15


@dataclass(frozen=True, slots=True)
class Nearest:
    provisions: tuple[Provision, ...] = ()
    warnings: Sequence[str] = ()
    usage: Usage = field(default_factory=Usage)


async def nearest_provisions(
    embedder: Embedder, question: str, collection: str, filter: SearchFilter | None
) -> Nearest:
    """None, unless the passage that is nearest of all is in the other language."""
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

    pool = await asyncio.to_thread(Pool, foreign[:PASSAGES_READ], collection)
    paragraphs = [each for hit in pool for each in list(_paragraphs(hit, pool.clauses_of(hit)))[:MOST_PARAGRAPHS]]
    asked = await embed_queries([question])
    if not (paragraphs and asked.vectors):
        return Nearest((), [*found.warnings, *asked.warnings], found.usage)
    try:
        vectors, usage = await embedder.embed([*map(_text_of, paragraphs)], timeout=TIMEOUT_SECONDS)
    except ModelError as error:
        return Nearest((), [Notice.KEYWORDS_ONLY.format(cause=error)], found.usage)
    cosines = vectors @ asked.vectors[0] / ((vectors**2).sum(axis=1) ** 0.5 + 1e-9)
    best = tuple(paragraphs[n] for n in (-cosines).argsort(kind="stable")[:CANDIDATES])
    return Nearest(best, found.warnings, found.usage + usage)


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
