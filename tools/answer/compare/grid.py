"""Points by products: the answers to several comparisons as one table."""

import datetime
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from tools.answer.citations import Citation
from tools.answer.claims import Answer, Statement, statements_of
from tools.answer.render.markdown import place_of
from tools.core.usage import Usage


class Column(BaseModel):
    source: str
    doc_id: str
    label: str = Field(description="The issuer with the product.")
    issuer: str | None
    effective_date: datetime.date | None


class GridCell(BaseModel):
    source: str
    status: Literal["found", "unsure", "not_found"]
    place: str = Field(default="", description="The rider and the article.")
    text: str = Field(default="", description="The document's own words, or with a model its checked sentences.")
    omitted: int = Field(default=0, description="How many items of a quoted list are not in `text`.")
    exclusions: list[str] = Field(default=[], description="Quoted exclusions that bear on the point.")
    citations: list[Citation] = []


class Row(BaseModel):
    point: str
    mode: Literal["llm", "extractive"]
    cells: list[GridCell] = Field(description="In the order of `documents`.")
    verdict: str | None = Field(description="The same, higher or lower, where code has confirmed it.")


class Grid(BaseModel):
    documents: list[Column]
    rows: list[Row]
    warnings: list[str]
    usage: Usage


def cell_of(answer: Answer, source: str, *, is_alone: bool) -> GridCell:
    """What the answer says of one document. If that `is_alone` in it, the answer's doubts are all about it."""
    own = [each for each in _supported(answer) if {cite.source for cite in each.cites} == {source}]
    key = [each for each in own if each.part == "summary"]
    if not key:
        return GridCell(source=source, status="not_found")
    exclusions = [each for each in own if each.role == "exclusion" and each not in key]
    cites = list(dict.fromkeys(cite for each in (*key, *exclusions) for cite in each.cites))
    # A sentence that failed the checks may have been this cell's condition.
    lost_a_sentence = any(claim.is_a_loss for claim in answer.claims)
    doubts = (each.unsure or any(cite.doubt or cite.described for cite in each.cites) for each in key)
    is_unsure = any(doubts) or lost_a_sentence or (is_alone and answer.status != "answered")
    return GridCell(
        source=source,
        status="unsure" if is_unsure else "found",
        place="; ".join(filter(None, dict.fromkeys(place_of(each.cites[0]) for each in key))),
        text="\n".join(each.text for each in key),
        omitted=sum(each.omitted for each in key),
        exclusions=[each.text for each in exclusions],
        citations=cites,
    )


def verdict_of(answer: Answer) -> str | None:
    verdicts = [each.text for each in _supported(answer) if len({cite.document for cite in each.cites}) > 1]
    return " ".join(verdicts) or None


def _supported(answer: Answer) -> Sequence[Statement]:
    return statements_of(answer.supported, answer.citations)
