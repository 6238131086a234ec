"""The header of an unruled table: which columns each of its labels stands over."""

from collections.abc import Sequence
from itertools import pairwise

from tools.readers.pdf.pages import Line, Rect, bounds
from tools.readers.pdf.tables.cells import CellRow, PrintedCell, columns_of, filled, read_cell
from tools.readers.pdf.tables.columns import Columns
from tools.readers.pdf.tables.pieces import Strip

OFF_CENTRE = 0.2  # of a group's width
UNDERLINE_GAP = 0.8  # ems


def read_header(strips: Sequence[Strip], columns: Columns, rules: Sequence[Rect]) -> list[CellRow]:
    """Make tiers of a header's printed lines. Lines that stand over the same columns are one wrapped label."""
    stacks: list[list[range]] = [[] for _ in columns.extents]
    labels: dict[range, list[Line]] = {}
    for strip, below in pairwise([*strips, []]):
        for piece, over in zip(strip, _reaches(strip, below, columns, rules), strict=True):
            if over not in labels:
                for column in over:
                    stacks[column].append(over)
            labels.setdefault(over, []).append(piece)
    cells = {over: read_cell(bounds(pieces), pieces) for over, pieces in labels.items()}
    tiers = max(map(len, stacks))
    area = bounds([piece for strip in strips for piece in strip]) if strips else Rect(0, 0, 0, 0)
    stacked = [[cells[over] for over in stack] or [PrintedCell(area)] for stack in stacks]
    return [row for row in columns_of([[*s, *s[-1:] * tiers][:tiers] for s in stacked]) if filled(row)]


def _reaches(strip: Strip, below: Strip, columns: Columns, rules: Sequence[Rect]) -> list[range]:
    """A label over a group of columns is often narrower than the group."""
    under = [columns.under(piece) for piece in strip]
    if not below:
        return under
    underlined = [_underlined(piece, strip, columns, rules) for piece in strip]
    if any(underlined):
        return [ruled or own for ruled, own in zip(underlined, under, strict=True)]
    labels = [piece for piece, own in zip(strip, under, strict=True) if own.start]
    size, rest = divmod(len(columns) - 1, len(labels) or len(columns))
    if size < 2 or rest:
        return under
    groups = [range(1 + n * size, 1 + (n + 1) * size) for n in range(len(labels))]
    repeats = len({piece.text for piece in below}) < len(below) and len(labels) > 1
    if all(
        columns.under(piece).start in group if repeats else _is_centred(piece, group, columns)
        for piece, group in zip(labels, groups, strict=True)
    ):
        return under[: -len(labels)] + groups
    return under


def _is_centred(piece: Line, group: range, columns: Columns) -> bool:
    """Whether a label stands over the middle of a group, and is not simply the first line of one column's label."""
    x0, x1, middle = columns.extents[group[0]][0], columns.extents[group[-1]][1], (piece.x0 + piece.x1) / 2
    return abs(middle - (x0 + x1) / 2) < OFF_CENTRE * (x1 - x0)


def _underlined(piece: Line, strip: Strip, columns: Columns, rules: Sequence[Rect]) -> range:
    """The columns of a rule that runs under this label alone."""
    for rule in rules:
        if piece.middle < rule.y0 < piece.y1 + UNDERLINE_GAP * piece.size:
            above = [other for other in strip if rule.x0 < (other.x0 + other.x1) / 2 < rule.x1]
            reached = [n for n, (x0, x1) in enumerate(columns.extents) if rule.x0 < (x0 + x1) / 2 < rule.x1]
            if above == [piece] and len(reached) > 1:
                return range(max(1, reached[0]), reached[-1] + 1)
    return range(0)
