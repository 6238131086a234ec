"""A table as an XLSX file in which text stays text: nothing becomes a formula, a number or a date."""

import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Color, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from tools.text.spreadsheets import looks_like_formula

XLSX_MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_CELL = 32_767  # characters; Excel's limit
CUT_SHORT = " […]"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXCELS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_STRESSED = InlineFont(b=True, u="single", color=Color("FFC00000"))
_RULE = Side("thin", color="FFBFBFBF")


class Run(NamedTuple):
    """A stretch of a cell's text. A stressed one is bold, red and underlined."""

    text: str
    is_stressed: bool = False


CellText = str | Sequence[Run]


def workbook_bytes(sheet_name: str, widths: Sequence[int], rows: Iterable[Sequence[CellText]]) -> bytes:
    """One sheet, whose first row is its header. `widths` are the columns', in characters."""
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes, sheet.print_title_rows = sheet_name, "A2", "1:1"
    for column, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    wrapped, frame = Alignment(wrap_text=True, vertical="top"), Border(_RULE, _RULE, _RULE, _RULE)
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, _value([Run(text)] if isinstance(text, str) else text))
            cell.data_type, cell.number_format, cell.alignment, cell.border = "s", "@", wrapped, frame
            cell.quotePrefix = looks_like_formula(str(cell.value))  # or editing the cell would run it
            if number == 1:
                cell.font, cell.fill = Font(bold=True), PatternFill("solid", start_color="FFEDEDED")
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _value(runs: Sequence[Run]) -> str | CellRichText:
    kept: list[Run] = []
    room = LONGEST_CELL - len(CUT_SHORT)
    for run in runs:
        text = _EXCELS_ESCAPE.sub("_x005F_", _NOT_IN_XML.sub("", run.text))
        text = text if len(text) <= room else text[:room] + CUT_SHORT
        room -= len(text)
        if kept and not text.strip():  # openpyxl writes a run of only blanks in a way that Excel refuses
            kept[-1] = kept[-1]._replace(text=kept[-1].text + text)
        elif text.strip():
            kept.append(run._replace(text=text))
        if room < 0:
            break
    if not any(run.is_stressed for run in kept):
        return "".join(run.text for run in kept)
    return CellRichText([TextBlock(_STRESSED, run.text) if run.is_stressed else run.text for run in kept])
