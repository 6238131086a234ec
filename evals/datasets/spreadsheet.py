"""Questions in a CSV, under English or Korean column names."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from evals.cases import Json, Question, case_of
from evals.datasets.dataset import Located
from tools.core.errors import InputError
from tools.text.names import letters
from tools.text.plain_text import read_text
from tools.text.spreadsheets import BOM, Sheet, guarded, read_sheet

COLUMNS = {
    "id": ("id", "no", "번호"),
    "question": ("question", "questions", "query", "질문", "질의", "문의"),
    "answer": (
        "answer",
        "answers",
        "expectedanswer",
        "referenceanswer",
        "groundtruth",
        "정답",
        "답",
        "답변",
        "모범답안",
    ),
    "answerable": ("answerable", "답변가능", "답변가능여부"),
    "source": ("source", "sources", "pdf", "file", "document", "문서", "파일", "파일명"),
    "within": ("within", "특약"),
    "page": ("page", "pages", "쪽", "페이지"),
    "quote": ("quote", "evidence", "근거", "인용"),
    "kind": ("kind", "type", "category", "유형", "분류"),
    "comment": ("comment", "note", "notes", "비고", "메모"),
    "rejected_answer": ("rejectedanswer",),
}
YES = {"yes", "y", "true", "t", "1", "o", "예", "네", "가능", "참"}
NO = {"no", "n", "false", "f", "0", "x", "아니오", "아니요", "불가", "거짓"}
BLANK = {"", "-", "—", "n/a", "#n/a", "null", "nan"}
LONGEST_PAGE_RANGE = 100

_COLUMN_OF = {name: column for column, names in COLUMNS.items() for name in names}
_PAGE_WORDS = re.compile(r"pages?|pp?\.?|쪽|페이지|면", re.IGNORECASE)
_PAGES = re.compile(r"(\d{1,5})(?:\s*[-~–]\s*(\d{1,5}))?")
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")


def read_spreadsheet(path: Path) -> Iterator[Located]:
    sheet = _sheet(path)
    columns = _columns_of(sheet.header)
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise InputError(f"{path.name} has two columns for the {twice}. Rename or remove one.")
    for place, row in sheet.rows.items():
        cells = {name: cell for name, cell in zip(columns, row, strict=False) if name and cell.lower() not in BLANK}
        if cells.keys() - {"id"}:
            yield place, case_of(_fields(cells, place), place)


def unused_columns(path: Path) -> list[str]:
    return [cell for cell in _sheet(path).header if cell and letters(cell) not in _COLUMN_OF]


def spreadsheet_text(questions: Iterable[Question]) -> str:
    """For someone to fill in the answers. It starts with a BOM; encode it as UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writeheader()
    for question in questions:
        cells = question.model_dump(include={"id", "kind", "comment", "rejected_answer"})
        cells |= {
            "question": question.query,
            "source": "; ".join(question.sources),
            "within": "; ".join(question.within),
        }
        writer.writerow({column: guarded(cell) for column, cell in cells.items()})
    return BOM + text.getvalue()


def _sheet(path: Path) -> Sheet:
    if sheet := read_sheet(read_text(path), path.name, _header_fit):
        return sheet
    raise InputError(f"{path.name} has no column named question or 질문. Add a header row.")


def _header_fit(row: list[str]) -> int:
    known = [column for column in _columns_of(row) if column]
    return len(known) if "question" in known else 0


def _columns_of(header: list[str]) -> list[str | None]:
    return [_COLUMN_OF.get(letters(cell)) for cell in header]


def _fields(cells: dict[str, str], place: str) -> Json:
    if "question" not in cells:
        raise InputError(f"{place} has no question. Fill it in, or remove the row.")
    pages: Sequence[int | None] = _pages(cells["page"], place) if "page" in cells else [None]
    quote = cells.get("quote", "")
    places = [{"page": page, "quote": quote} for page in pages if page or quote]
    return cells | {
        "id": _ZERO_DECIMALS.sub("", cells.get("id", "")),
        "source": _names(cells.get("source", "")),
        "within": _names(cells.get("within", "")),
        "answerable": _yes_or_no(cells["answerable"], place) if "answerable" in cells else None,
        "evidence": [{"any_of": places}] if places else [],
    }


def _names(cell: str) -> list[str]:
    """A comma may be part of a name."""
    return [name.strip() for name in re.split(r"[;\n]", cell) if name.strip()]


def _pages(cell: str, place: str) -> list[int]:
    plain = _ZERO_DECIMALS.sub("", _PAGE_WORDS.sub("", unicodedata.normalize("NFKC", cell)).strip())
    pages: list[int] = []
    for part in re.split(r"[,;\n]", plain):
        match = _PAGES.fullmatch(part.strip())
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span or 0 in span or len(span) > LONGEST_PAGE_RANGE:
            raise InputError(
                f"{place}: {cell!r} is not a page. Write 8, 8~9 or 8, 12, counting from 1; Excel makes 8-9 a date."
            )
        pages += span
    return pages


def _yes_or_no(cell: str, place: str) -> bool:
    word = letters(_ZERO_DECIMALS.sub("", cell))
    if word not in YES | NO:
        raise InputError(f"{place}: answerable is {cell!r}. Write yes or no, or leave it empty.")
    return word in YES
