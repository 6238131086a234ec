"""A PDF once it has been read: pages of lines in reading order. Positions are in points from a page's top left."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from tools.document.geometry import Box

# Why a page's text is not simply what its file holds. `flaws.py` says each in words.
Flaw = Literal["ocr", "ocr_layer", "unread", "garbled", "vertical", "damaged", "struck", "sign"]


class Rect(NamedTuple):
    x0: float
    y0: float
    x1: float
    y1: float

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def height(self) -> float:
        return self.y1 - self.y0

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, (self.y0 + self.y1) / 2

    def clipped(self, frame: "Rect") -> "Rect":
        x0, x1 = (min(max(x, frame.x0), frame.x1) for x in (self.x0, self.x1))
        y0, y1 = (min(max(y, frame.y0), frame.y1) for y in (self.y0, self.y1))
        return Rect(x0, y0, x1, y1)

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1


Extent = tuple[float, float]  # from left to right


class Style(NamedTuple):
    font: str
    size: float
    bold: bool
    color: int


@dataclass(slots=True)
class Line:
    """One printed line, or one row of a table."""

    page: int
    text: str
    x0: float
    y0: float
    x1: float
    y1: float
    style: Style  # of its first letter
    lead: int  # how many characters come before the first letter in another style
    order: int = 0  # its place in the file, which is often not its place on the page
    space_after: bool = False  # the file holds a space at its end
    soft_hyphen: bool = False  # the hyphen at its end only marks a broken word
    unspaced: bool = False  # where its words end is not known: it had a space after every letter, or came from OCR
    boxed: bool = False  # inside a frame, a shaded panel or a table
    tabular: bool = False  # in a table's cell that holds too much for a row
    footnote: bool = False
    aside: bool = False  # a note in the margin
    left: float = 0  # the left edge of its column or cell
    margin: float = 0  # and the right one
    cells: "tuple[tuple[Line, ...], ...]" = ()  # of a table's row; a merged cell is the same in each of its places
    columns: tuple[Extent, ...] = ()  # where those places lie, from the table's left edge
    heads: bool = False  # a row of a table's header
    turns: int = 0  # in a sideways table: its position is on the page after so many more quarter turns

    def __reduce__(self) -> tuple[Any, ...]:
        """Lines cross a pipe by the ten thousand, and this is several times faster than pickle's way with slots."""
        return Line, _LINE_FIELDS(self)

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def middle(self) -> float:
        return (self.y0 + self.y1) / 2


_LINE_FIELDS = attrgetter(*(each.name for each in fields(Line)))


@dataclass(slots=True)
class LineGroup:
    """Lines that stay together, already in reading order: a table, a frame or a margin note."""

    x0: float
    y0: float
    x1: float
    y1: float
    lines: list[Line]

    @property
    def order(self) -> int:
        return self.lines[0].order

    @property
    def middle(self) -> float:
        return (self.y0 + self.y1) / 2


Item = Line | LineGroup


def lines_of(items: Iterable[Item]) -> list[Line]:
    return [line for item in items for line in (item.lines if isinstance(item, LineGroup) else (item,))]


def bounds(areas: Sequence[Item | Rect]) -> Rect:
    return Rect(min(a.x0 for a in areas), min(a.y0 for a in areas), max(a.x1 for a in areas), max(a.y1 for a in areas))


@dataclass(slots=True)
class RawPage:
    """A page as a worker read it, before the other pages have shown which of its lines are running headers."""

    number: int
    width: float
    height: float
    turns: int = 0
    items: list[Item] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    label: str | None = None
    flaws: set[Flaw] = field(default_factory=set)
    running: list[str] = field(default_factory=list)  # the headers and footers that were taken out of `items`


@dataclass(slots=True)
class Page:
    """`lines` leaves out running headers, footers and side tabs. `label` is the printed page number."""

    number: int
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    label: str | None = None
    turns: int = 0  # quarter turns clockwise that made its text upright
    flaws: frozenset[Flaw] = frozenset()
    running: list[str] = field(default_factory=list)  # its headers and footers
    by_ocr: bool = False  # a field, because `pdf.read` gives it

    def __post_init__(self) -> None:
        self.by_ocr = self.by_ocr or "ocr" in self.flaws

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def box(self, area: Rect | Line) -> Box:
        turns = area.turns if isinstance(area, Line) else 0
        width, height = (self.height, self.width) if turns % 2 else (self.width, self.height)
        x0, y0, x1, y1 = area.x0 / width, area.y0 / height, area.x1 / width, area.y1 / height
        for _ in range(self.turns + turns):
            x0, y0, x1, y1 = y0, 1 - x1, y1, 1 - x0
        return Box(self.number, _share(x0), _share(y0), _share(x1), _share(y1))


def _share(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else round(value, 4)


@dataclass(frozen=True, slots=True)
class Bookmark:
    level: int
    title: str
    page: int


@dataclass(frozen=True, slots=True)
class PdfInfo:
    """`title` is from the file's properties, and is often empty or wrong."""

    page_count: int
    title: str
    bookmarks: tuple[Bookmark, ...] = ()
    warnings: tuple[str, ...] = ()  # about its attachments
    author: str = ""


@dataclass(frozen=True, slots=True)
class Pdf:
    name: str
    info: PdfInfo
    pages: tuple[Page, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SpanLine:
    """A line as a model or an MCP client sees it. `line` counts from 1 on each page."""

    page: int
    line: int
    text: str
    font: str
    size: float
    bold: bool


def span_lines(page: Page) -> list[SpanLine]:
    return [
        SpanLine(page.number, number, line.text, line.style.font, line.size, line.style.bold)
        for number, line in enumerate(page.lines, 1)
    ]
