"""CSV as Excel and its kin save and open it: any delimiter, a title above the header, cells that would be formulas."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from tools.core.errors import InputError

BOM = "\ufeff"  # without it, Excel reads UTF-8 as the local code page
DELIMITERS = ",;\t|"
HEADER_WITHIN = 30  # rows

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


@dataclass(frozen=True, slots=True)
class Sheet:
    """A header and the rows under it, each keyed by its place as an error would name it: "facts.csv row 3"."""

    header: list[str]
    rows: dict[str, list[str]]


def read_sheet(text: str, name: str, header_fit: Callable[[list[str]], int]) -> Sheet | None:
    """Read CSV whose delimiter and header row are unknown. Returns None if no row has a `header_fit` above 0.

    The delimiter is the one under which some row fits best. `csv.Sniffer` fails on a title above the header, on rows
    of uneven length and on a single column.
    """
    candidates = [
        (header_fit(row), -number, delimiter, row)
        for delimiter in DELIMITERS
        for number, row in islice(csv_rows(text, delimiter, name, strict=False), HEADER_WITHIN)
    ]
    fit, above, delimiter, header = max(candidates, key=lambda candidate: candidate[:2], default=(0, 0, "", []))
    if not fit:
        return None
    delimiter = delimiter if len(header) > 1 else "\t"  # with one column, a comma is part of the cell
    below = {f"{name} row {number}": row for number, row in islice(csv_rows(text, delimiter, name), -above, None)}
    rows = {place: row for place, row in below.items() if row != header}
    # Some programs end every row with a delimiter. In only some rows, it is a cell that an unquoted comma pushed out.
    widths = [len(row) for row in rows.values() if any(row)]
    usual = max(len(header), min(widths)) if len(widths) > 1 else len(header)
    for place, row in rows.items():
        if any(row[len(header) :]) or (any(row) and len(row) > usual):
            raise too_many_cells(place, delimiter)
    return Sheet(header, {place: [_unguarded(cell) for cell in row] for place, row in rows.items()})


def usual_delimiter(text: str) -> str:
    """The delimiter that gives the most rows one width, for a file whose columns are not known by name."""

    def fit(delimiter: str) -> tuple[int, int]:
        rows = islice(csv_rows(text, delimiter, "", strict=False), HEADER_WITHIN)
        widths = Counter(len(row) for _, row in rows if len(row) > 1)
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(DELIMITERS, key=fit)


def too_many_cells(place: str, delimiter: str) -> InputError:
    return InputError(f"{place} has more cells than the header. Put a cell that holds {delimiter!r} in quotes.")


def looks_like_formula(cell: str) -> bool:
    return bool(_FORMULA.match(cell))


def guarded(cell: object) -> object:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and looks_like_formula(cell) else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and looks_like_formula(cell[1:]) else cell


def csv_rows(text: str, delimiter: str, name: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
        for number, row in enumerate(rows, 1):
            yield number, [cell.strip() for cell in row]
    except csv.Error:
        if strict:
            problem = f'{name} row {number + 1} has a " that is not closed, or words after the closing one.'
            raise InputError(f'{problem} Put the whole cell in quotes, and write "" for each " in it.') from None
