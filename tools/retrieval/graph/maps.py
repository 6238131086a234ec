"""What rules found in stored documents, held in memory for as long as the documents are unchanged."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from tools.core.cache import BoundedCache
from tools.document.edges import Edge, Predicate, Title
from tools.retrieval.snapshot import Snapshot
from tools.store.graph.edges import read_rule_edges, read_titles
from tools.text import stop_words
from tools.text.mentions import Mention, Names

MOST_NAMESAKES = 3  # a title that more things share is a kind of thing, not the name of one
SHORTEST_SECTION_NAME = 5  # letters; a shorter title, such as 목적, is met as a plain word

_QUALIFIER = re.compile(r"\s*\([^()]*\)\s*$")  # Mercury (planet)


class DocumentMap:
    """One document's sections, and the edges between them."""

    def __init__(self, edges: Sequence[Edge], titles: Sequence[Title]) -> None:
        self.edges, self.titles = edges, titles
        self.contracts = [title for title in titles if title.kind == "contract"]
        self._by_predicate: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            self._by_predicate[edge.predicate].append(edge)

    def having(self, *predicates: str) -> list[Edge]:
        return [edge for predicate in predicates for edge in self._by_predicate.get(predicate, ())]

    def section_at(self, ordinal: int) -> Title | None:
        """The innermost."""
        return next((title for title in reversed(self.titles) if ordinal in title.passages), None)

    def contract_at(self, ordinal: int) -> Title | None:
        return next((title for title in reversed(self.contracts) if ordinal in title.passages), None)

    def ancestors_of(self, contract: Title | None) -> Iterator[tuple[Title, tuple[Title, ...]]]:
        """Each contract that this one follows, nearest first, with the heirs that lead to it."""
        chains: list[tuple[Title, ...]] = [(contract,)] if contract else []
        seen = {contract}
        for chain in chains:
            for edge in self.having(Predicate.INHERITS_FROM):
                if edge.source == chain[-1].label and edge.ordinal in chain[-1].passages:
                    parent = next((each for each in self.contracts if each.passages == edge.leads_to), None)
                    if parent and parent not in seen:
                        seen.add(parent)
                        chains.append((*chain, parent))
                        yield parent, chain

    def carved_out_by(self, contract_names: Collection[str]) -> set[str]:
        """The labels of the articles that these riders do not inherit."""
        labels = {contract.label for contract in self.contracts if contract.name in contract_names}
        return {edge.target for edge in self.having(Predicate.DOES_NOT_INHERIT) if edge.source in labels}

    def sections_mentioned(self, text: str, ordinal: int) -> Iterator[tuple[Mention[Title], Title]]:
        """Riders share their articles' titles, so such a title means the article of the passage's own contract."""
        contract = self.contract_at(ordinal)
        for mention in self._names.mentioned_in(text):
            meant = mention.named
            if len(meant) > 1:
                meant = [title for title in meant if contract and self.contract_at(title.passages.start) == contract]
            named = len(mention.key) >= SHORTEST_SECTION_NAME and is_capitalised_like(mention, text)
            if named and len(meant) == 1 and ordinal not in meant[0].passages:
                yield mention, meant[0]

    @cached_property
    def _names(self) -> Names[Title]:
        return Names((title.name, title) for title in self.titles)


_documents: BoundedCache[DocumentMap] = BoundedCache(64)
_wholes: BoundedCache[Names[Title]] = BoundedCache(16)


def map_of(snapshot: Snapshot, document_id: int) -> DocumentMap:
    def read() -> DocumentMap:
        titles = read_titles(snapshot.connection, [document_id], ("contract", "section"))
        return DocumentMap(read_rule_edges(snapshot.connection, document_id), titles)

    version = next(document.version for document in snapshot.selection.documents if document.id == document_id)
    return _documents.get_or_make(version, read)


def wholes_of(snapshot: Snapshot) -> Names[Title]:
    """The records and documents in the snapshot, by title, and by title without its bracketed qualifier."""

    def read() -> Names[Title]:
        return Names(
            (name, title)
            for title in read_titles(snapshot.connection, snapshot.selection.document_ids, ("whole",))
            for name in dict.fromkeys((title.name, _QUALIFIER.sub("", title.name)))
            if name.casefold() not in stop_words.ENGLISH
        )

    return _wholes.get_or_make(tuple(document.version for document in snapshot.selection.documents), read)


def wholes_mentioned(text: str, wholes: Names[Title]) -> Iterator[tuple[Mention[Title], Title]]:
    for mention in wholes.mentioned_in(text):
        if len(mention.named) <= MOST_NAMESAKES and is_capitalised_like(mention, text):
            yield from ((mention, title) for title in mention.named)


def is_capitalised_like(mention: Mention[Title], text: str) -> bool:
    """In running text, "the will" is not the record called The Will. One word may owe its capital to a full stop."""
    said = text[mention.start : mention.end]
    opens_sentence = said.isascii() and said.isalpha() and text[: mention.start].rstrip()[-1:] in ".?!"
    return not (said.islower() or opens_sentence) or any(title.name.islower() for title in mention.named)
