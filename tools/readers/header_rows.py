"""How many rows a table's header takes, in a PDF or in an office file."""

from collections.abc import Sequence
from typing import Protocol

from tools.readers.cell_values import is_value, shape_of

MOST_TIERS = 4
LONGEST_REACH = 3  # rows; a taller cell labels a group of rows
LONGEST_LABEL = 80  # characters


class HasText(Protocol):
    @property
    def text(self) -> str: ...


Places = Sequence[HasText]  # a row, in which a merged cell is the same object in every place that it covers


def count_header_rows(rows: Sequence[Places], *, merges_are_stated: bool = False) -> int:
    """One, and one more for each row that divides a label over several columns into labels of their own.

    Markup states its merges, so there a header also reaches as far down as its first row's cells do. On a page, a
    missing rule looks the same.
    """
    most = min(MOST_TIERS, len(rows) - 1)
    count = _reach_of_first_row(rows) if merges_are_stated else 1
    if count > min(most, LONGEST_REACH):
        count = 1
    while count < most and _is_lower_tier(rows[count - 1], rows[count], rows[count + 1 :]):
        count += 1
    return count


def _reach_of_first_row(rows: Sequence[Places]) -> int:
    return 1 + sum(any(cell is top and top.text for cell, top in zip(row, rows[0], strict=True)) for row in rows[1:])


def _is_lower_tier(above: Places, row: Places, below: Sequence[Places]) -> bool:
    # "구분" over two columns of row labels divides nothing, and nor does a form's row of blanks.
    divided = [
        n
        for n in range(1, len(row))
        if above[n] is above[n - 1] and above[n] is not above[0] and row[n] is not row[n - 1]
        if above[n].text and row[n].text and row[n - 1].text
    ]
    if not divided or any(len(cell.text) > LONGEST_LABEL for cell in (*above, *row)):
        return False
    if row[0] is above[0] or not row[0].text:
        return True
    return not above[0].text or not is_data([c.text for c in row], [[c.text for c in other] for other in below])


def is_data(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a row has a value of the same shape as one further down its column."""
    return any(
        is_value(text) and any(other[n] and shape_of(other[n]) == shape_of(text) for other in below)
        for n, text in enumerate(row)
        if n
    )
