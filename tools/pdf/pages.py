"""A PDF once it has been read: pages of lines in reading order. Positions are in points from a page's top left."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tools.layout import Box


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

    def holds(self, x: float, y: float) -> bool:
        return self.x0 <= x <= self.x1 and self.y0 <= y <= self.y1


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
    space_after: bool = False  # the file holds a space at its end
    boxed: bool = False  # inside a frame, a shaded panel or a table
    margin: float = 0  # the right edge of its column or cell
    cells: "tuple[tuple[Line, ...], ...]" = ()  # the lines of each cell, if this is a table's row

    @property
    def size(self) -> float:
        return self.style.size


@dataclass(slots=True)
class Page:
    """`lines` leaves out running headers, footers and side tabs. `label` is the printed page number."""

    number: int
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)
    pictures: list[Rect] = field(default_factory=list)
    label: str | None = None

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def box(self, area: Rect | Line) -> Box:
        def share(value: float, whole: float) -> float:
            return round(min(1.0, max(0.0, value / whole)), 4)

        width, height = self.width, self.height
        return Box(
            self.number, share(area.x0, width), share(area.y0, height), share(area.x1, width), share(area.y1, height)
        )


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
