"""Ruled lines that touch one another, as grids of cells."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

from tools.readers.pdf.pages import Item, Line, Rect, bounds

# In points.
TOUCH = 2.5
NARROWEST_CELL = 4.0

WALL_COVER = 0.7  # of a cell's side; less is an underline
FEWEST_PARTED = 4  # segments; fewer may be one label with wide spaces
MAX_RULES = 1500  # more than a table has: a map or a chart


@dataclass(frozen=True, slots=True)
class RuledGrid:
    """`cells[row][column]` is the area of a cell, and the same in every place that a merged cell covers."""

    area: Rect
    xs: list[float]
    ys: list[float]
    cells: list[list[Rect]]
    brackets: list[tuple[Rect, Rect]]  # a cell, and the strip of it that runs down the left of the rows under it

    def cell_at(self, x: float, y: float) -> Rect:
        return self.cells[bisect(self.ys, y, 1, len(self.ys) - 1) - 1][self._column_at(x)]

    def parted_by(self, items: Sequence[Item]) -> "RuledGrid":
        """Part the cells that only look merged: the header's upright rules stop, but the text keeps to its columns."""
        held = defaultdict(list)
        for item in items if len(self.xs) > 2 else ():
            held[self.cell_at((item.x0 + item.x1) / 2, item.middle)].append(item)
        parted = {cell for cell, inside in held.items() if len(inside) > 1 and self._keep_to_columns(inside)}
        if sum(len(held[cell]) for cell in parted) < FEWEST_PARTED:
            return self
        sides = list(pairwise(self.xs))
        cells = [
            [cell._replace(x0=x0, x1=x1) if cell in parted else cell for cell, (x0, x1) in zip(row, sides, strict=True)]
            for row in self.cells
        ]
        return replace(self, cells=cells)

    def _column_at(self, x: float) -> int:
        return bisect(self.xs, x, 1, len(self.xs) - 1) - 1

    def _keep_to_columns(self, items: list[Item]) -> bool:
        reaches = {(self._column_at(item.x0 + 1), self._column_at(item.x1 - 1)) for item in items}
        is_spaced_word = all(isinstance(item, Line) and len(item.text) == 1 and item.text.isalpha() for item in items)
        is_level = len({round(item.middle / TOUCH) for item in items}) < len(items)
        return len(reaches) > 1 and all(first == last for first, last in reaches) and is_level and not is_spaced_word


class _Groups:
    """Disjoint sets of the numbers below `size`."""

    def __init__(self, size: int) -> None:
        self.parent = list(range(size))

    def root(self, member: int) -> int:
        while self.parent[member] != member:
            self.parent[member] = self.parent[self.parent[member]]
            member = self.parent[member]
        return member

    def join(self, one: int, other: int) -> None:
        self.parent[self.root(one)] = self.root(other)

    def all(self) -> Iterable[list[int]]:
        members = defaultdict(list)
        for member in range(len(self.parent)):
            members[self.root(member)].append(member)
        return members.values()


def find_grids(level: Sequence[Rect], upright: Sequence[Rect]) -> list[RuledGrid]:
    """Smallest first, so that a table comes before the frame around it."""
    if not upright or len(level) + len(upright) > MAX_RULES:
        return []
    rules = [*level, *upright]
    groups = _Groups(len(rules))
    heights = [rule.y0 for rule in level]
    for index, post in enumerate(upright, len(level)):
        for other in range(bisect_left(heights, post.y0 - TOUCH), bisect(heights, post.y1 + TOUCH)):
            if level[other].x0 - TOUCH <= post.x0 <= level[other].x1 + TOUCH:
                groups.join(index, other)
    grids = [_grid([rules[index] for index in group]) for group in groups.all() if len(group) > 1]
    return sorted(filter(None, grids), key=lambda grid: grid.area.width * grid.area.height)


def _grid(rules: list[Rect]) -> RuledGrid | None:
    """The outer sides need no rule: many tables are open at the left and right, or where a page cuts them."""
    area = bounds(rules)
    level = [(rule.y0, rule.x0, rule.x1) for rule in rules if rule.width]
    upright = [(rule.x0, rule.y0, rule.y1) for rule in rules if rule.height]
    xs = _distinct([area.x0, area.x1, *(rule[0] for rule in upright)])
    ys = _distinct([area.y0, area.y1, *(rule[0] for rule in level)])
    columns, rows = len(xs) - 1, len(ys) - 1
    if not columns or not rows:
        return None
    floors, walls = _ruled_sides(level, ys, xs), _ruled_sides(upright, xs, ys)
    groups = _Groups(rows * columns)
    for place in range(rows * columns):
        row, column = divmod(place, columns)
        if column and (column, row) not in walls:
            groups.join(place, place - 1)
        if row and (row, column) not in floors:
            groups.join(place, place - columns)
    owners = [[groups.root(row * columns + column) for column in range(columns)] for row in range(rows)]
    cells = _rectangles(owners, xs, ys)
    brackets = [
        (cells[row - 1][column], cells[row][column])
        for row in range(1, rows)
        for column in range(columns)
        if owners[row][column] == owners[row - 1][column]
        and cells[row][column].x0 == cells[row - 1][column].x0
        and cells[row][column].x1 < cells[row - 1][column].x1
    ]
    return RuledGrid(area, xs, ys, cells, brackets)


def _rectangles(owners: list[list[int]], xs: list[float], ys: list[float]) -> list[list[Rect]]:
    """Each place's cell. A cell that bends round a table inside it is cut into the parts above, beside and below."""
    runs = []
    for row in owners:
        stops = list(accumulate(len(list(run)) for _, run in groupby(row)))
        runs.append([(row[start], start, stop) for start, stop in pairwise([0, *stops])])
    tops: list[dict[tuple[int, int, int], float]] = []
    for found, y in zip(runs, ys, strict=False):
        tops.append({run: tops[-1].get(run, y) if tops else y for run in found})
    bottoms = {(run, top): y for found, y in zip(tops, ys[1:], strict=True) for run, top in found.items()}
    return [
        [Rect(xs[run[1]], top, xs[run[2]], bottoms[run, top]) for run, top in found.items() for _ in range(*run[1:])]
        for found in tops
    ]


def _distinct(positions: list[float]) -> list[float]:
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > NARROWEST_CELL:
            kept.append(position)
    return kept


def _ruled_sides(
    rules: list[tuple[float, float, float]], tracks: list[float], stops: list[float]
) -> set[tuple[int, int]]:
    """(track, step) for each stretch between two stops that a rule covers."""
    return {
        (bisect(tracks, position) - 1, step)
        for position, start, end in rules
        for step in range(max(0, bisect(stops, start) - 1), min(len(stops) - 1, bisect(stops, end)))
        if min(end, stops[step + 1]) - max(start, stops[step]) >= WALL_COVER * (stops[step + 1] - stops[step])
    }
