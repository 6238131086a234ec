"""References that lead nowhere: a slip of the drafter's, or a heading that the parser missed."""

from dataclasses import dataclass

from tools.filters import SearchFilter
from tools.search.scope import open_scope
from tools.store.edges import read_unresolved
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
    with open_scope(collection, SearchFilter(sources=sources)) as scope:
        edges = read_unresolved(scope.connection, scope.selection.document_ids)
    keys = [(edge.document_id or 0, edge.ordinal or 0) for edge in edges]
    passages = load_evidence_by_key(list(set(keys)))
    return [
        Unresolved(passages[key].source, passages[key].page, edge.source, edge.target, edge.evidence)
        for key, edge in zip(keys, edges, strict=True)
        if key in passages
    ]
