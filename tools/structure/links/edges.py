"""A document's references, definitions and benefits as edges between its passages, which search can follow."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from tools.document.edges import NOWHERE, Edge, Links, Predicate, Title
from tools.document.model import Document, Reference, Section
from tools.domain.roles import role_of
from tools.structure.links.benefits import benefit_edges
from tools.structure.links.definitions import defined_terms

EVIDENCE_REACH = 120  # characters kept on each side of the words that state an edge

_SENTENCE_END = re.compile(r"(?<=[다음함a-z)])\.\s|\n")


def find_links(document: Document) -> Links:
    by_section = defaultdict(list)
    for reference in document.references:
        by_section[reference.section].append(reference)
    stated: list[Edge] = []
    for ordinal, passage in enumerate(document.passages):
        if passage.section is not None and document.sections[passage.section].kind != "page":
            stated += _reference_edges(document, ordinal, by_section[passage.section])
            stated += _definition_edges(document, ordinal, document.sections[passage.section])
    edges = [*stated, *benefit_edges(document, stated)]
    distinct = {(edge.ordinal, edge.source, edge.predicate, edge.target): edge for edge in reversed(edges)}
    return Links(tuple(reversed(distinct.values())), tuple(_wholes(document)))


def words_around(text: str, start: int, end: int) -> str:
    """The sentence that holds `text[start:end]`, cut short where it is long."""
    first, last = max(0, start - EVIDENCE_REACH), end + EVIDENCE_REACH
    opening = max((stop.end() for stop in _SENTENCE_END.finditer(text, first, start)), default=first)
    stop = _SENTENCE_END.search(text, end, last)
    return text[opening : stop.end() if stop else last].strip()


def _reference_edges(document: Document, ordinal: int, references: Sequence[Reference]) -> Iterator[Edge]:
    """`references` are those of the passage's section, in order."""
    for start, end in document.passages[ordinal].spans:
        first, stop = (bisect_left(references, offset, key=lambda each: each.start) for offset in (start, end))
        for reference in references[first:stop]:
            section = document.sections[reference.section]
            stated = reference.start - start, min(reference.end, reference.start + EVIDENCE_REACH) - start
            evidence = words_around(section.text[start:end], *stated)
            leads_to = _passages_cited(document, reference)
            if reference.miss == "broken":
                said = section.text[reference.start : reference.end]
                yield Edge(ordinal, section.label, Predicate.REFERS_TO, said, evidence, origin="unresolved")
            elif leads_to and (ordinal not in leads_to or reference.predicate == Predicate.INHERITS_FROM):
                ends = _subject(document, reference), reference.predicate, reference.label
                yield Edge(ordinal, *ends, evidence, leads_to, reference.confidence, to_table=reference.to_table)


def _subject(document: Document, reference: Reference) -> str:
    """It is a contract that inherits, and a section that cites."""
    section = document.sections[reference.section]
    inherits = reference.predicate in (Predicate.INHERITS_FROM, Predicate.DOES_NOT_INHERIT)
    return document.contracts[section.contract].name if inherits and section.contract is not None else section.label


def _passages_cited(document: Document, reference: Reference) -> range:
    if reference.target is None:
        return NOWHERE
    target = document.sections[reference.target]
    if reference.predicate == Predicate.INHERITS_FROM and target.contract is not None:
        return document.contracts[target.contract].passages
    if not reference.target_start:
        return target.passages
    own = (
        n for n in target.passages if (spans := document.passages[n].spans) and spans[-1][1] > reference.target_start
    )
    return range(next(own, target.passages.start), target.passages.stop)


def _definition_edges(document: Document, ordinal: int, section: Section) -> Iterator[Edge]:
    text, here = document.passages[ordinal].page_content, range(ordinal, ordinal + 1)
    roles = [role_of(title) for title in section.path[-2:]]
    # A section such as "2.1.19. Hospital", under one such as "Definitions".
    if ordinal == section.passages.start and roles == ["definitions", None] and section.name and not section.is_article:
        yield Edge(ordinal, section.label, Predicate.DEFINES, section.name, words_around(text, 0, 0), section.passages)
    for line in text.split("\n"):
        for term, start, end in defined_terms(line, in_glossary="definitions" in roles):
            yield Edge(ordinal, section.label, Predicate.DEFINES, term, words_around(line, start, end), here)


def _wholes(document: Document) -> Iterator[Title]:
    """The document and its records, which other documents may mention."""
    yield Title(document.identity.title, document.identity.title, range(len(document.passages)), "whole")
    if document.sections:
        return
    records = groupby(enumerate(document.passages), key=lambda pair: (pair[1].record_id, pair[1].path))
    for (_, path), members in records:
        ordinals = [ordinal for ordinal, _ in members]
        if path:
            yield Title(path[-1], path[-1], range(ordinals[0], ordinals[-1] + 1), "whole")
