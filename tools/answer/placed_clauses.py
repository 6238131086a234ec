"""A stored clause with the passage that it stands in, so that it can be cited."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.citations import Citation, cite_span
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.document.geometry import Span
from tools.store.clauses import load_clauses


@dataclass(frozen=True, slots=True)
class PlacedClause:
    passage: SearchResult
    clause: Clause

    @property
    def span(self) -> Span:
        return self.clause.spans[0][0], self.clause.spans[-1][1]

    @property
    def place(self) -> tuple[str, Span]:
        """What stays the same from one reading of its passage to the next."""
        return self.passage.chunk_id, self.span

    @property
    def cite(self) -> Citation:
        return cite_span(self.passage, self.span)

    @property
    def in_full(self) -> list["PlacedClause"]:
        """With the lead-ins above it and the items that it announces."""
        items = self.clause.descendants if self.clause.needs_items else ()
        return [PlacedClause(self.passage, each) for each in (*self.clause.leads, self.clause, *items)]


def clauses_in(passages: Sequence[SearchResult], collection: str) -> list[PlacedClause]:
    """In the passages' order. One that the collection does not hold has none."""
    clauses = load_clauses({each.chunk_id: each.own_words for each in passages}, collection=collection)
    return [PlacedClause(each, clause) for each in passages for clause in clauses.get(each.chunk_id, ())]
