"""CSV and TSV files, with any of the usual separators."""

from itertools import islice

from tools.document.blocks import Content
from tools.document.model import SourceFile
from tools.readers.office.paragraphs import lines_of
from tools.readers.office.sheets import MOST_ROWS, SheetRow, table_blocks, tables_of, too_many_rows
from tools.text.plain_text import decode_text
from tools.text.spreadsheets import csv_rows, too_many_cells, usual_delimiter


def read_csv(file: SourceFile) -> Content:
    text = decode_text(file.content, file.name)
    delimiter = usual_delimiter(text)
    read = islice(csv_rows(text.removeprefix(f"sep={delimiter}\n"), delimiter, file.name), MOST_ROWS + 1)
    rows = [SheetRow(number, [" ".join(lines_of(cell)) for cell in cells]) for number, cells in read]
    if len(rows) > MOST_ROWS:
        raise too_many_rows(file.name)
    tables = tables_of(rows)
    for table in tables:
        if spilled := next((row for row in table.rows if any(row.cells[len(table.header) :])), None):
            raise too_many_cells(f"{file.name} row {spilled.number}", delimiter)
    return Content(file.name, tuple(table_blocks(tables, level=1, name=file.name)), nesting="sheet")
