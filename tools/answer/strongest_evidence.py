"""Which evidence stays when a model's context cannot hold it all."""

from collections.abc import Iterable, Mapping, Sequence

from tools.answer.context import Evidence
from tools.document.evidence import SearchResult


def ranks_in(searches: Iterable[Sequence[SearchResult]]) -> dict[str, int]:
    """Each passage's best place, from 0, in searches that come best first. So every search loses its weakest hits."""
    ranks: dict[str, int] = {}
    for hits in searches:
        for rank, hit in enumerate(hits):
            ranks[hit.chunk_id] = min(rank, ranks.get(hit.chunk_id, rank))
    return ranks


def strongest_first(evidence: Evidence, ranks: Mapping[str, int], last_reply: str = "") -> tuple[list[str], int]:
    """The evidence's ids in the order in which they are kept, and how many of them an answer cannot do without.

    Those are the best hit of each search. Then come the chunks that the last reply cited, those that may qualify the
    best hits, those that belong with them, the other chunks, and the relations.
    """
    place = {key: ranks.get(chunk.chunk_id, n) for n, (key, chunk) in enumerate(evidence.chunks.items())}
    best = [evidence.chunks[key] for key in place if place[key] == 0]

    def weakness(key: str) -> tuple[int, ...]:
        chunk = evidence.chunks[key]
        claims = (place[key] == 0, f'"{key}"' in last_reply, may_qualify(chunk, best), belongs_with(chunk, best))
        return *(not claim for claim in claims), place[key]

    return [*sorted(place, key=weakness), *evidence.relations], max(len(best), 1)


def may_qualify(passage: SearchResult, others: Iterable[SearchResult]) -> bool:
    """Whether it may limit a claim made from `others`: it is in their article, or is their contract's exclusion."""
    return any(
        passage.source == other.source
        and (passage.path == other.path or (passage.role == "exclusion" and passage.contract == other.contract))
        for other in others
    )


def belongs_with(passage: SearchResult, others: Iterable[SearchResult]) -> bool:
    """Whether it is in the contract of one of `others`, or an edge led to it in their document. Limits stand there."""
    return any(
        passage.source == other.source and (passage.contract == other.contract or bool(passage.route))
        for other in others
    )
