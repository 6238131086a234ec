"""Ticks, crosses and circles that a table draws in its cells and does not hold as text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from tools.readers.header_rows import MOST_TIERS
from tools.readers.pdf.page.drawings import Drawings
from tools.readers.pdf.page.words import ASCENT, DESCENT
from tools.readers.pdf.pages import Item, Line, Rect, lines_of
from tools.readers.pdf.tables.signs import CROSS, TICK, UNREAD, read_sign

# In points.
LARGEST_IMAGE = 30.0
LARGEST_CURVE = 130.0  # MuPDF pads a stroke's box by many times its width

# In ems.
WINDOW = 1.3  # on each side of a mark's middle
SAME_MARK = 0.7
CLEAR_OF_TEXT = 1.3  # a drawing nearer to a line is its bullet, or an icon in it
LABEL_REACH = 2.0  # up or down to its row's label
TALLEST_ROW = 8.0

PIXELS_AN_EM = 20
MOST_PARTS = 6  # shapes in one sign; more are an illustration
MOST_SHAPES = 1200  # more on a page are a chart's

Shades = Callable[[Rect, float], tuple[bytes, ...]]  # an area at a zoom, as rows of grey pixels
Gather = Callable[[list[Line]], list[Item]]


def with_marks(segments: list[Line], drawings: Drawings, look: Shades, gather: Gather) -> list[Item]:
    """Gather a page's tables with their drawn signs as text, and take those signs out of the drawings.

    A sign that does not prove to be a cell of its own is an icon or part of a diagram, and is left a drawing.
    """
    marks = _marks(segments, drawings, look)
    if marks:
        cells = _cells_of_one_line(gather([replace(line) for line in (*segments, *(mark for mark, _ in marks))]))
        marks = [(mark, shapes) for mark, shapes in marks if (mark.x0, mark.y0) in cells]
        taken = {shape for _, shapes in marks for shape in shapes}
        drawings.curves[:] = [area for area in drawings.curves if area not in taken]
    return gather(segments + [mark for mark, _ in marks])


def has_unread_sign(items: Sequence[Item]) -> bool:
    return any(line.cells and UNREAD in line.text for line in lines_of(items))


def _cells_of_one_line(items: Sequence[Item]) -> set[tuple[float, float]]:
    """Where they start, in the columns that have a label in words, or else several ticks and crosses."""
    found: set[tuple[float, float]] = set()
    for _, run in groupby(lines_of(items), key=lambda line: (line.columns, len(line.cells))):
        for column in zip(*(row.cells for row in run), strict=True):
            texts = ["".join(line.text for line in cell) for cell in column]
            is_labelled = any(any(map(str.isalnum, text)) for text in texts[:MOST_TIERS])
            if is_labelled or sum(text in (TICK, CROSS) for text in texts) > 1:
                found.update((cell[0].x0, cell[0].y0) for cell in column if len(cell) == 1)
    return found


def _marks(segments: Sequence[Line], drawings: Drawings, look: Shades) -> list[tuple[Line, list[Rect]]]:
    """The signs that stand alone to the right of a label, each with the shapes that draw it."""
    shapes = [area for area in drawings.curves if max(area.width, area.height) < LARGEST_CURVE]
    shapes += [area for area in drawings.images if max(area.width, area.height) < LARGEST_IMAGE]
    spots = _spots(shapes, segments) if len(shapes) <= MOST_SHAPES else []
    read = cache(read_sign)
    marks = []
    for spot, parts in spots:
        is_ruled = _is_between_rules(spot, drawings.level_rules)
        in_line = sum(abs(o.x0 - spot.x0) < spot.size / 4 or abs(o.y0 - spot.y0) < spot.size / 4 for o, _ in spots)
        if len(parts) <= MOST_PARTS and (is_ruled or in_line > 1):
            x, y, reach = (spot.x0 + spot.x1) / 2, spot.middle, WINDOW * spot.size
            sign = read(look(Rect(x - reach, y - reach, x + reach, y + reach), PIXELS_AN_EM / spot.size))
            if sign and (is_ruled or sign != UNREAD):
                marks.append((replace(spot, text=sign, lead=len(sign)), parts))
    return marks


def _spots(shapes: list[Rect], segments: Sequence[Line]) -> list[tuple[Line, list[Rect]]]:
    """Where marks may be, each as a letter in the type of its row's label, with the shapes that draw it."""
    spots: list[tuple[Line, list[Rect]]] = []
    for shape in shapes:
        x, y = shape.centre
        same = (parts for s, parts in spots if max(abs(s.middle - y), abs((s.x0 + s.x1) / 2 - x)) < SAME_MARK * s.size)
        if parts := next(same, None):
            parts.append(shape)
            continue
        near = [line for line in segments if abs(line.middle - y) < LABEL_REACH * line.size]
        if any(s.y0 < y < s.y1 and s.x0 - CLEAR_OF_TEXT * s.size < x < s.x1 + CLEAR_OF_TEXT * s.size for s in near):
            continue
        if label := min((line for line in near if line.x1 < x), key=lambda line: abs(line.middle - y), default=None):
            half = (ASCENT + DESCENT) * label.size / 2
            spot = Line(label.page, "", x - half, y - half, x + half, y + half, label.style, 0, label.order)
            spots.append((spot, [shape]))
    return spots


def _is_between_rules(spot: Line, level_rules: Sequence[Rect]) -> bool:
    offsets = [rule.y0 - spot.middle for rule in level_rules if rule.x0 < spot.x0 - spot.size and spot.x1 < rule.x1]
    return len({offset > 0 for offset in offsets if abs(offset) < TALLEST_ROW * spot.size / 2}) == 2
