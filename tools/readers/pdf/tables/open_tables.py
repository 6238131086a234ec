"""Tables that are ruled only between their rows. Their columns are the gaps that every row leaves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tools.readers.pdf.pages import Extent, Line, Rect

SAME_END = 5.0  # points
NARROWEST_TABLE = 100.0  # points
COLUMN_GAP = 0.8  # ems
TALLEST_ROW = 25  # ems
NARROWEST_COLUMN = 1.5  # ems; less is a row of bullets or list numbers


def implied_rules(level: Sequence[Rect], upright: Sequence[Rect], segments: Sequence[Line]) -> list[Rect]:
    """The upright rules that such tables would have."""
    stacks = defaultdict(list)
    for rule in level:
        if rule.width > NARROWEST_TABLE and not any(_touch(rule, post) for post in upright):
            stacks[round(rule.x0 / SAME_END), round(rule.x1 / SAME_END)].append(rule)
    return [rule for stack in stacks.values() if len(stack) > 2 for rule in _column_rules(stack, segments)]


def _touch(rule: Rect, post: Rect) -> bool:
    return rule.x0 - 2 <= post.x0 <= rule.x1 + 2 and post.y0 - 2 <= rule.y0 <= post.y1 + 2


def _column_rules(stack: list[Rect], segments: Sequence[Line]) -> Iterator[Rect]:
    rows: list[list[Line]] = []
    top = bottom = stack[0].y0
    for above, below in pairwise(stack):
        area = Rect(above.x0, above.y0, above.x1, below.y0)
        row = [line for line in segments if area.holds((line.x0 + line.x1) / 2, line.middle)]
        is_row = bool(_gaps([row])) and area.height < TALLEST_ROW * row[0].size
        if not is_row or not _gaps([*rows, row]):
            yield from _between_columns(rows, top, bottom)
            rows = []
        if is_row:
            top, bottom = top if rows else above.y0, below.y0
            rows.append(row)
    yield from _between_columns(rows, top, bottom)


def _between_columns(rows: list[list[Line]], top: float, bottom: float) -> list[Rect]:
    return [Rect((a + b) / 2, top, (a + b) / 2, bottom) for a, b in _gaps(rows)] if len(rows) > 1 else []


def _gaps(rows: list[list[Line]]) -> list[Extent]:
    lines = sorted((line for row in rows for line in row), key=lambda line: line.x0)
    gaps: list[Extent] = []
    start = reach = lines[0].x0 if lines else 0
    for line in lines:
        if line.x0 - reach > COLUMN_GAP * line.size and (gaps or reach - start > NARROWEST_COLUMN * line.size):
            gaps.append((reach, line.x0))
        reach = max(reach, line.x1)
    return gaps
