"""What answer_generator takes, keeps and gives."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import BaseModel
from typing_extensions import TypedDict

from nodes.context import Mode
from nodes.steps import add_new, add_usage
from tools.answer.claims import Answer
from tools.answer.context import Evidence
from tools.core.usage import Usage
from tools.document.evidence import GraphRelation, OntologyRule, SearchResult
from tools.document.filters import SearchFilter
from tools.query.conversation import Conversation
from tools.query.scope import Scope


class Brief(BaseModel):
    """What has been learnt about the question. With one, `vector_results` are taken uncut."""

    meaning: str = ""  # the question, with what it refers to spelt out
    compared: dict[str, str] = {}  # source to title
    listing: bool = False  # the evidence is itself the answer: all figures on a page, say
    remarks: list[str] = []  # on the last attempt
    last_reply: str = ""  # that attempt, if its chunk ids still hold
    not_held: list[str] = []  # riders in the evidence that the customer lacks
    ranks: dict[str, int] = {}  # by chunk id, its place in the search that found it
    is_streamed: bool = True  # False where notices may yet be put above the answer
    only_quotes: bool = False  # no model will write, and nobody reads `context`, so the passages are all it takes


class AnswerInput(TypedDict):
    """Answer a question from evidence, with a citation for each sentence. Evidence left out is fetched."""

    query: str
    vector_results: NotRequired[list[SearchResult] | None]
    graph_relations: NotRequired[list[GraphRelation] | None]
    ontology_rules: NotRequired[list[OntologyRule] | None]
    center_term: NotRequired[str | None]
    filter: NotRequired[SearchFilter | None]
    collection: NotRequired[str | None]


class BriefedInput(AnswerInput):
    """Only rag_workflow can give a brief, so its fields are no part of the public interface."""

    brief: NotRequired[Brief | None]


class Request(BaseModel):
    """This run's inputs. Evidence that is None is still to be fetched."""

    query: str = ""
    vector_results: list[SearchResult] | None = None
    graph_relations: list[GraphRelation] | None = None
    ontology_rules: list[OntologyRule] | None = None
    center_term: str | None = None
    filter: SearchFilter | None = None
    collection: str | None = None
    brief: Brief | None = None

    @property
    def evidence(self) -> Evidence:
        return Evidence.numbered(self.vector_results or (), self.graph_relations or ())

    @property
    def compared(self) -> dict[str, str]:
        return self.brief.compared if self.brief else {}

    @property
    def meaning(self) -> str:
        return self.brief.meaning if self.brief and self.brief.meaning else self.query


class AnswerState(BaseModel):
    request: Request = Request()
    mode: Mode = "extractive"
    conversation: Conversation | None = None  # with `settled`, only where this graph chose the documents
    settled: Scope | None = None
    context: str = ""
    result: Answer | None = None
    reply: str = ""
    left_out: list[str] = []
    confidence_score: float | None = None
    model_failed: bool = False
    error: str | None = None
    warnings: Annotated[list[str], add_new] = []
    usage: Annotated[Usage, add_usage] = Usage()


class Metadata(TypedDict):
    model: str | None
    temperature: float | None
    tokens_used: int | None
    num_chunks: int
    num_relations: int
    num_rules: int
    citation_rate: float | None


class AnswerOutput(TypedDict):
    success: bool
    status: Literal["answered", "partial", "no_answer", "error"]
    mode: Mode
    answer: str
    context: str
    claims: list[dict[str, Any]]
    citations: list[dict[str, Any]]
    unanswered: list[str]
    scope: dict[str, Any] | None
    not_held: list[str]
    clarification: dict[str, Any] | None
    confidence_score: float | None
    metadata: Metadata
    usage: dict[str, int]
    warnings: list[str]
    model_failed: bool
    error: str | None


class BriefedOutput(AnswerOutput):
    """What only rag_workflow gets."""

    reply: str  # as the writer sent it
    left_out: list[str]  # the ids of the evidence that did not fit in its context
