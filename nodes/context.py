"""What Studio, an assistant or a caller may set for one run. Keys, URLs and paths are deliberately not here."""

from typing import Literal

from langgraph.runtime import Runtime
from pydantic import BaseModel, Field, model_validator

from tools.core.defaults import DEFAULT_COLLECTION, SURE
from tools.core.settings import LONGEST_TIMEOUT, get_settings
from tools.core.validation import meant_by
from tools.document.filters import SearchFilter
from tools.models import ChatModel, Embedder, current_embedder, model_is_set

Mode = Literal["llm", "extractive"]

DEFAULT_PERSONA = "a careful analyst of the given documents"


class Context(BaseModel):
    model: str | None = Field(default=None, description="Plans, writes and checks. Default: OPENAI_MODEL.")
    toc_model: str | None = Field(default=None, description="Reads tables of contents. Default: TOC_MODEL.")
    temperature: float | None = Field(default=None, ge=0, le=2, description="Sent only when set.")
    reasoning_effort: str | None = Field(default="low", description="More is slower. Unset: GAKJU_REASONING_EFFORT.")
    persona: str = Field(default=DEFAULT_PERSONA, max_length=2000, description="Who the writer is told to be.")
    use_model: bool = Field(default=True, description="Off: behave as if no model were set.")
    allow_web: bool = Field(default=False, description="Search the web when the documents fall short.")

    collection: str | None = Field(default=None, description="For a run whose input names none.")
    filter: SearchFilter | None = Field(
        default=None, description="For each field that a run's own filter leaves empty."
    )

    chunks_per_subtask: int = Field(default=5, ge=1, le=20)
    max_relations: int = Field(default=10, ge=0, le=50)
    max_iterations: int = Field(default=3, ge=1, le=3, description="How many answers may be written and checked.")
    min_confidence: float = Field(default=0.5, ge=0, le=1, description="Under this, an answer is partial.")
    sure_confidence: float = Field(default=SURE, ge=0, le=1, description="With no model, so is one under this.")
    min_grade: float = Field(default=0.7, ge=0, le=1, description="Least grade that passes.")
    replan_grade: float = Field(default=0.4, ge=0, le=1, description="Under this grade, plan again.")
    model_timeout: float = Field(
        default=60, gt=0, le=LONGEST_TIMEOUT, description="Seconds to wait for the model. Unset: GAKJU_MODEL_TIMEOUT."
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_misspelt(cls, given: object) -> object:
        """A misspelt `use_model` would send text to the model. Other names pass, since a server may add its own."""
        for name in given if isinstance(given, dict) else ():
            if name not in cls.model_fields and (meant := meant_by(name, cls.model_fields)):
                raise ValueError(f"there is no setting {name}. Did you mean {meant}?")
        return given

    def collection_for(self, given: str | None) -> str:
        return given or self.collection or DEFAULT_COLLECTION

    @property
    def has_model(self) -> bool:
        return self.use_model and model_is_set()

    @property
    def embedder(self) -> Embedder | None:
        return current_embedder() if self.use_model else None

    @property
    def sure_from(self) -> float:
        """The confidence from which a quoted provision is given as the answer."""
        return max(self.min_confidence, self.sure_confidence)

    @property
    def mode(self) -> Mode:
        return "llm" if self.has_model else "extractive"

    @property
    def chat_model(self) -> ChatModel:
        """What a run sets outranks the settings, and they outrank the defaults above."""
        settings, given = get_settings(), self.model_fields_set
        effort = self.reasoning_effort if "reasoning_effort" in given else settings.gakju_reasoning_effort
        is_chosen = "reasoning_effort" in given or effort is not None
        return ChatModel(
            self.model or settings.openai_model,
            self.temperature,
            self.model_timeout if "model_timeout" in given else settings.gakju_model_timeout,
            (effort or None) if is_chosen else self.reasoning_effort,
            is_chosen,
        )


def context_of(runtime: Runtime[Context]) -> Context:
    """LangGraph gives None to a run that set nothing."""
    return runtime.context or Context()
