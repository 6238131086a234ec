"""Evidence as XML for a model. Whatever a document or a question holds stays text."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeVar
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pydantic import BaseModel

from tools.document.evidence import GraphRelation, OntologyRule, SearchResult
from tools.domain.products import product_label

Item = TypeVar("Item", bound=BaseModel)
Given = Sequence[Item | Mapping[str, Any]]

_NOT_IN_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


@dataclass(frozen=True)
class Evidence:
    """What one answer may cite, by the ids that the model sees. Ids go by position: riders repeat clauses."""

    chunks: dict[str, SearchResult]
    relations: dict[str, GraphRelation]

    @classmethod
    def numbered(cls, chunks: Sequence[SearchResult] = (), relations: Sequence[GraphRelation] = ()) -> "Evidence":
        return cls(
            {f"c{n}": chunk for n, chunk in enumerate(chunks, 1)},
            {f"r{n}": relation for n, relation in enumerate(relations, 1)},
        )

    def without(self, ids: Collection[str]) -> "Evidence":
        """The rest keep their ids."""
        return Evidence(
            {key: chunk for key, chunk in self.chunks.items() if key not in ids},
            {key: relation for key, relation in self.relations.items() if key not in ids},
        )


class RAGContextFormatter:
    """Each method takes the typed objects, or dicts of their fields, and returns well-formed XML."""

    @staticmethod
    def format_vector_search_results(results: Given[SearchResult]) -> str:
        return to_xml(_chunks(Evidence.numbered(_typed(SearchResult, results))))

    @staticmethod
    def format_graph_relations(relations: Given[GraphRelation], center_term: str | None = None) -> str:
        return to_xml(_relations(Evidence.numbered(relations=_typed(GraphRelation, relations)), center_term))

    @staticmethod
    def format_ontology_rules(rules: Given[OntologyRule]) -> str:
        return to_xml(_rules(_typed(OntologyRule, rules)))

    @staticmethod
    def build_full_context(
        query: str,
        vector_results: Given[SearchResult],
        graph_relations: Given[GraphRelation],
        ontology_rules: Given[OntologyRule],
        center_term: str | None = None,
    ) -> str:
        evidence = Evidence.numbered(_typed(SearchResult, vector_results), _typed(GraphRelation, graph_relations))
        return context_xml(query, evidence, _typed(OntologyRule, ontology_rules), center_term)


def context_xml(
    query: str, evidence: Evidence, rules: Sequence[OntologyRule], center_term: str | None, *, is_brief: bool = False
) -> str:
    """A brief one, which no caller sees, has only what a model can use."""
    context = Element("Context")
    add_text(context, "Query", query)
    if is_brief:
        context.extend(brief_chunks(evidence.chunks))
        context.extend([_relations(evidence, center_term), _rules(rules)] if evidence.relations else [])
    else:
        context.extend([_chunks(evidence), _relations(evidence, center_term), _rules(rules)])
    return to_xml(context)


def add_text(parent: Element, tag: str, text: object, **attributes: str) -> Element:
    child = SubElement(parent, tag, attributes)
    child.text = "" if text is None else str(text)
    return child


def to_xml(element: Element) -> str:
    indent(element, space=" ")
    return _NOT_IN_XML.sub(" ", tostring(element, encoding="unicode"))


def _chunks(evidence: Evidence) -> Element:
    results = Element("VectorSearchResults")
    for rank, (key, chunk) in enumerate(evidence.chunks.items(), 1):
        element = SubElement(results, "Chunk", id=key, rank=str(rank))
        source = SubElement(element, "Source")
        add_text(source, "DocumentID", chunk.doc_id)
        add_text(source, "DocumentTitle", _title(chunk))
        add_text(source, "ChunkID", chunk.chunk_id)
        _add_place(source, chunk)
        add_text(element, "Similarity", None if chunk.similarity is None else f"{chunk.similarity:.3f}")
        add_text(element, "Content", chunk.content)
    return results


def brief_chunks(chunks: Mapping[str, SearchResult]) -> Iterator[Element]:
    """The chunks without the ids and scores that `context` promises. Each run of one document's has its title once."""
    for (title, date), run in groupby(chunks.items(), lambda item: (_title(item[1]), item[1].date)):
        document = Element("Document", {"title": title} | ({"date": str(date)} if date else {}))
        for key, chunk in run:
            element = SubElement(document, "Chunk", id=key)
            _add_place(element, chunk.model_copy(update={"date": None}))
            add_text(element, "Content", chunk.content)
        yield document


def _title(chunk: SearchResult) -> str:
    return product_label(chunk.issuer, chunk.doc_title)


def _add_place(parent: Element, chunk: SearchResult) -> None:
    known = {
        "Section": " > ".join(chunk.path),
        "Page": chunk.page,
        "Url": chunk.url,
        "Date": chunk.date,
        "Kind": None if chunk.section_kind in ("body", "page") else chunk.section_kind,
        "Route": chunk.route,
    }
    for tag, value in known.items():
        if value:
            add_text(parent, tag, value)


def _relations(evidence: Evidence, center_term: str | None) -> Element:
    graph = Element("GraphRelations", {"center": center_term} if center_term else {})
    for key, relation in evidence.relations.items():
        element = SubElement(graph, "Relation", id=key)
        add_text(element, "Source", relation.source)
        add_text(element, "Predicate", relation.predicate)
        add_text(element, "Target", relation.target)
        add_text(element, "Confidence", f"{relation.confidence:.2f}")
        add_text(element, "Evidence", relation.evidence)
    return graph


def _rules(rules: Sequence[OntologyRule]) -> Element:
    ontology = Element("OntologyRules")
    for number, rule in enumerate(rules, 1):
        element = SubElement(ontology, "Rule", id=f"o{number}")
        add_text(element, "Pattern", f"{rule.subject_type} --[{rule.predicate}]--> {rule.object_type}")
        add_text(element, "Description", rule.description)
    return ontology


def _typed(kind: type[Item], items: Given[Item]) -> list[Item]:
    return [kind.model_validate(item) for item in items]
