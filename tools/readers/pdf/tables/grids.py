"""Ruled lines that touch one another, as grids of cells."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tools.readers.pdf.pages import Rect, bounds

# In points.
TOUCH = 2.5
NARROWEST_CELL = 4.0

WALL_COVER = 0.7  # of a cell's side; less is an underline
MAX_RULES = 1500  # more than a table has: a map or a chart


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int
    last_row: int
    area: Rect


@dataclass(frozen=True, slots=True)
class Grid:
    """`cells[row][column]` is the same cell in every place that a merged cell covers."""

    area: Rect
    xs: list[float]
    ys: list[float]
    cells: list[list[Cell]]

    def cell_at(self, x: float, y: float) -> Cell:
        return self.cells[bisect(self.ys, y, 1, len(self.ys) - 1) - 1][bisect(self.xs, x, 1, len(self.xs) - 1) - 1]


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


def find_grids(level: Sequence[Rect], upright: Sequence[Rect]) -> list[Grid]:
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


def _grid(rules: list[Rect]) -> Grid | None:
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
    owner = {}
    for group in groups.all():
        (row, column), last_row = divmod(group[0], columns), group[-1] // columns
        spanned = [place % columns for place in group]
        cell = Cell(row, column, last_row, Rect(xs[min(spanned)], ys[row], xs[max(spanned) + 1], ys[last_row + 1]))
        owner.update(dict.fromkeys(group, cell))
    return Grid(area, xs, ys, [[owner[row * columns + column] for column in range(columns)] for row in range(rows)])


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
