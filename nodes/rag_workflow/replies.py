"""The JSON that the model is asked for. Strict structured output allows no defaults."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from tools.document.model import Category
from tools.query.plans import MAX_SUBTASKS

VARIATIONS = 3

Score = Annotated[float, Field(ge=0, le=1)]


def at_most(count: int) -> Any:
    """Stops a small model that would go on for ever. A server that ignores it is not punished for a longer list."""
    return Field(json_schema_extra={"maxItems": count})


class PlannedFilter(BaseModel):
    sources: Annotated[list[str], at_most(5)]
    pages: Annotated[list[int], at_most(30)]
    categories: Annotated[list[Category], at_most(3)]
    caption: str | None
    entity_type: str | None
    entity_keywords: Annotated[list[str], at_most(5)]


class PlannedSubtask(BaseModel):
    id: int
    query: str
    variations: Annotated[list[str], at_most(VARIATIONS)]
    priority: int
    dependencies: Annotated[list[int], at_most(MAX_SUBTASKS)]
    filter: PlannedFilter


class SearchPlan(BaseModel):
    question: str
    strategy: Literal["lookup", "multi_part", "multi_hop", "compare"]
    subtasks: Annotated[list[PlannedSubtask], at_most(MAX_SUBTASKS)]


class Rewording(BaseModel):
    query: str
    variations: Annotated[list[str], at_most(VARIATIONS)]


class Verdict(BaseModel):
    claim: int
    reason: str  # before the verdict, so that the verdict can follow from it
    supported: bool


class Verdicts(BaseModel):
    verdicts: list[Verdict]
    confidence: Score
    missing: str


class Marks(BaseModel):
    remarks: Annotated[list[str], at_most(3)]
    relevance: Score
    completeness: Score
    clarity: Score
