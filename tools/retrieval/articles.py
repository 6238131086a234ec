"""The rest of a long article, which search cut into several passages."""

from collections.abc import Sequence

from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.domain.restrictions import restricts
from tools.retrieval.graph.maps import map_of
from tools.retrieval.snapshot import open_snapshot
from tools.store.graph.edges import read_keys
from tools.store.passages import PassageKey, load_evidence
from tools.text.numbering.mentions import paragraphs_cited, paragraphs_opened

REACH = 4  # passages on each side of a hit
MOST_FOR_EACH = 2


def rest_of_articles(
    hits: Sequence[SearchResult], *, collection: str, filter: SearchFilter | None = None
) -> list[SearchResult]:
    """For each hit, the other passages of its article that it cites or that restrict it, as far as `filter` allows."""
    around: list[tuple[SearchResult, list[PassageKey]]] = []
    with open_snapshot(collection, filter) as snapshot:
        keys = read_keys(snapshot.connection, [hit.chunk_id for hit in hits])
        for hit in hits:
            document_id, ordinal = keys.get(hit.chunk_id, (0, 0))
            if document_id in snapshot.selection.document_ids:
                graph = map_of(snapshot, document_id)
                section = graph.section_at(ordinal)
                # What restricts a rule mostly follows it.
                near = [*range(ordinal + 1, ordinal + REACH + 1), *range(ordinal - 1, ordinal - REACH - 1, -1)]
                same = [(document_id, n) for n in near if section and graph.section_at(n) is section]
                allowed = snapshot.allowed[snapshot.catalog.positions(same)]
                around.append((hit, [key for key, is_allowed in zip(same, allowed, strict=True) if is_allowed]))
    return [passage for hit, near_keys in around for passage in _bearing_on(hit, load_evidence(near_keys))]


def _bearing_on(hit: SearchResult, others: Sequence[SearchResult]) -> list[SearchResult]:
    """The rows of a long table, or the items of a list of exclusions, do not change one another."""
    wanted = paragraphs_cited(hit.content) - paragraphs_opened(hit.content)
    cited = [each for each in others if wanted & paragraphs_opened(each.content)]
    is_list = hit.role == "exclusion" or hit.section_kind != "body"
    limiting = [each for each in others if not is_list and each not in cited and restricts(each.content)]
    return [each.model_copy(update={"search_type": "graph"}) for each in [*cited, *limiting][:MOST_FOR_EACH]]
