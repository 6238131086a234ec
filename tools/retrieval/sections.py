"""A long section, which search cut into several passages, whole again."""

from collections.abc import Sequence

from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.retrieval.graph.maps import map_of
from tools.retrieval.snapshot import open_snapshot
from tools.store.graph.edges import read_keys
from tools.store.passages import PassageKey, load_evidence

REACH = 6  # passages on each side; no answer has room for more


def section_around(hits: Sequence[SearchResult], collection: str, filter: SearchFilter | None) -> list[SearchResult]:
    """The hits with the passages near them in their sections, in reading order, as far as `filter` allows."""
    wanted: set[PassageKey] = set()
    with open_snapshot(collection, filter) as snapshot:
        for document_id, ordinal in read_keys(snapshot.connection, [hit.chunk_id for hit in hits]).values():
            if document_id in snapshot.selection.document_ids:
                graph = map_of(snapshot, document_id)
                section, near = graph.section_at(ordinal), range(ordinal - REACH, ordinal + REACH + 1)
                keys = [(document_id, n) for n in near if n == ordinal or (section and graph.section_at(n) is section)]
                allowed = snapshot.allowed[snapshot.catalog.positions(keys)]
                wanted.update(key for key, is_allowed in zip(keys, allowed, strict=True) if is_allowed)
    return load_evidence(sorted(wanted)) or list(hits)
