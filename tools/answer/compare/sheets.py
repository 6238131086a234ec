"""A grid as XLSX or CSV, to pass on to a customer. Text stays text in both."""

import csv
import io
from collections.abc import Iterator

from tools.answer.compare.grid import Column, Grid, GridCell
from tools.answer.compare.phrases import comparison_phrases
from tools.answer.render.markdown import plain_lines
from tools.answer.render.phrases import phrases_for
from tools.text.spreadsheets import BOM, guarded
from tools.text.workbooks import Run, workbook_bytes

CSV_MEDIA_TYPE = "text/csv"
POINT_WIDTH, CELL_WIDTH = 28, 60  # characters


def xlsx_of(grid: Grid) -> bytes:
    widths = [POINT_WIDTH, *[CELL_WIDTH] * len(grid.documents), POINT_WIDTH]
    return workbook_bytes(comparison_phrases(_sample(grid)).sheet, widths, _rows(grid))


def csv_of(grid: Grid) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([guarded("".join(run.text for run in cell)) for cell in row] for row in _rows(grid))
    return (BOM + text.getvalue()).encode()


def heading_of(column: Column) -> str:
    """With the date, or else the file's name, since two editions have one label."""
    return f"{column.label} ({column.effective_date or column.source})"


def runs_of(cell: GridCell, point: str) -> list[Run]:
    """A cell as text in the language of its point: any doubt, what it says, and where that stands."""
    words, phrases = comparison_phrases(point), phrases_for(point)
    if cell.status == "not_found":
        return [Run(words.not_found)]
    pages = ", ".join(dict.fromkeys(f"p.{cite.page}" for cite in cell.citations if cite.page))
    lines = [
        *plain_lines(cell.text),
        phrases.omitted.format(count=cell.omitted) if cell.omitted else "",
        *(f"{phrases.roles['exclusion']}: {' '.join(plain_lines(each))}" for each in cell.exclusions),
        f"[{', '.join(filter(None, [cell.place, pages])) or cell.source}]",
    ]
    mark = [Run(f"[{words.unsure}] ", is_stressed=True)] if cell.status == "unsure" else []
    return [*mark, Run("\n".join(filter(None, lines)))]


def _rows(grid: Grid) -> Iterator[list[list[Run]]]:
    words = comparison_phrases(_sample(grid))
    yield [[Run(text)] for text in (words.point, *map(heading_of, grid.documents), words.verdict)]
    for row in grid.rows:
        yield [[Run(row.point)], *(runs_of(cell, row.point) for cell in row.cells), [Run(row.verdict or "")]]
    if any(cell.status == "unsure" for row in grid.rows for cell in row.cells):
        yield [[Run(words.unsure, is_stressed=True)], [Run(words.unsure_means)]]
    if any(cell.status == "not_found" for row in grid.rows for cell in row.cells):
        yield [[Run(words.not_found)], [Run(words.not_found_means)]]


def _sample(grid: Grid) -> str:
    """Text by which to choose the sheet's language."""
    return " ".join(row.point for row in grid.rows)
