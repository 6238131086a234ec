"""Which passages a search may return."""

import datetime
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PositiveInt

from tools.core.errors import InputError
from tools.document.model import Category
from tools.text.dates import read_date


def _as_people_write_it(given: object) -> object:
    """2023.05.01 and 2023년 5월 are dates too. Studio sends "" for a field that was left blank."""
    if not isinstance(given, str | int):
        return given
    try:
        return read_date(str(given), "it") if str(given).strip() else None
    except InputError as error:
        raise ValueError(str(error).removesuffix(".")) from None


ContractDay = Annotated[datetime.date | None, BeforeValidator(_as_people_write_it)]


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
    as_of: ContractDay = Field(
        default=None, description="The contract's date. Of a product's editions, the one in force then is used."
    )
    holds: tuple[str, ...] = Field(
        default=(),
        description="The riders that the customer has, or 보통약관 for none. It hides nothing: "
        "an answer that rests on another rider says so.",
    )

    def over(self, defaults: "SearchFilter | None") -> "SearchFilter":
        """This filter, with the other's value in each field that it leaves empty."""
        return defaults.model_copy(update={name: value for name, value in self if value}) if defaults else self
