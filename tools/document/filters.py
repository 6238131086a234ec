"""Which passages a search may return."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from tools.document.model import Category


class EntityFilter(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    type: str | None = Field(default=None, description="Equal to the entity's type.")
    title: str | None = Field(default=None, description="Part of the entity's title.")
    keywords: tuple[str, ...] = Field(default=(), description="Any of the entity's keywords.")


class SearchFilter(BaseModel):
    """A passage must meet every field that is set, and any one value of each."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    sources: tuple[str, ...] = Field(default=(), description="File names, with or without their ending.")
    pages: tuple[PositiveInt, ...] = Field(default=(), description="Physical pages, from 1.")
    categories: tuple[Category, ...] = ()
    caption: str | None = Field(default=None, description="Part of the caption.")
    within: tuple[str, ...] = Field(default=(), description="Names of riders or other sections.")
    entity: EntityFilter | None = Field(
        default=None, description="Adds hits from tables, figures and charts; never narrows the search."
    )
