"""Excel workbooks, with each cell as Excel shows it. No formula is computed: its stored result is read."""

import datetime
import io
import re
import warnings
from collections.abc import Iterator
from decimal import ROUND_HALF_UP, Decimal
from itertools import product
from typing import Any

from tools.core.notices import Notice
from tools.document.blocks import Block, Content, Heading
from tools.document.model import SourceFile
from tools.readers.office.containers import open_package, read_part, reporting_damage, unpacked
from tools.readers.office.paragraphs import lines_of
from tools.readers.office.sheets import MOST_ROWS, SheetRow, table_blocks, tables_of, too_many_rows
from tools.readers.omissions import Omissions

# It warns of styles and extensions that it would lose on saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

MOST_CELLS = 5_000_000  # of one sheet, with the empty ones
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_NO_RESULT = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*+><f[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>')
_UNPRINTED = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')  # literals, colours and padding
_DIGITS = re.compile(r"(?P<whole>[#0?][#0?,]*?)(?:\.(?P<decimals>[#0?]+))?(?P<thousands>,*)(?![#0?,.])|General")


def read_xlsx(file: SourceFile) -> Content:
    import openpyxl  # slow to import

    blocks: list[Block] = []
    omissions, gaps, room = Omissions(), [], MOST_ROWS
    with reporting_damage(file.name, "an Excel workbook"), open_package(file) as package:
        book: Any = openpyxl.load_workbook(io.BytesIO(file.content), read_only=True, data_only=True, keep_links=False)
        if len(book.sheetnames) < len(read_part(package, "xl/workbook.xml").findall("sheets/sheet")):
            raise ValueError("openpyxl passed over a sheet that it could not find")
        for sheet in book.worksheets:
            title = " ".join(lines_of(sheet.title)) or "Sheet"
            if sheet.sheet_state != "visible":
                gaps.append(f'The hidden sheet "{title}" of {file.name} was left out. Unhide it to have it read.')
                continue
            # Read-only mode, which bounds memory, tells neither of these.
            markup = unpacked(package, package.getinfo(sheet._worksheet_path))
            rows = _with_merged(dict(_texts(sheet, omissions, room, file.name)), _MERGED.findall(markup), file.name)
            if formula := _NO_RESULT.search(markup):
                gaps.append(Notice.FORMULAS_UNREAD.format(name=file.name, cell=f"{title}!{formula[1].decode()}"))
            room -= len(rows)
            if own := table_blocks(tables_of(rows), level=2, name=file.name):
                blocks += [Heading(title, level=1), *own]
    return Content(file.name, tuple(blocks), nesting="sheet", warnings=(*gaps, *omissions.warnings(file.name)))


def _texts(sheet: Any, omissions: Omissions, most_rows: int, name: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, with its number."""

    def text_of(cell: Any) -> str:
        shown = omissions.shown(shown_value(cell.value, cell.number_format), "struck" if cell.font.strike else "plain")
        return " ".join(lines_of(shown))

    sheet.reset_dimensions()  # many programs state them wrongly
    rows = cells = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        texts = ["" if cell.value is None else text_of(cell) for cell in row]
        rows, cells = rows + any(texts), cells + len(texts) + 1
        if rows > most_rows or cells > MOST_CELLS:
            raise too_many_rows(name)
        if any(texts):
            yield number, texts


def _with_merged(rows: dict[int, list[str]], ranges: list[bytes], name: str) -> list[SheetRow]:
    from openpyxl.worksheet.cell_range import CellRange

    width, last = max(map(len, rows.values()), default=0), max(rows, default=0)
    spans = [CellRange(each.decode()) for each in ranges]
    places = [(range(s.min_row, min(s.max_row, last) + 1), range(s.min_col - 1, min(s.max_col, width))) for s in spans]
    if max(width * len(rows), sum(len(down) * len(across) for down, across in places)) > MOST_CELLS:
        raise too_many_rows(name)
    grid = {number: cells + [""] * (width - len(cells)) for number, cells in rows.items()}
    merged = set()
    for down, across in places:
        if across and down.start in grid and (text := grid[down.start][across.start]):
            for number, column in product(filter(grid.__contains__, down), across):
                grid[number][column] = text
                merged.add(number)
    return [SheetRow(number, cells, number in merged) for number, cells in grid.items()]


def shown_value(value: object, number_format: str) -> str:
    """A value under its format: 0.029 under `0.00%` is 2.90%. Dates are written year first, whatever their format."""
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, bool):
        return str(value).upper()
    if not isinstance(value, int | float):
        return str(value)
    number = Decimal(f"{value:.15g}")  # Excel's precision, which hides the noise of binary fractions
    pattern = number_format.split(";")[0]
    bare = _UNPRINTED.sub(lambda literal: "\0" * len(literal[0]), pattern)
    digits = _DIGITS.search(bare)
    if not digits or len(_DIGITS.findall(bare)) > 1:  # text, a fraction, an exponent or a telephone number
        return f"{number:f}"
    number = number * 100 ** bare.count("%") / 1000 ** len(digits["thousands"] or "")
    before, after = (_UNPRINTED.sub(r"\1\2\3", part) for part in (pattern[: digits.start()], pattern[digits.end() :]))
    return f"{before}{_written(number, digits['whole'], digits['decimals'] or '')}{after}".strip()


def _written(number: Decimal, whole: str | None, decimals: str) -> str:
    if whole is None:
        return f"{number:f}"
    rounded = number.scaleb(len(decimals)).to_integral_value(ROUND_HALF_UP).scaleb(-len(decimals))
    return f"{rounded:{',' * (',' in whole)}.{len(decimals)}f}".zfill(whole.count("0"))
