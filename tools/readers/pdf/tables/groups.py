"""Putting a page's text into its tables and frames, ruled or not."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from tools.readers.cell_values import is_figure, is_value
from tools.readers.pdf.page.drawings import Drawings, whole_level_rules
from tools.readers.pdf.page.footnotes import mark_footnotes
from tools.readers.pdf.page.words import Word
from tools.readers.pdf.pages import Item, Line, LineGroup, Rect, bounds, lines_of
from tools.readers.pdf.tables.cells import read_cell
from tools.readers.pdf.tables.grids import RuledGrid, find_grids
from tools.readers.pdf.tables.open_tables import implied_rules
from tools.readers.pdf.tables.pieces import PageWords, runs_level, strips_of
from tools.readers.pdf.tables.rows import is_label, read_ruled, row_lines
from tools.readers.pdf.tables.unruled import UnruledTable, find_unruled

COLUMN_LINES = 14
COLUMN_BALANCE = 0.06
FEWEST_SEGMENTS = 6  # of an unruled table
NEARLY_ALL = 0.85


def gather_groups(
    segments: list[Line], drawings: Drawings, words: Sequence[Word], sideways: Sequence[LineGroup]
) -> list[Item]:
    """Replace the segments of each table and frame with one group.

    `words` are what the segments were made of. `sideways` are tables that were read already.
    """
    for segment in segments:
        x, y = (segment.x0 + segment.x1) / 2, segment.middle
        segment.boxed = any(panel.holds(x, y) for panel in drawings.panels)
    mark_footnotes(segments, drawings.level_rules)
    level = whole_level_rules(drawings)
    page = _Page([*segments, *sideways], PageWords(words), level)
    implied = implied_rules(level, drawings.upright_rules, segments)
    if implied:
        level = [rule for rule in level if any(post.y0 <= rule.y0 <= post.y1 for post in implied)]
        level = sorted({*level, *drawings.level_rules}, key=lambda rule: rule.y0)
    for grid in find_grids(level if implied else drawings.level_rules, drawings.upright_rules + implied):
        page.gather(grid, is_open=any(grid.area.holds(post.x0, post.y0 + 1) for post in implied))
    return page.with_unruled(page.items)


class _Page:
    def __init__(self, items: list[Item], words: PageWords, level_rules: list[Rect]) -> None:
        self.items, self._words, self._rules = items, words, level_rules

    def gather(self, grid: RuledGrid, *, is_open: bool) -> None:
        inside = [item for item in self.items if _is_inside(item, grid.area)]
        grid = grid.parted_by(inside)
        held: dict[Rect, list[Item]] = defaultdict(list)
        for item in inside:
            held[grid.cell_at((item.x0 + item.x1) / 2, item.middle)].append(item)
        if not held or _only_parts_columns(held, grid) or _is_chart(held, grid):
            return
        is_figures = is_open and 2 * sum(isinstance(i, Line) and is_value(i.text) for i in inside) > len(inside)
        if (is_figures or _hides_columns(held)) and self._gather_unruled(inside):
            return
        cells = {area: read_cell(area, self.with_unruled(held[area])) for area in {a for r in grid.cells for a in r}}
        for top, strip in grid.brackets:
            if top in cells and strip in cells and not cells[strip].lines and is_label(cells[top]):
                cells[strip] = cells[top]
        places = [[cells[area] for area in row] for row in grid.cells]
        self._replace(inside, LineGroup(*grid.area, read_ruled(places, grid.area.x0)))

    def with_unruled(self, items: list[Item]) -> list[Item]:
        for table in self._unruled(items):
            taken = set(map(id, table.segments))
            items = [*(item for item in items if id(item) not in taken), _group(table)]
        return items

    def _unruled(self, items: list[Item]) -> list[UnruledTable]:
        if len(items) < FEWEST_SEGMENTS:
            return []
        segments = [item for item in items if isinstance(item, Line) and not item.footnote and runs_level(item)]
        tables = find_unruled(segments, self._words, self._rules) if segments else []
        groups = [item for item in items if isinstance(item, LineGroup)]
        return [t for t in tables if not any(bounds(t.segments).holds((g.x0 + g.x1) / 2, g.middle) for g in groups)]

    def _gather_unruled(self, inside: list[Item]) -> bool:
        """Read a grid that has too few rules by its text, if that takes in nearly all of it."""
        area, wanted = bounds(inside), set(map(id, inside))
        level = [item for item in self.items if area.x0 < item.x1 and item.x0 < area.x1]
        for table in self._unruled(level):
            is_labelled = not table.header_rows or all(cell.lines for cell in table.rows[table.header_rows - 1][1:])
            if is_labelled and sum(id(segment) in wanted for segment in table.segments) >= NEARLY_ALL * len(inside):
                self._replace(table.segments, _group(table))
                return True
        return False

    def _replace(self, parts: Sequence[Item], group: LineGroup) -> None:
        taken = set(map(id, parts))
        self.items = [*(item for item in self.items if id(item) not in taken), group]


def _group(table: UnruledTable) -> LineGroup:
    area = bounds(table.segments)
    return LineGroup(*area, row_lines(table.rows, table.header_rows, area.x0))


def _is_inside(item: Item, area: Rect) -> bool:
    """A box drawn around one number or word is part of its line."""
    roomy = area.height > 1.3 * (item.y1 - item.y0) or area.width > 3 * area.height
    return roomy and area.holds((item.x0 + item.x1) / 2, item.middle) and item.x1 - item.x0 < 1.2 * area.width


def _only_parts_columns(held: dict[Rect, list[Item]], grid: RuledGrid) -> bool:
    """A rule between a page's two columns often touches those of its header and footer."""
    return (
        len(grid.xs) == 3
        and len(grid.ys) < 5
        and any(
            len(items) > COLUMN_LINES and abs(cell.width / grid.area.width - 0.5) < COLUMN_BALANCE
            for cell, items in held.items()
        )
    )


def _is_chart(held: dict[Rect, list[Item]], grid: RuledGrid) -> bool:
    """Bars and grid lines make cells too, but few have text, and it is only figures."""
    is_sparse = 2 * len(held) < len({cell for row in grid.cells for cell in row})
    return is_sparse and len(held) > 3 and all(is_figure(x.text) for items in held.values() for x in lines_of(items))


def _hides_columns(held: dict[Rect, list[Item]]) -> bool:
    """Whether many values stand beside other text in their cells, as where only groups of columns are ruled."""
    beside = sum(
        is_value(piece.text)
        for items in held.values()
        if len(items) > 1
        for strip in strips_of([item for item in items if isinstance(item, Line)])
        for _, piece in pairwise(strip)
    )
    return beside > 2 and 5 * beside > sum(map(len, held.values()))
