"""References that lead nowhere: a slip of the drafter's, or a heading that the parser missed."""

from dataclasses import dataclass

from tools.document.filters import SearchFilter
from tools.retrieval.snapshot import open_snapshot
from tools.store.graph.edges import read_unresolved
from tools.store.passages import load_evidence_by_key


@dataclass(frozen=True, slots=True)
class Unresolved:
    """`page` is where the passage that holds the reference begins."""

    source: str
    page: int | None
    section: str
    reference: str
    evidence: str


def unresolved_references(*, collection: str, sources: tuple[str, ...] = ()) -> list[Unresolved]:
    with open_snapshot(collection, SearchFilter(sources=sources)) as snapshot:
        edges = read_unresolved(snapshot.connection, snapshot.selection.document_ids)
    keys = [(edge.document_id or 0, edge.ordinal or 0) for edge in edges]
    passages = load_evidence_by_key(list(set(keys)))
    return [
        Unresolved(passages[key].source, passages[key].page, edge.source, edge.target, edge.evidence)
        for key, edge in zip(keys, edges, strict=True)
        if key in passages
    ]
