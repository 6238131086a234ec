"""The JSON that the model is asked for. Strict structured output allows no defaults."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tools.documents import Category

Score = Annotated[float, Field(ge=0, le=1)]


class PlannedFilter(BaseModel):
    sources: list[str]
    pages: list[int]
    categories: list[Category]
    caption: str | None
    entity_type: str | None
    entity_keywords: list[str]


class PlannedSubtask(BaseModel):
    id: int
    query: str
    variations: list[str]
    priority: int
    dependencies: list[int]
    filter: PlannedFilter


class SearchPlan(BaseModel):
    question: str
    strategy: Literal["greeting", "lookup", "multi_part", "multi_hop", "compare"]
    subtasks: list[PlannedSubtask]


class Rewording(BaseModel):
    query: str
    variations: list[str]


class Verdict(BaseModel):
    claim: int
    reason: str  # before the verdict, so that the verdict can follow from it
    supported: bool


class Verdicts(BaseModel):
    verdicts: list[Verdict]
    confidence: Score


class Marks(BaseModel):
    remarks: list[str]
    relevance: Score
    completeness: Score
    clarity: Score
