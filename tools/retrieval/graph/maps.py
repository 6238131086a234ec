"""What rules found in stored documents, held in memory for as long as the documents are unchanged."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from tools.core.cache import BoundedCache
from tools.document.edges import Edge, Title
from tools.document.model import Contract, Section
from tools.retrieval.snapshot import Snapshot
from tools.store.contracts import read_contracts
from tools.store.graph.edges import read_rule_edges, read_titles
from tools.store.sections import read_outline
from tools.text import stop_words
from tools.text.mentions import Mention, Names

MOST_NAMESAKES = 3  # a title that more things share is a kind of thing, not the name of one
SHORTEST_SECTION_NAME = 5  # letters; a shorter title, such as 목적, is met as a plain word

_QUALIFIER = re.compile(r"(?<!\s)\s*\([^()]*\)\s*$")  # Mercury (planet)


class DocumentMap:
    """One document's sections and contracts, without their text, and the edges between them."""

    def __init__(
        self, document_id: int, sections: Sequence[Section], contracts: Sequence[Contract], edges: Sequence[Edge]
    ) -> None:
        self.document_id, self.sections, self.contracts = document_id, sections, contracts
        self.contract_names = [(contract.name, contract.kind) for contract in contracts]
        self._owners = {ordinal: each for each in sections if each.kind != "page" for ordinal in each.passages}
        self._by_predicate: dict[str, list[Edge]] = defaultdict(list)
        for edge in edges:
            self._by_predicate[edge.predicate].append(edge)

    @cached_property
    def titles(self) -> list[Title]:
        """What a text or a user may mention."""
        contracts = (
            Title(each.name, each.name, each.passages, "contract", self.document_id) for each in self.contracts
        )
        named = (each for each in self.sections if each.name and each.passages and each.path != each.scope)
        return [
            *contracts,
            *(Title(each.name, each.label, each.passages, "section", self.document_id) for each in named),
        ]

    def having(self, *predicates: str) -> list[Edge]:
        return [edge for predicate in predicates for edge in self._by_predicate.get(predicate, ())]

    def section_at(self, ordinal: int) -> Section | None:
        """The innermost section that holds this passage."""
        return self._owners.get(ordinal)

    def contract_at(self, ordinal: int) -> Contract | None:
        section = self.section_at(ordinal)
        return None if section is None or section.contract is None else self.contracts[section.contract]

    def lineage(self, section: Section) -> list[Section]:
        """The section and those above it."""
        return [section, *([] if section.parent is None else self.lineage(self.sections[section.parent]))]

    def carved_out_by(self, contract_names: Collection[str]) -> set[str]:
        """The labels of the articles that these riders do not inherit."""
        riders = (contract for contract in self.contracts if contract.name in contract_names)
        return {self.sections[index].label for rider in riders for index in rider.carves_out}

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
        connection = snapshot.connection
        sections, contracts = read_outline(connection, document_id), read_contracts(connection, document_id)
        return DocumentMap(document_id, sections, contracts, read_rule_edges(connection, document_id))

    version = next(document.version for document in snapshot.selection.documents if document.id == document_id)
    return _documents.get_or_make(version, read)


def wholes_of(snapshot: Snapshot) -> Names[Title]:
    """The records and documents in the snapshot, by title, and by title without its bracketed qualifier."""

    def read() -> Names[Title]:
        return Names(
            (name, title)
            for title in read_titles(snapshot.connection, snapshot.selection.document_ids)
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
