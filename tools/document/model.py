"""A document as gakju understands it: contracts, sections, references and passages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel

from tools.document.clauses import Clause
from tools.document.edges import Predicate
from tools.document.geometry import Box, LineBox, Span
from tools.document.identity import Identity
from tools.document.tables import Table
from tools.text.numbering.grammar import Number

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
ContractKind = Literal["main", "rider", "add_on", "statute", "other"]
RIDER_KINDS: tuple[ContractKind, ...] = ("rider", "add_on")
Role = Literal["benefit", "exclusion", "detail", "definitions"]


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
class Contract:
    """A stretch of sections in which article numbers count. Other contracts and sections are named by position.

    `parent` is the rider that an add-on adds to. Where numbers start again inside one contract, each further stretch
    `is_part`: it has the kind of that contract, and that contract for its parent.
    """

    name: str
    kind: ContractKind
    sections: range
    passages: range = range(0)
    parent: int | None = None
    is_part: bool = False
    inherits: tuple[int, ...] = ()  # the contracts that settle what it leaves unsaid, the nearest first
    carves_out: tuple[int, ...] = ()  # their sections that it does not take over

    @property
    def is_rider(self) -> bool:
        return self.kind in RIDER_KINDS


def ancestors_of(heir: Contract, contracts: Sequence[Contract]) -> Iterator[tuple[int, tuple[Contract, ...]]]:
    """The position of each contract that `heir` follows, nearest first, with the chain from `heir` up to it."""
    chains: list[tuple[Contract, ...]] = [(heir,)]
    seen = {heir}
    for chain in chains:
        for position in chain[-1].inherits:
            if contracts[position] not in seen:
                seen.add(contracts[position])
                chains.append((*chain, contracts[position]))
                yield position, chains[-1]


@dataclass(frozen=True, slots=True)
class Section:
    """One heading and its own text, without its title and without its children's text.

    `text` has one paragraph, numbered item or Markdown table row on each line; printed line wraps are joined.
    `scope` is the start of `path` that ends with its contract's heading, and is empty where there is none.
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
    pictures: tuple[Picture, ...] = ()
    tables: tuple[Table, ...] = field(default=(), repr=False)
    has_table: bool = False

    parent: int | None = None
    contract: int | None = None
    name: str = ""  # its title without the number
    label: str = ""  # its title with its contract's name, since every rider has a 제1조
    number: Number | None = None
    keys: tuple[str, ...] = ()  # of the numbers that a question may call it by: its own, and those above it
    role: Role | None = None
    passages: range = range(0)  # its own and its children's

    @property
    def title(self) -> str:
        return self.path[-1]

    @property
    def is_article(self) -> bool:
        return bool(self.number and self.number.is_article)


def three_levels(headings: Sequence[str]) -> tuple[str, str, str]:
    """`level_1` to `level_3`. Of more than three headings, they are the first two and the last."""
    first, second, third, *_ = *headings[:2], *headings[2:][-1:], "", "", ""
    return first, second, third


@dataclass(frozen=True, slots=True)
class Reference:
    """`text[start:end]` of the section `section` cites the section `target`, from `target_start` in its text.

    With no target, `miss` says why: it cites a law that the document does not print, or it leads nowhere.
    """

    section: int
    start: int
    end: int
    predicate: Predicate = Predicate.REFERS_TO
    target: int | None = None
    target_start: int = 0
    label: str = ""  # of the target
    confidence: float = 1.0
    miss: Literal["outside", "broken"] | None = None
    to_table: bool = False  # it cites an appendix, or a table inside an article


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
    spans: tuple[Span, ...] = field(default=(), repr=False, compare=False)  # in its section's text; not stored
    clauses: tuple[Clause, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Document:
    """Made once, at ingest. Its parts name one another by position, which the store calls their ordinal."""

    identity: Identity
    passages: tuple[Passage, ...]
    sections: tuple[Section, ...] = ()
    page_labels: tuple[str | None, ...] = ()
    contracts: tuple[Contract, ...] = ()
    references: tuple[Reference, ...] = ()
    doubtful_pages: Mapping[int, str] = field(default_factory=dict)  # why a page may have been misread

    def contract_of(self, section: Section) -> Contract | None:
        return None if section.contract is None else self.contracts[section.contract]
