"""A document on its way into the store: a file, its sections, its passages."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from tools.document.geometry import Box, LineBox

Category = Literal[
    "heading1", "heading2", "heading3", "paragraph", "list", "table", "figure", "chart",
    "equation", "caption", "footnote", "header", "footer", "reference",
]  # fmt: skip
ENTITY_CATEGORIES: tuple[Category, ...] = ("table", "figure", "chart")  # those that an Entity describes

SectionKind = Literal[
    "body",  # binding terms, or a manual's chapters
    "front_matter",  # cover, summaries, guidebooks, indexes
    "appendix",  # 별표, 부표, 붙임
    "addendum",  # 부칙
    "statute",  # law printed with the policy
    "page",  # a page of a document with no structure
]


@dataclass(frozen=True, slots=True)
class SourceFile:
    """`origin` is the resolved path it was read from; an upload has none."""

    name: str
    content: bytes = field(repr=False)
    origin: str | None = None
    replace: bool = False


@dataclass(frozen=True, slots=True)
class Picture:
    box: Box
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    """One heading and its own text, without its title and without its children's text.

    `text` has one paragraph, numbered item or Markdown table row on each line; printed line wraps are joined.
    `scope` is the start of `path` that names the contract (main terms, rider or statute) in which article numbers
    count, and is empty where there is none.
    """

    path: tuple[str, ...]
    kind: SectionKind
    page_start: int
    page_end: int
    text: str
    scope: tuple[str, ...] = ()
    level_1: str = ""
    level_2: str = ""
    level_3: str = ""
    kwan: str = ""
    jo: str = ""
    lines: tuple[LineBox, ...] = field(default=(), repr=False)
    figures: tuple[Picture, ...] = ()
    has_table: bool = False

    @property
    def title(self) -> str:
        return self.path[-1]


def three_levels(headings: Sequence[str]) -> tuple[str, str, str]:
    """`level_1` to `level_3`. Of more than three headings, they are the first two and the last."""
    first, second, third, *_ = *headings[:2], *headings[2:][-1:], "", "", ""
    return first, second, third


@dataclass(frozen=True, slots=True)
class ParsedPdf:
    """`page_labels` has the printed label of each page, or None."""

    title: str
    page_labels: tuple[str | None, ...]
    sections: tuple[Section, ...]
    toc_pages: tuple[int, ...] = ()
    effective_date: datetime.date | None = None
    warnings: tuple[str, ...] = ()


class Entity(BaseModel):
    """What a table, figure or chart shows."""

    type: str = ""
    title: str = ""
    details: str = ""
    keywords: list[str] = []
    hypothetical_questions: list[str] = []


@dataclass(frozen=True, slots=True)
class Passage:
    """The unit of search (a DDU).

    `section` is an index into its document's sections. `source` is set when a record names a file of its own.
    """

    page_content: str
    category: Category = "paragraph"
    page: int | None = None
    page_end: int | None = None
    path: tuple[str, ...] = ()
    section: int | None = None
    lines: tuple[LineBox, ...] = field(default=(), repr=False)
    figure: Box | None = None
    record_id: str | None = None
    source: str = ""
    translation_text: str = ""
    contextualize_text: str = ""
    caption: str = ""
    entity: Entity | None = None
    image_path: str = ""
    human_feedback: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Document:
    """Ready to store. A passage's position in `passages` is its ordinal."""

    title: str
    passages: tuple[Passage, ...]
    sections: tuple[Section, ...] = ()
    page_labels: tuple[str | None, ...] = ()
    effective_date: datetime.date | None = None
