"""Everything that rules can find in a document, with no model and no database."""

import re
from collections.abc import Iterator
from itertools import groupby

from tools.document.edges import Edge, Links, Predicate, Title
from tools.document.model import Document
from tools.domain.roles import role_of
from tools.structure.links.benefits import benefit_edges
from tools.structure.links.cross_references import CrossReference, prints_law, read_references
from tools.structure.links.definitions import defined_terms
from tools.structure.links.inheritance import carves_out, parents_named
from tools.structure.links.outline import Node, Outline
from tools.structure.links.targets import resolve

EVIDENCE_REACH = 120  # characters kept on each side of the words that state an edge

_POLITE_ENDING = re.compile(r"니\s?다")  # a policy ends its sentences so, and a law never does
_SENTENCE_END = re.compile(r"(?<=[다음함a-z)])\.\s")


def find_links(document: Document) -> Links:
    outline = Outline(document)
    stated = [edge for ordinal in range(len(document.passages)) for edge in _stated_in(ordinal, document, outline)]
    edges = [*stated, *benefit_edges(document, outline, stated)]
    distinct = {(edge.ordinal, edge.source, edge.predicate, edge.target): edge for edge in reversed(edges)}
    return Links(tuple(reversed(distinct.values())), tuple(_titles(document, outline)))


def words_around(line: str, start: int, end: int) -> str:
    """The sentence that holds `line[start:end]`, cut short where it is long."""
    opening = max((stop.end() for stop in _SENTENCE_END.finditer(line, 0, start)), default=0)
    stop = _SENTENCE_END.search(line, end)
    closing = stop.end() if stop else len(line)
    return line[max(opening, start - EVIDENCE_REACH) : min(closing, end + EVIDENCE_REACH)].strip()


def _stated_in(ordinal: int, document: Document, outline: Outline) -> Iterator[Edge]:
    source = outline.owner(ordinal)
    passage = document.passages[ordinal]
    # Records have no numbered sections, so a reference in one could only be reported as broken.
    if source is None or not document.sections or source.kind == "page":
        return
    in_glossary = any(role_of(title) == "definitions" for title in source.path[-2:])
    if ordinal == source.passages.start and _is_glossary_entry(source):
        opening = words_around(passage.page_content, 0, 0)
        yield Edge(ordinal, source.label, Predicate.DEFINES, source.name, opening, source.passages)
    heir, near_law = None, False
    for line in passage.page_content.split("\n"):
        for parent in parents_named(line, source, outline):
            if heir := outline.contract_of(source):
                evidence = line[: 2 * EVIDENCE_REACH].strip()
                yield Edge(ordinal, heir.label, Predicate.INHERITS_FROM, parent.label, evidence, parent.passages)
        near_law = prints_law(line) or (near_law and not _POLITE_ENDING.search(line))
        for reference in read_references(line, near_law=near_law):
            if edge := _reference_edge(reference, line, ordinal, source, heir, outline):
                yield edge
        for term, start, end in defined_terms(line, in_glossary=in_glossary):
            here = range(ordinal, ordinal + 1)
            yield Edge(ordinal, source.label, Predicate.DEFINES, term, words_around(line, start, end), here)


def _is_glossary_entry(node: Node) -> bool:
    """A section such as "2.1.19. Hospital", under one such as "Definitions"."""
    roles = [role_of(title) for title in node.path[-2:]]
    return roles == ["definitions", None] and bool(node.key) and not node.is_article


def _reference_edge(
    reference: CrossReference, line: str, ordinal: int, source: Node, heir: Node | None, outline: Outline
) -> Edge | None:
    """`heir` is the source's contract once the passage has said that it follows other terms."""
    found = resolve(reference, source, line, outline)
    evidence = words_around(line, reference.start, reference.end)
    if found.target is None:
        # A summary cites articles without saying whose they are; that is no fault of the terms.
        if found.outside or source.kind == "front_matter":
            return None
        said = line[reference.start : reference.end]
        return Edge(ordinal, source.label, Predicate.REFERS_TO, said, evidence, origin="unresolved")
    if ordinal in found.target.passages:
        return None
    subject, predicate = source, Predicate.OVERRIDES if reference.overrides else Predicate.REFERS_TO
    if heir and found.target.scope != source.scope and carves_out(line[reference.end :]):
        subject, predicate = heir, Predicate.DOES_NOT_INHERIT
    return Edge(
        ordinal, subject.label, predicate, found.target.label, evidence, found.target.passages, found.confidence
    )


def _titles(document: Document, outline: Outline) -> Iterator[Title]:
    yield Title(document.title, document.title, range(len(document.passages)), "whole")
    if document.sections:
        for node in outline.nodes:
            if node.key and node.kind != "page":
                yield Title(node.name, node.label, node.passages, "contract" if node.is_contract else "section")
        return
    records = groupby(enumerate(document.passages), key=lambda pair: (pair[1].record_id, pair[1].path))
    for (_, path), members in records:
        ordinals = [ordinal for ordinal, _ in members]
        if path:
            yield Title(path[-1], path[-1], range(ordinals[0], ordinals[-1] + 1), "whole")
