"""A section's references as links. The rules are the knowledge graph's, whose edges do not keep their offsets."""

from collections.abc import Iterator
from dataclasses import dataclass

from tools.core.cache import BoundedCache
from tools.document.edges import Predicate
from tools.document.model import Document
from tools.store.documents import StoredDocument
from tools.store.passages import load_document
from tools.structure.links.cross_references import read_references
from tools.structure.links.outline import Node, Outline
from tools.structure.links.targets import resolve

OPEN_DOCUMENTS = 4


@dataclass(frozen=True, slots=True)
class Link:
    """`text[start:end]` leads to the section numbered `section`, from 1."""

    start: int
    end: int
    section: int
    title: str
    predicate: Predicate


class LinkedDocument:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._outline = Outline(document)

    def of_section(self, n: int) -> list[Link]:
        """In order, and none overlaps the one before it."""
        links: list[Link] = []
        for link in self._found_in(n - 1):
            if link.section != n and not (links and link.start < links[-1].end):
                links.append(link)
        return links

    def _found_in(self, index: int) -> Iterator[Link]:
        own = (ordinal for ordinal, passage in enumerate(self.document.passages) if passage.section == index)
        source, offset = self._outline.owner(next(own, -1)), 0
        if source is None:
            return
        for line in self.document.sections[index].text.split("\n"):
            for reference in read_references(line):
                target = resolve(reference, source, line, self._outline).target
                if target and (n := self._number_of(target)):
                    predicate = Predicate.OVERRIDES if reference.overrides else Predicate.REFERS_TO
                    yield Link(offset + reference.start, offset + reference.end, n, target.label, predicate)
            offset += len(line) + len("\n")

    def _number_of(self, node: Node) -> int | None:
        """A heading with no text has no passage, so it is looked for before its first child's."""
        first = self.document.passages[node.passages.start].section
        if first is None:
            return None
        return next((i for i in range(first, -1, -1) if self.document.sections[i].path == node.path), first) + 1


_open: BoundedCache[LinkedDocument] = BoundedCache(OPEN_DOCUMENTS)


def links_in(stored: StoredDocument) -> LinkedDocument:
    return _open.get_or_make((stored.id, stored.updated_at), lambda: LinkedDocument(load_document(stored)))
