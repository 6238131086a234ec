"""The graph as one question sees it: names to start from, and the edges at a name."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from functools import cached_property

import numpy as np

from tools.document.edges import Edge, Predicate, Title
from tools.domain.contracts import core_name
from tools.query.query import Query, read_query
from tools.query.riders import riders_named
from tools.retrieval.graph.maps import DocumentMap, map_of, wholes_mentioned, wholes_of
from tools.retrieval.graph.relevance import Relevance
from tools.retrieval.keyword.scores import score_questions
from tools.retrieval.snapshot import Snapshot
from tools.store.graph.edges import read_edges_at, read_texts
from tools.store.passages import PassageKey
from tools.structure.links.edges import words_around
from tools.text.mentions import Names
from tools.text.names import name_key

MENTION = 0.9  # confidence: a title's words may be meant in their plain sense
MOST_PASSAGES_READ = 30  # of one section or record, or of those that may mention it
LIKELY_DOCUMENTS = 5
COMMON_WORD = 0.2  # a term in more than this share of the passages is no centre: 회사, 계약
SMALL_COLLECTION = 30  # passages; in fewer, no word counts as common


class Graph:
    """Usable while its snapshot is open."""

    def __init__(self, snapshot: Snapshot, question: Query, collection: str, *, imported: bool) -> None:
        self._snapshot, self._collection, self._imported = snapshot, collection, imported
        self._relevance = Relevance(snapshot, question)
        self._document_ids = snapshot.selection.document_ids
        self._common: dict[str, bool] = {}

    def called(self, term: str) -> list[str]:
        """The names that a user may mean by `term`, the likeliest first."""
        key = name_key(term)
        if not key:
            return []
        exact = [name for edge in self._stored_at({key}) for name in _ends(edge) if name_key(name) == key]
        wholes = [title.label for title in wholes_of(self._snapshot).called(term)]
        sections = [title.label for title in self._sections if key in (name_key(title.name), name_key(title.label))]
        query = read_query(term)
        riders = [] if query.provisions else self._riders(query if query.riders else read_query(f"{term} 특약"))
        partial = [title.label for title in self._sections if _holds_all(title.label, term)]
        return list(dict.fromkeys([*exact, *wholes, *sections, *riders, *partial]))

    def named_in(self, query: Query) -> list[str]:
        """A rider that is named as one comes first; then longer names before shorter."""
        asked, question = query.names, query.asked
        terms = [
            name
            for edge in self._stored_at(asked)
            for name in (
                _ends(edge) if edge.origin != "rule" else [edge.target] * (edge.predicate == Predicate.DEFINES)
            )
            if name_key(name) in asked and (edge.origin == "import" or not self._is_common(name))
        ]
        names = [(name, name) for name in dict.fromkeys(terms)]
        names += [(core_name(title.name), title.label) for title in self._sections if title.kind == "contract"]
        mentions = [(len(m.key), name) for m in Names(names).mentioned_in(question) for name in m.named]
        mentions += [(len(m.key), t.label) for m in wholes_of(self._snapshot).mentioned_in(question) for t in m.named]
        mentions.sort(key=lambda mention: -mention[0])
        return list(dict.fromkeys([*self._riders(query), *(name for _, name in mentions)]))

    def edges_at(self, names: Sequence[str], *, incoming_mentions: bool = True) -> list[Edge]:
        keys = {name_key(name) for name in names}
        edges = self._stored_at(keys)
        titles = [title for title in self._sections if title.kind == "section" and name_key(title.label) in keys]
        titles += [title for name in names for title in wholes_of(self._snapshot).called(name) if title.label == name]
        read = [(title.document_id or 0, n) for title in titles for n in title.passages[:MOST_PASSAGES_READ]]
        if incoming_mentions:
            read += [key for title in titles[:1] for key in self._passages_with(title.name)]
        cited = {(edge.source, edge.target) for edge in edges}
        mentions = [edge for edge in self._mentions_in(read) if (edge.source, edge.target) not in cited]
        return edges + [edge for edge in mentions if keys & set(map(name_key, _ends(edge))) and self._is_allowed(edge)]

    def relevance(self, edge: Edge) -> float:
        """How well the passage that states the edge matches the question, from 0 to 1."""
        best = self._relevance.best(edge.document_id, [edge.ordinal or 0]) if edge.document_id else None
        return best[1] if best else 0

    @cached_property
    def _likely(self) -> list[DocumentMap]:
        """The documents that match the question best, so that a large collection costs no more than a small one."""
        return [map_of(self._snapshot, document_id) for document_id in self._relevance.documents()[:LIKELY_DOCUMENTS]]

    @cached_property
    def _sections(self) -> list[Title]:
        return [title for graph in self._likely for title in graph.titles]

    def _riders(self, query: Query) -> tuple[str, ...]:
        return riders_named(query.riders, (pair for graph in self._likely for pair in graph.contract_names)).riders

    def _stored_at(self, keys: Set[str]) -> list[Edge]:
        edges = read_edges_at(
            self._snapshot.connection,
            keys,
            collection=self._collection,
            document_ids=self._document_ids,
            imported=self._imported,
        )
        return [edge for edge in edges if self._is_allowed(edge)]

    def _is_allowed(self, edge: Edge) -> bool:
        return edge.document_id is None or self._relevance.best(edge.document_id, [edge.ordinal or 0]) is not None

    def _is_common(self, name: str) -> bool:
        if name not in self._common:
            scores = score_questions(self._snapshot, [read_query(name)])[0].scores
            share = float(np.mean(scores > scores.max(initial=0) / 2)) if len(scores) > SMALL_COLLECTION else 0
            self._common[name] = share > COMMON_WORD
        return self._common[name]

    def _passages_with(self, name: str) -> list[PassageKey]:
        scores = score_questions(self._snapshot, [read_query(name)])[0].scores
        best = np.argsort(-scores, kind="stable")[:MOST_PASSAGES_READ]
        return [self._snapshot.catalog.key(position) for position in best if scores[position] > 0]

    def _mentions_in(self, keys: Sequence[PassageKey]) -> Iterator[Edge]:
        wholes = wholes_of(self._snapshot)
        for (document_id, ordinal), (chunk_id, title, text) in read_texts(self._snapshot.connection, keys).items():
            graph = map_of(self._snapshot, document_id)
            source = section.label if (section := graph.section_at(ordinal)) else title
            for mention, named in (*graph.sections_mentioned(text, ordinal), *wholes_mentioned(text, wholes)):
                if named.document_id != document_id or ordinal not in named.passages:
                    evidence = words_around(text, mention.start, mention.end)
                    stated = Edge(ordinal, source, Predicate.MENTIONS, named.label, evidence, confidence=MENTION)
                    yield replace(stated, document_id=document_id, chunk_id=chunk_id)


def _ends(edge: Edge) -> list[str]:
    return [edge.source, edge.target]


def _holds_all(label: str, term: str) -> bool:
    """휴대품손해 제2조 stands for 여행중 휴대품손해 특별약관 제2조(보상하지 않는 손해)."""
    key = name_key(label)
    return all(name_key(word) in key for word in term.split())
