"""Tables, and the Markdown rows that stand for them in a section's text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import TypeVar

from tools.document.geometry import LineBox

_RULE_CELL = re.compile(r":?-{3,}:?")
_BAR = re.compile(r"(?<!\\)\|")
_ROWS = re.compile(r"^[ \t]*+\|.*(?:\n[ \t]*+\|.*)*", re.MULTILINE)

Place = TypeVar("Place")


@dataclass(frozen=True, slots=True)
class Cell:
    """A merged cell stands once, at its top left. The other places that it spans hold empty cells."""

    text: str = ""
    lines: tuple[LineBox, ...] = field(default=(), repr=False, compare=False)
    row_span: int = 1
    column_span: int = 1


@dataclass(frozen=True, slots=True)
class Table:
    """Once it is in a section, `text[start:end]` of that section is its Markdown."""

    rows: tuple[tuple[Cell, ...], ...]
    header_rows: int = 1
    start: int = 0
    end: int = 0

    def places(self) -> list[list[Cell]]:
        """The rows, with a merged cell in every place that it spans."""
        places = [list(row) for row in self.rows]
        for top, row in enumerate(self.rows):
            for left, cell in enumerate(row):
                for covered in places[top : top + cell.row_span]:
                    width = min(cell.column_span, len(covered) - left)
                    if cell.row_span * cell.column_span > 1 and width > 0:
                        covered[left : left + width] = [cell] * width
        return places


def with_spans(places: Sequence[Sequence[Place]], read: Callable[[Place], Cell]) -> tuple[tuple[Cell, ...], ...]:
    """Make rows of cells from a grid in which a merged cell is equal, and not empty, in all of its places."""
    rows = [[Cell()] * len(row) for row in places]
    covered: set[tuple[int, int]] = set()
    for top, row in enumerate(places):
        for left, place in enumerate(row):
            if not place or (top, left) in covered:
                continue
            right, bottom = left + 1, top + 1
            while right < len(row) and row[right] == place and (top, right) not in covered:
                right += 1
            while bottom < len(places) and places[bottom][left:right] == row[left:right]:
                bottom += 1
            covered.update(product(range(top, bottom), range(left, right)))
            rows[top][left] = replace(read(place), row_span=bottom - top, column_span=right - left)
    return tuple(map(tuple, rows))


def is_table_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def is_table_rule(line: str) -> bool:
    """Whether this is the line under a table's header."""
    return "---" in line and "|" in line and all(map(_RULE_CELL.fullmatch, cells_of(line)))


def cells_of(row: str) -> list[str]:
    inside = row.strip().removeprefix("|")
    cells = _BAR.split(inside)
    return [cell.strip().replace("\\|", "|") for cell in (cells if cells[-1] or len(cells) == 1 else cells[:-1])]


def tables_in(text: str) -> tuple[Table, ...]:
    """The tables that a text spells as Markdown rows."""
    tables = []
    for run in _ROWS.finditer(text):
        lines = run[0].split("\n")
        rows = tuple(tuple(map(Cell, cells_of(line))) for line in lines if not is_table_rule(line))
        header_rows = next((number for number, line in enumerate(lines) if is_table_rule(line)), 0)
        tables.append(Table(rows, header_rows, *run.span()))
    return tuple(tables)
