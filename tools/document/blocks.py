"""What every reader gives: a file's headings, paragraphs, tables and pictures, in reading order."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from tools.document.geometry import LineBox
from tools.document.identity import Imprint
from tools.document.model import Passage, Picture
from tools.document.tables import Table

Family = Literal["main", "rider", "appendix", "addendum", "statute", "front", "other"]


class Rank(IntEnum):
    """What can hold what in a document of articles: a heading closes those of its own rank and below."""

    PART = 0  # 보통약관, 특별약관, 별표: the dividers of a policy book
    GROUP = 1  # riders on one subject
    CONTRACT = 5  # main terms, a rider, a statute, or anything that stands beside them
    ATTACHMENT = 6  # one contract's own 별표 or 부칙
    PYEON = 7
    JANG = 8
    JEOL = 9
    COVER = 10  # a named stretch of one contract, such as one of its benefits
    KWAN = 11
    TOPIC = 12
    ARTICLE = 13


DIVISION_RANKS = {"편": Rank.PYEON, "장": Rank.JANG, "절": Rank.JEOL, "관": Rank.KWAN}


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading, with what its reader could see of it.

    Markup states a `level`. Print gives a `rank`: a `Rank` in a document of articles, and otherwise a number that is
    lower for larger type.
    """

    title: str
    level: int | None = None
    rank: float = Rank.CONTRACT
    family: Family = "other"
    opens_contract: bool = False  # article numbers start again under it
    listed_as: tuple[str, ...] = ()  # its entry in the contents, after the entries above it
    page: int | None = None
    page_end: int | None = None


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One line of a section's text. An empty one is a blank line."""

    text: str
    lines: tuple[LineBox, ...] = field(default=(), repr=False)
    in_table: bool = False  # part of a cell that is too long for a row


BodyBlock = Paragraph | Table | Picture
Block = Heading | BodyBlock


@dataclass(frozen=True, slots=True)
class Content:
    """A file as it was read. A file of ready-made passages has `records` and no `blocks`.

    `nesting` says how its headings hold one another: by their `Rank`, by the size of their type, or by the level that
    markup states. Only under "markup" may paragraphs turn out to be headings as well. Under "sheet" they nest by level
    too, but their words are data: a row that names a rider opens no contract.
    """

    name: str
    blocks: tuple[Block, ...] = ()
    records: tuple[Passage, ...] = ()
    nesting: Literal["rank", "type", "markup", "sheet"] = "markup"
    # What it states in fields of its own, such as front matter. tools/structure/identity looks for the rest.
    title: str = ""
    issuer: str = ""
    effective_date: datetime.date | None = None
    aliases: tuple[str, ...] = ()
    imprint: Imprint = field(default_factory=Imprint, repr=False)
    page_labels: tuple[str | None, ...] = ()  # the printed label of each page, or None
    doubtful_pages: Mapping[int, str] = field(default_factory=dict)  # why a page may have been misread
    warnings: tuple[str, ...] = ()
