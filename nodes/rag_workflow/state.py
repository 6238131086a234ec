"""What rag_workflow takes, keeps and gives."""

import operator
from typing import Annotated, Any, Literal, NotRequired

from langchain_core.messages import AnyMessage
from langgraph.graph import add_messages
from pydantic import BaseModel
from typing_extensions import TypedDict

from nodes.context import Mode
from nodes.steps import add_new, add_usage
from tools.answer.claims import Answer
from tools.core.defaults import DEFAULT_COLLECTION
from tools.core.usage import Usage
from tools.document.evidence import SearchResult
from tools.document.filters import SearchFilter
from tools.query.conversation import Conversation
from tools.query.plans import Plan
from tools.query.scope import Scope

Messages = Annotated[list[AnyMessage], add_messages]


class RagInput(TypedDict):
    """Ask the stored documents a question. Each sentence of the answer cites its article, page and words."""

    query: NotRequired[str | None]
    messages: NotRequired[Messages]
    collection: NotRequired[str | None]
    filter: NotRequired[SearchFilter | None]


class Exchange(BaseModel):
    question: str
    answer: str


class Turn(BaseModel):
    """This run's inputs, the last few exchanges before it, and all the `earlier` questions of its thread."""

    question: str = ""
    collection: str = DEFAULT_COLLECTION
    filter: SearchFilter = SearchFilter()
    history: list[Exchange] = []
    earlier: list[str] = []


class Observation(BaseModel):
    """What one subtask found, under the filter that finally applied."""

    subtask: int
    hits: list[SearchResult]
    filter: SearchFilter


class Grounding(BaseModel):
    """`faults` says why, by a claim's position, for the claims that the model does not find in their evidence."""

    confidence: float
    faults: dict[str, str] = {}
    missing: str = ""  # what the evidence lacks, as a search


class Grade(BaseModel):
    relevance: float
    completeness: float
    clarity: float
    overall_score: float
    needs_improvement: bool
    remarks: list[str] = []


class HallucinationCheck(BaseModel):
    is_grounded: bool
    problematic_claims: list[str]
    confidence: float | None


class Attempt(BaseModel):
    """One answer with its checks. A check that did not run is None."""

    answer: Answer
    confidence: float | None = None
    check: HallucinationCheck | None = None
    grade: Grade | None = None
    passed: bool = False
    reply: str = ""  # as the writer sent it
    left_out: list[str] = []  # the ids of the evidence that the writer was not shown
    plan: int = 0  # which plan found its evidence

    @property
    def declined(self) -> bool:
        return self.answer.is_decline


class RagState(BaseModel):
    messages: Messages = []
    turn: Turn = Turn()
    mode: Mode = "extractive"
    conversation: Conversation | None = None  # the one thing besides `messages` that outlives a turn
    settled: Scope | None = None

    plan: Plan | None = None
    plans_made: int = 0
    ready: list[int] = []
    observations: list[Observation] = []
    web_evidence: list[SearchResult] | None = None  # None until the web has been tried

    later_evidence: list[SearchResult] | None = None  # None until what was missing has been searched for

    attempt: Attempt | None = None
    grounding: Grounding | None = None
    grade: Grade | None = None
    best: Attempt | None = None
    remarks: list[str] = []
    iteration_count: int = 0

    model_failed: Annotated[bool, operator.or_] = False
    embedding_failed: bool = False
    error: str | None = None
    warnings: Annotated[list[str], add_new] = []
    usage: Annotated[Usage, add_usage] = Usage()

    @property
    def uses_model(self) -> bool:
        """After one failure, no later step tries the model again."""
        return self.mode == "llm" and not self.model_failed

    @property
    def search_filter(self) -> SearchFilter:
        """The caller's filter, narrowed to the turn's scope."""
        return self.settled.filter if self.settled else self.turn.filter

    @property
    def passages(self) -> list[SearchResult]:
        """Of all subtasks, each once."""
        return list({hit.chunk_id: hit for observation in self.observations for hit in observation.hits}.values())

    @property
    def gaps(self) -> list[str]:
        """What the writer and the grounding check say that the evidence lacks."""
        named = [
            *(self.attempt.answer.unanswered if self.attempt else ()),
            self.grounding.missing if self.grounding else "",
        ]
        return [gap for gap in named if any(map(str.isalnum, gap))]

    @property
    def evidence(self) -> list[SearchResult]:
        """It only grows at its end, so a chunk keeps its id from one attempt to the next."""
        return [*self.passages, *(self.later_evidence or ()), *(self.web_evidence or ())]

    @property
    def meaning(self) -> str:
        return self.plan.question if self.plan and self.plan.question else self.turn.question


class RagOutput(TypedDict):
    status: Literal["answered", "partial", "no_answer", "error"]
    mode: Mode
    final_answer: str
    messages: Messages
    claims: list[dict[str, Any]]
    citations: list[dict[str, Any]]
    scope: dict[str, Any] | None
    not_held: list[str]
    clarification: dict[str, Any] | None
    confidence_score: float | None
    hallucination_check: dict[str, Any] | None
    answer_grade: dict[str, Any] | None
    subtasks: list[dict[str, Any]]
    documents_used: list[str]
    web_search_used: bool
    iteration_count: int
    usage: dict[str, int]
    warnings: list[str]
    error: str | None
