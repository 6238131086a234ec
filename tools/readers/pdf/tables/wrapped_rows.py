"""Which printed lines of an unruled table make one row, since a cell's text may wrap."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tools.readers.cell_values import is_figure, is_value
from tools.readers.pdf.pages import Line, Rect, bounds
from tools.readers.pdf.paragraphs.wraps import starts_item
from tools.readers.pdf.tables.cells import CellRow, PrintedCell, read_cell
from tools.readers.pdf.tables.columns import Columns
from tools.readers.pdf.tables.pieces import Strip

# In ems, from the bottom of one line to the top of the next.
OVERLAP = -0.25
TIGHT = 0.7
EXTRA_SPACE = 0.25  # more than the table's least

_UNFINISHED = (",", "/", "&", " and", " or", " of", " 및", " 또는")


@dataclass(frozen=True, slots=True)
class PrintedRow:
    """A strip, with its pieces sorted into the columns where they start."""

    area: Rect
    size: float
    pieces: dict[int, list[Line]]

    @classmethod
    def of(cls, strip: Strip, columns: Columns) -> "PrintedRow":
        pieces: dict[int, list[Line]] = {}
        for piece in strip:
            pieces.setdefault(columns.under(piece).start, []).append(piece)
        return cls(bounds(strip), strip[0].size, pieces)

    def text(self, column: int) -> str:
        return " ".join(piece.text for piece in self.pieces.get(column, ()))

    def gap_to(self, below: "PrintedRow") -> float:
        return (below.area.y0 - self.area.y1) / self.size

    def is_ruled_off(self, below: "PrintedRow", rules: Sequence[Rect]) -> bool:
        top, bottom = (self.area.y0 + self.area.y1) / 2, (below.area.y0 + below.area.y1) / 2
        return any(top < rule.y0 < bottom for rule in rules)


def read_body(printed: Sequence[PrintedRow], columns: Columns, rules: Sequence[Rect]) -> list[CellRow]:
    """`rules` are those that run across the table."""
    ruled = [above.is_ruled_off(row, rules) for above, row in pairwise(printed)]
    gaps = [above.gap_to(row) for above, row in pairwise(printed)]
    least = min((gap for gap in gaps if gap > OVERLAP), default=0)
    spaced = [gap > least + EXTRA_SPACE for gap in gaps]
    for breaks in (ruled, spaced):
        bands = _bands(printed, breaks)
        if len(bands) > 1 and all(map(_is_one_row, bands)):
            return [as_one_row(band, columns) for band in bands]
    bands = [[printed[0]]]
    for row, is_ruled in zip(printed[1:], ruled, strict=True):
        if not is_ruled and _goes_on(bands[-1], row):
            bands[-1].append(row)
        else:
            bands.append([row])
    return [as_one_row(band, columns) for band in bands]


def with_labels_carried(rows: list[CellRow]) -> list[CellRow]:
    """A group's label is printed on its first row only, and belongs to the rows with an empty place under it."""
    if len(rows[0]) > 2 and rows[0][0].lines:
        for above, row in pairwise(rows):
            if not row[0].lines and all(cell.lines and not is_figure(cell.text) for cell in (above[1], row[1])):
                row[0] = above[0]
    return rows


def _bands(printed: Sequence[PrintedRow], breaks: list[bool]) -> list[list[PrintedRow]]:
    bands = [[printed[0]]]
    for row, starts in zip(printed[1:], breaks, strict=True):
        if starts:
            bands.append([])
        bands[-1].append(row)
    return bands


def _is_one_row(band: list[PrintedRow]) -> bool:
    restarts = sum(len(row.pieces) > 1 and all(row.text(n)[0].isupper() for n in row.pieces) for row in band)
    labels = [row.pieces[0][0] for row in band if 0 in row.pieces]
    if any(label.style != after.style or label.text.endswith(":") for label, after in pairwise(labels)):
        return False  # the title of a group of rows
    return restarts < 2 and not any(_has_second_value(band[:n], band[n]) for n in range(1, len(band)))


def _has_second_value(band: Sequence[PrintedRow], row: PrintedRow) -> bool:
    return any(
        is_value(row.text(n)) and not row.text(n).startswith("(") and any(is_value(above.text(n)) for above in band)
        for n in row.pieces
        if n
    )


def _goes_on(band: list[PrintedRow], row: PrintedRow) -> bool:
    gap = band[-1].gap_to(row)
    if gap > TIGHT or _has_second_value(band, row):
        return False
    if gap < OVERLAP:
        return True  # a value set level with the middle of its wrapped label
    label, label_above = row.text(0), " ".join(above.text(0) for above in band).strip()
    if not label:
        return len(row.pieces) == 1 or not all(row.text(n)[0].isupper() or is_value(row.text(n)) for n in row.pieces)
    if not label_above or starts_item(label):
        return False
    if starts_item(label_above) and not is_value(label_above):
        return not all(map(band[-1].text, row.pieces)) or len(row.pieces) == 1  # the next item has a number too
    is_aside = label[0] == "(" and len(row.pieces) == 1
    return is_aside or label_above.endswith(_UNFINISHED) or (label[0].islower() and label_above[0].isupper())


def as_one_row(band: list[PrintedRow], columns: Columns) -> CellRow:
    top, bottom = band[0].area.y0, band[-1].area.y1
    row: CellRow = []
    while (column := len(row)) < len(columns):
        pieces = [piece for printed in band for piece in printed.pieces.get(column, ())]
        taken = [n for printed in band for n in printed.pieces if n > column]
        reach = max((columns.under(piece).stop for piece in pieces if column), default=column + 1)
        stop = min([reach, *taken])
        area = Rect(columns.extents[column][0], top, columns.extents[stop - 1][1], bottom)
        row += [read_cell(area, pieces) if pieces else PrintedCell(area)] * (stop - column)
    return row
