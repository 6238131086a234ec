"""What a comparison of two documents gives."""

from typing import Literal

from pydantic import BaseModel, Field

from tools.document.geometry import Box, Span
from tools.document.model import SectionKind

ChangeKind = Literal["added", "removed", "changed", "renumbered"]
Concern = Literal["amount", "period", "exclusion"]


class Side(BaseModel):
    """A section as one of the two documents has it."""

    path: list[str]
    page: int | None = Field(description="Where its first changed words stand, or else where it starts.")
    text: str
    section: int = Field(description="Its number in its document's sections, from 1.")
    label: str = Field(description="Its title, with its contract's name.")
    section_kind: SectionKind
    marks: list[Span] = Field(description="The spans of `text` that the other side lacks.")
    boxes: list[Box] = Field(description="Where those are printed.")


class Change(BaseModel):
    """`added`, `removed` and `moved` are runs of words. One that is only renumbered has none."""

    kind: ChangeKind
    old: Side | None
    new: Side | None
    added: list[str]
    removed: list[str]
    moved: list[str] = Field(description="Sentences that came to it or left it from elsewhere in its contract.")
    concerns: list[Concern]
    order: int = Field(description="Its place among the changes in reading order, from 1.")

    @property
    def sides(self) -> list[Side]:
        """Those that it has, the old one first."""
        return [side for side in (self.old, self.new) if side]


class Difference(BaseModel):
    """`unchanged` counts sections. Changed amounts, periods and exclusions come first in `changes`."""

    unchanged: int
    changes: list[Change]
