"""Whose terms a question is answered from, and the question back when that cannot be told."""

import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Reason = Literal["filter", "named", "conversation", "only_match", "agreed", "collection"]


class Choice(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    sources: tuple[str, ...] = Field(description="The product's editions.")


class Clarification(BaseModel):
    model_config = ConfigDict(frozen=True)

    question: str
    choices: tuple[Choice, ...]


class ReportedScope(BaseModel):
    """What the output says of a turn's scope."""

    sources: tuple[str, ...] = Field(default=(), description="The documents that were asked, one edition of each.")
    reason: Reason = "collection"
    question: str = Field(default="", description="What was asked of them, with a follow-up's subject put in.")
    missing: tuple[str, ...] = Field(default=(), description="Insurers and products that are named and not stored.")
    agreed: tuple[str, ...] = Field(default=(), description="The sources that were found to say the same.")
    as_of: datetime.date | None = None
    holds: tuple[str, ...] = ()
    notices: tuple[str, ...] = Field(default=(), description="What the answer says of all this, above its first part.")
