"""What the knowledge graph is made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

Origin = Literal["rule", "unresolved", "model", "import"]

NOWHERE = range(0)


class Predicate(StrEnum):
    """The edges that rules find. Models and users may add any predicate of the ontology."""

    REFERS_TO = "refers_to"
    OVERRIDES = "overrides"
    INHERITS_FROM = "inherits_from"
    DOES_NOT_INHERIT = "does_not_inherit"
    DEFINES = "defines"
    GRANTS = "grants"
    EXCLUDED_BY = "excluded_by"
    DETAILED_BY = "detailed_by"
    MENTIONS = "mentions"


@dataclass(frozen=True, slots=True)
class Edge:
    """Stated by the words `evidence` of the passage `ordinal`. It leads to the ordinals `leads_to` of its document."""

    ordinal: int | None
    source: str
    predicate: str
    target: str
    evidence: str
    leads_to: range = NOWHERE
    confidence: float = 1.0
    origin: Origin = "rule"
    document_id: int | None = None
    chunk_id: str | None = None
    to_table: bool = False  # it cites an appendix, or a table inside an article


@dataclass(frozen=True, slots=True)
class Title:
    """`name` is what a mention says, and `label` is what the graph calls it.

    A `whole` is a record or a document, which other documents may mention too. A `contract` has articles of its own.
    """

    name: str
    label: str
    passages: range
    kind: Literal["section", "contract", "whole"] = "section"
    document_id: int | None = None


@dataclass(frozen=True, slots=True)
class Links:
    """All that rules find in one document."""

    edges: tuple[Edge, ...]
    titles: tuple[Title, ...]

    @property
    def unresolved(self) -> list[Edge]:
        return [edge for edge in self.edges if edge.origin == "unresolved"]
