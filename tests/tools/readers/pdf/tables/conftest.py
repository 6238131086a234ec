"""Tables drawn on the pages of a `Book`, and read back as rows of text."""

import pytest

from tools.document.tables import cells_of, is_table_row, is_table_rule


@pytest.fixture
def read():
    def read(book):
        """Each line of the text: a list of cells for a table's row, "---" for the rule under its header."""
        lines = "\n".join(section.text for section in book.parse().sections).split("\n")
        lines = list(filter(None, lines))
        return ["---" if is_table_rule(x) else cells_of(x) if is_table_row(x) else x for x in lines]

    return read


@pytest.fixture
def columns(book):
    def columns(rows, xs=(50, 200, 300, 400), step=16):
        """Text at fixed places, with no rules."""
        if book.sheet is None:
            book.page()
        for row in rows:
            for x, text in zip(xs, row, strict=False):
                if text:
                    book.at(x, book.y, text)
            book.y += step
        return book

    return columns


@pytest.fixture
def boxes(book):
    def boxes(*cells):
        """Cells drawn one by one, as (x0, y0, x1, y1, *lines)."""
        if book.sheet is None:
            book.page()
        for x0, y0, x1, y1, *lines in cells:
            book.sheet.draw_rect((x0, y0, x1, y1), width=0.5)
            for number, line in enumerate(lines):
                book.at(x0 + 4, y0 + 14 + 14 * number, line)
        return book

    return boxes
