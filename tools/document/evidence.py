"""What an answer may rest on: passages, relations between terms, and the rules that relations obey."""

from typing import Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from tools.document.geometry import Box, LineBox
from tools.document.line_boxes import AS_HEX, unpack_lines
from tools.document.model import RIDER_KINDS, Category, Contract, ContractKind, Role, Section, SectionKind

# What follows this in a picture's `content` was written by a model that looked at it.
DESCRIPTION_MARK = "[Description, not the document's words]"
OCR_DOUBT = "ocr"  # the `doubt` of text that was recognised in a picture of the page
# A relation under this confidence is a hint: it may accompany a claim's support, but cannot be it.
TRUSTED_RELATION = 0.8


class SearchResult(BaseModel):
    """A passage from the store, the web or a caller. Ids given as integers are kept as text."""

    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)

    chunk_id: str
    doc_id: str = ""
    doc_title: str = ""
    issuer: str = Field(default="", description="The insurer or maker whose document it is.")
    version: str = Field(default="", description="Of its stored document. It changes when the file is replaced.")
    content: str = Field(validation_alias=AliasChoices("content", "text"))  # so that a search's hits can be passed on
    similarity: float | None = Field(default=None, description="Cosine similarity, where a vector search found it.")
    date: str | None = Field(default=None, description="When the document took effect, as an ISO date.")

    kind: Literal["document", "web"] = "document"
    url: str | None = None
    source: str = ""
    record_id: str | None = None
    category: Category = "paragraph"
    caption: str = ""
    path: tuple[str, ...] = ()
    scope: tuple[str, ...] = Field(default=(), description="The start of `path` that names the contract.")
    section_kind: SectionKind = "body"
    contract: str = Field(default="", description="The name of its contract. Main terms may have no heading in `path`.")
    contract_kind: ContractKind | None = None
    label: str = Field(default="", description="Its section's title with its contract's name.")
    role: Role | None = Field(default=None, description="What its article does in a policy.")
    numbers: tuple[str, ...] = Field(default=(), description="The numbers of the articles or appendices that hold it.")
    doubt: str = Field(default="", description="Why its page may have been misread, if it may.")
    page: int | None = None
    page_end: int | None = None
    page_labels: tuple[tuple[int, str], ...] = Field(default=(), description="Its pages, with their printed labels.")
    boxes: tuple[Box, ...] = Field(default=(), description="Its place, where `lines` is empty: a figure, say.")
    lines: tuple[LineBox, ...] = Field(default=(), repr=False)
    # A stored passage has its lines here. Every step of a graph validates its evidence anew, and few lines are cited.
    packed_lines: SkipJsonSchema[str] = Field(default="", pattern=AS_HEX, repr=False)

    score: float | None = None
    search_type: Literal["keyword", "vector", "hybrid", "entity", "filter", "graph", "web"] | None = None
    route: str = Field(default="", description="For a passage reached over an edge: how, in words for the reader.")
    route_for: str | None = Field(
        default=None,
        description="The contract of which `route` tells a reader something. Empty for none; null for all.",
    )

    @property
    def in_rider(self) -> bool:
        return self.contract_kind in RIDER_KINDS

    @property
    def printed_lines(self) -> tuple[LineBox, ...]:
        """Where `content` is printed, whether a caller gave the lines or the store did."""
        return self.lines or unpack_lines(bytes.fromhex(self.packed_lines))

    @property
    def own_words(self) -> str:
        """The start of `content`: all that may be quoted as the document's."""
        return self.content.partition(DESCRIPTION_MARK)[0].rstrip()


def structure_fields(section: Section, contract: Contract | None) -> dict[str, Any]:
    """The fields of SearchResult that come from a passage's section and contract."""
    of_contract = {"contract": contract.name, "contract_kind": contract.kind} if contract else {}
    return {"label": section.label, "role": section.role, "numbers": section.keys, **of_contract}


class GraphRelation(BaseModel):
    """`evidence` is the words that state it, in the passage `chunk_id`."""

    model_config = ConfigDict(coerce_numbers_to_str=True, frozen=True)

    source: str
    predicate: str
    target: str
    confidence: float = Field(default=1.0, ge=0, le=1)
    evidence: str | None = None
    chunk_id: str | None = None


class OntologyRule(BaseModel):
    model_config = ConfigDict(frozen=True)

    subject_type: str
    predicate: str
    object_type: str
    description: str = ""
