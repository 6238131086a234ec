"""Each document's answer to one question, lined up so that all are on the same point."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.compare.anchors import Anchors, choose_anchors
from tools.answer.compare.counterparts import find_counterpart, likeness_as_counterparts
from tools.answer.compare.points import point_of
from tools.answer.placed_clauses import PlacedClause, clauses_in
from tools.answer.quote import QUOTING_POOL, Provision, Quoting, choose_provisions
from tools.answer.quote.excerpts import Excerpts
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.domain.topics import cover_topics
from tools.query.query import read_query
from tools.retrieval.hybrid import search

MOST_BESIDE = 2  # exclusions and exceptions under the table, for each document
NEARLY_VERBATIM = 0.7  # from this likeness, a counterpart is as sure as the clause that it matches
OWN_CHOICE = 0.4  # the chance from which a document's own best clause is shown beside its counterparts


@dataclass(frozen=True, slots=True)
class Counterparts:
    """One document's answer. Unless it `is_on_point`, it is only the nearest that the document has."""

    provisions: tuple[Provision, ...] = ()
    confidence: float = 0.0
    is_on_point: bool = True


@dataclass(frozen=True)
class Comparison:
    """`found` is what a search of each document gave."""

    question: str
    found: Sequence[SearchResult]
    collection: str
    filter: SearchFilter

    async def line_up(self, sources: Sequence[str]) -> list[Counterparts]:
        """A cell for each source. Each of the question's several questions is lined up on its own."""
        query = await asyncio.to_thread(read_query, self.question)
        rows = [await self._row(part.asked, sources) for part in query.parts or [query]]
        return [_joined(cells) for cells in zip(*rows, strict=True)]

    async def passages_lacking(self, sources: Sequence[str]) -> list[SearchResult]:
        """The lined-up passages that the search missed. A writer can keep to one point only if it is shown them."""
        shown = {
            each.evidence.chunk_id: each.evidence for cell in await self.line_up(sources) for each in cell.provisions
        }
        known = {passage.chunk_id for passage in self.found}
        return [passage for chunk_id, passage in shown.items() if chunk_id not in known]

    async def _row(self, question: str, sources: Sequence[str]) -> list[Counterparts]:
        """Judge each document alone, take the point that they bear out best, and bring each of them to it."""
        quotings = [
            await asyncio.to_thread(self._judge, question, source, self._found_in(source)) for source in sources
        ]
        anchors = await asyncio.to_thread(choose_anchors, quotings)
        cells = []
        for source, own in zip(sources, quotings, strict=True):
            if anchors and self._found_in(source):
                passages = await self._near(anchors, source)
                cells.append(await asyncio.to_thread(self._cell, question, anchors, own, passages))
            else:  # an article that was asked for by its number, or a document with nothing to go on
                cells.append(Counterparts(own.provisions, own.confidence))
        return cells

    async def _near(self, anchors: Anchors, source: str) -> list[SearchResult]:
        """What the question found in the document, and what the anchors' own words do."""
        wording = " ".join([anchors.clauses[0].passage.label, *(each.clause.text for each in anchors.clauses)])
        filter = self._of(source)
        like = await search([wording], collection=self.collection, filter=filter, k=QUOTING_POOL, use_vectors=False)
        return list({each.chunk_id: each for each in (*like.hits, *self._found_in(source))}.values())

    def _cell(self, question: str, anchors: Anchors, own: Quoting, passages: Sequence[SearchResult]) -> Counterparts:
        first, best = anchors.clauses[0], own.likely[0][0] if own.likely else None
        point = point_of(first.passage)
        is_on_point = bool(best and point_of(best.passage).is_same(point))
        # Where one insurer excludes what another pays, its own choice is the very difference that was asked about.
        differing = [best] if best and is_on_point and self._stands_apart(own, first) else []
        within = [each for each in passages if not differing or each.scope == differing[0].passage.scope]
        clauses = clauses_in(within, self.collection)
        if counterpart := find_counterpart(first, clauses, own):
            same_contract = [each for each in clauses if each.passage.scope == counterpart.passage.scope]
            others = filter(None, (find_counterpart(each, same_contract, own) for each in anchors.clauses[1:]))
            is_likely = any(each.place == counterpart.place for each, _ in own.likely)
            closeness = 1 if is_likely else min(1, likeness_as_counterparts(first, counterpart) / NEARLY_VERBATIM)
            return Counterparts(self._quoted([*differing, counterpart, *others], own), anchors.confidence * closeness)
        if not is_on_point:
            again = self._judge(
                question, passages[0].source, [each for each in passages if point_of(each).is_same(point)]
            )
            if again.likely:
                own, best, is_on_point = again, again.likely[0][0], True
        if not best:
            return Counterparts()
        theirs = point_of(best.passage)
        if theirs.is_other_cover(point) and theirs.covers.isdisjoint(cover_topics(question)):
            return Counterparts()
        alone = choose_anchors([own])
        return Counterparts(self._quoted(alone.clauses if alone else (), own), own.confidence, is_on_point)

    def _stands_apart(self, own: Quoting, anchor: PlacedClause) -> bool:
        """Whether the document's best clause is likely, and the anchor's passage has none like it to vote for."""
        best, chance = own.likely[0]
        around = clauses_in([anchor.passage], self.collection)
        return chance >= OWN_CHOICE and not any(likeness_as_counterparts(best, each) for each in around)

    def _quoted(self, clauses: Sequence[PlacedClause], own: Quoting) -> tuple[Provision, ...]:
        """The clauses with what they must be read with, and then the little that could turn them round."""
        passages = list({each.passage.chunk_id: each.passage for each in clauses}.values())
        # They come from several readings of their passages, and a shared lead-in is quoted once only within one.
        read = {each.place: each for each in clauses_in(passages, self.collection)}
        excerpts = Excerpts[PlacedClause]()
        for place in (each.place for each in clauses if each.place in read):
            excerpts.add(read[place], "answer")
        beside = [
            each
            for each in own.provisions
            if each.role in ("exclusion", "exception")
            and each.evidence.scope == passages[0].scope
            and each.evidence not in passages
        ]
        return (*excerpts.provisions, *beside[:MOST_BESIDE])

    def _judge(self, question: str, source: str, passages: Sequence[SearchResult]) -> Quoting:
        return choose_provisions(question, passages, self.collection, self._of(source)) if passages else Quoting()

    def _found_in(self, source: str) -> list[SearchResult]:
        return [passage for passage in self.found if passage.source == source]

    def _of(self, source: str) -> SearchFilter:
        return self.filter.model_copy(update={"sources": (source,)})


def _joined(cells: Sequence[Counterparts]) -> Counterparts:
    """One document's answers to several questions. With one of them missing, it is not the whole answer."""
    provisions = tuple(dict.fromkeys(each for cell in cells for each in cell.provisions))
    is_on_point = all(cell.is_on_point and cell.provisions for cell in cells)
    return Counterparts(provisions, min(cell.confidence for cell in cells), is_on_point)
