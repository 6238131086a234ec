"""A table on one page, however it was found: a cell in each place of each row."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from tools.readers.pdf.page.reading_order import in_reading_order
from tools.readers.pdf.pages import Extent, Item, Line, Rect, bounds

# In ems.
CELL_PADDING = 1.5
NARROWEST_COLUMN = 1.5
LOWEST_ROW = 0.7

_UPRIGHT_LETTER = re.compile("[가-힣\u4e00-\u9fffⅠ-Ⅻ]")
_WHOLE_FIGURE = re.compile(r"\d{1,3}(?:,\d{2,3})*,\d{3}원?|\d+(?:\.\d+)?%")


@dataclass(frozen=True, slots=True, eq=False)
class PrintedCell:
    area: Rect
    lines: tuple[Line, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def length(self) -> int:
        return sum(len(line.text) for line in self.lines)


CellRow = list[PrintedCell]  # a merged cell is the same object in every place that it covers


def read_cell(area: Rect, items: Sequence[Item]) -> PrintedCell:
    """Put what a cell holds in reading order."""
    if not items:
        return PrintedCell(area)
    inset = max(0.0, min(item.x0 for item in items) - area.x0)
    size = next((item.size for item in items if isinstance(item, Line)), 0)
    lines = in_reading_order(items, margin=area.x1 - min(inset, CELL_PADDING * size))
    if len(lines) > 1 and _is_one_word(lines):
        word = "".join(line.text for line in lines)
        lines = [replace(lines[0], text=word, lead=len(word), **bounds(lines)._asdict())]
    for line in lines:
        line.boxed, line.footnote = True, False
    return PrintedCell(area, tuple(lines))


def _is_one_word(lines: list[Line]) -> bool:
    """A narrow cell sets a Korean word one letter under the other, and breaks a figure wherever it must."""
    if all(_UPRIGHT_LETTER.fullmatch(line.text) for line in lines):
        return True
    whole = "".join(line.text for line in lines)
    return bool(_WHOLE_FIGURE.fullmatch(whole)) and not all(
        _WHOLE_FIGURE.fullmatch(x.text) or x.text.isdecimal() for x in lines
    )


def filled(places: Iterable[PrintedCell]) -> list[PrintedCell]:
    """The cells that have text, each once."""
    return [cell for cell in dict.fromkeys(places) if cell.lines]


def columns_of(rows: Sequence[CellRow]) -> list[CellRow]:
    return [list(column) for column in zip(*rows, strict=True)]


def extent_of(column: CellRow) -> Extent:
    """The stretch that all the cells of a column cover."""
    return max(cell.area.x0 for cell in column), min(cell.area.x1 for cell in column)


def compact(rows: Sequence[CellRow]) -> list[CellRow]:
    """Leave out the rows and columns that add nothing: padding, and slivers between rules that nearly line up."""
    cells = filled(cell for row in rows for cell in row)
    if not cells:
        return []
    size = cells[0].lines[0].size
    columns = columns_of(rows)
    widths = [x1 - x0 for x0, x1 in map(extent_of, columns)]
    rows = columns_of(_needed(columns, [width < NARROWEST_COLUMN * size for width in widths]))
    heights = [min(c.area.y1 for c in row) - max(c.area.y0 for c in row) for row in rows]
    return _needed(rows, [height < LOWEST_ROW * size for height in heights])


def _needed(tracks: Sequence[CellRow], slivers: list[bool]) -> list[CellRow]:
    """The rows, or the columns, in which some text starts. Text that starts in a sliver can start in the next."""
    kept: list[CellRow] = []
    for track, after, is_sliver in zip(tracks, [*tracks[1:], []], slivers, strict=True):
        before = kept[-1] if kept else []
        places = zip_longest(track, before, after if is_sliver else [])
        if any(cell.lines and cell is not earlier and cell is not later for cell, earlier, later in places):
            kept.append(track)
    return kept
