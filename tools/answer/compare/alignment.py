"""Each document's answer to one question, lined up so that all are on the same point."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tools.answer.compare.counterparts import ALIKE, deciding_clauses, find_counterpart
from tools.answer.compare.points import Point, point_of
from tools.answer.compare.wording import likeness
from tools.answer.placed_clauses import PlacedClause
from tools.answer.quote import QUOTING_POOL, Provision, choose_provisions
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.retrieval.hybrid import search

MOST_BESIDE = 2
NEARLY_VERBATIM = 0.75  # from this likeness, a counterpart is as sure as the provision that it matches
# What one document's answer counts for another's, against 1 where the two are worded alike.
ONLY_SAME_POINT = 0.4
IN_A_SUMMARY = 0.5  # what is left of that for an answer that is not from the binding terms


@dataclass(frozen=True, slots=True)
class Cell:
    """One document's answer. Unless it `is_on_point`, it is only the nearest that the document has."""

    provisions: tuple[Provision, ...] = ()
    confidence: float = 0.0
    is_on_point: bool = True
    deciding: Sequence[PlacedClause] = ()

    @property
    def shown(self) -> list[Provision]:
        """What answers, and the little that could turn it round. With several documents there is no room for more."""
        beside = [each for each in self.provisions if each.role in ("exclusion", "exception", "table")]
        return [*(each for each in self.provisions if each.role == "answer"), *beside[:MOST_BESIDE]]

    @property
    def passage(self) -> SearchResult:
        return self.provisions[0].evidence

    @property
    def point(self) -> Point:
        return point_of(self.passage)

    @property
    def words(self) -> str:
        return " ".join(each.clause.text for each in self.deciding)

    def is_worded_like(self, other: "Cell") -> bool:
        return not self.point.is_other_cover(other.point) and likeness(self.words, other.words) >= ALIKE


@dataclass(frozen=True)
class Comparison:
    """`found` is what a search of each document gave. A cell is sure from `min_confidence`."""

    question: str
    found: Sequence[SearchResult]
    collection: str
    filter: SearchFilter
    min_confidence: float

    async def line_up(self, sources: Sequence[str]) -> list[Cell]:
        """Judge each document alone, take the answer that most of them bear out, and bring the others to its point."""
        cells = {source: await asyncio.to_thread(self._judge, source, self._found_in(source)) for source in sources}
        answers = [cell for cell in cells.values() if cell.deciding]
        if not answers:
            return list(cells.values())
        anchor = max(answers, key=lambda cell: _support(cell, answers))
        return [await self._brought_to(anchor, source, cell) for source, cell in cells.items()]

    async def passages_lacking(self, sources: Sequence[str]) -> list[SearchResult]:
        """The lined-up passages that the search missed. A writer can keep to one point only if it is shown them."""
        known = {passage.chunk_id for passage in self.found}
        cells = await self.line_up(sources)
        return [cell.passage for cell in cells if cell.provisions and cell.passage.chunk_id not in known]

    async def _brought_to(self, anchor: Cell, source: str, own: Cell) -> Cell:
        if not (found := self._found_in(source)):
            return own  # it is not stored, or shares no word with the question
        if own is anchor or (
            own.deciding and own.passage.section_kind != "front_matter" and own.is_worded_like(anchor)
        ):
            return replace(own, confidence=max(own.confidence, anchor.confidence))
        is_on_point = bool(own.provisions) and own.point.is_same(anchor.point)
        # One insurer excludes what another covers: that is the very difference which was asked about.
        if is_on_point and own.point.role == "exclusion" != anchor.point.role and own.confidence >= self.min_confidence:
            return own
        wording = f"{anchor.passage.contract} {anchor.words}"
        like = await search(
            [wording], collection=self.collection, filter=self._of(source), k=QUOTING_POOL, use_vectors=False
        )
        passages = list({each.chunk_id: each for each in (*like.hits, *found)}.values())
        if counterpart := await asyncio.to_thread(find_counterpart, anchor.deciding, passages, self.collection):
            return Cell((counterpart.provision,), anchor.confidence * min(1, counterpart.likeness / NEARLY_VERBATIM))
        if is_on_point:
            return own
        again = await asyncio.to_thread(self._judge, source, [p for p in passages if point_of(p).is_same(anchor.point)])
        if again.provisions and again.point.is_same(anchor.point):
            return again
        return (
            replace(own, is_on_point=False) if own.provisions and not own.point.is_other_cover(anchor.point) else Cell()
        )

    def _judge(self, source: str, passages: Sequence[SearchResult]) -> Cell:
        quoting = choose_provisions(self.question, passages, self.collection, self._of(source)) if passages else None
        if not (quoting and quoting.provisions):
            return Cell()
        deciding = deciding_clauses(quoting.provisions[0], self.collection)
        return Cell(quoting.provisions, quoting.confidence, deciding=deciding)

    def _found_in(self, source: str) -> list[SearchResult]:
        return [passage for passage in self.found if passage.source == source]

    def _of(self, source: str) -> SearchFilter:
        return self.filter.model_copy(update={"sources": (source,)})


def _support(cell: Cell, answers: Sequence[Cell]) -> float:
    """The confidence of the documents that answer as this one does, itself included."""

    def share(other: Cell) -> float:
        return 1 if other is cell or cell.is_worded_like(other) else ONLY_SAME_POINT * cell.point.is_same(other.point)

    standing = IN_A_SUMMARY if cell.passage.section_kind == "front_matter" else 1
    return standing * sum(other.confidence * share(other) for other in answers)
