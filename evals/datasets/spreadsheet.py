"""Questions in a CSV, as Excel and its kin save it: any delimiter, a title above the header, Korean column names."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from evals.cases import Json, Question, case_of
from evals.datasets.dataset import Located, read_text
from tools.errors import InputError
from tools.export import BOM, FORMULA
from tools.search.names import squash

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
DELIMITERS = ",;\t|"
HEADER_WITHIN = 30  # rows
LONGEST_PAGE_RANGE = 100

_COLUMN_OF = {name: column for column, names in COLUMNS.items() for name in names}
_PAGE_WORDS = re.compile(r"pages?|pp?\.?|쪽|페이지|면", re.IGNORECASE)
_PAGES = re.compile(r"(\d{1,5})(?:\s*[-~–]\s*(\d{1,5}))?")
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")


def read_spreadsheet(path: Path) -> Iterator[Located]:
    text = read_text(path)
    delimiter, header_at, header = _find_header(text, path.name)
    columns = [_COLUMN_OF.get(squash(cell)) for cell in header]
    if twice := next((column for column in columns if column and columns.count(column) > 1), None):
        raise InputError(f"{path.name} has two columns for the {twice}. Rename or remove one.")
    for number, row in islice(_rows(text, delimiter, path.name), header_at + 1, None):
        place = f"{path.name} row {number}"
        if any(row[len(header) :]):
            raise InputError(f"{place} has more cells than the header. Put a cell that holds {delimiter!r} in quotes.")
        cells = {column: _unguarded(cell) for column, cell in zip(columns, row, strict=False) if column}
        cells = {column: cell for column, cell in cells.items() if cell.lower() not in BLANK}
        if cells.keys() - {"id"} and row != header:
            yield place, case_of(_fields(cells, place), place)


def unused_columns(path: Path) -> list[str]:
    *_, header = _find_header(read_text(path), path.name)
    return [cell for cell in header if cell and squash(cell) not in _COLUMN_OF]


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
        writer.writerow({column: f"'{cell}" if FORMULA.match(cell) else cell for column, cell in cells.items()})
    return BOM + text.getvalue()


def _find_header(text: str, name: str) -> tuple[str, int, list[str]]:
    """The row with a question column and the most known columns, under the delimiter that gives it."""
    found = [
        (sum(column is not None for column in columns), -position, delimiter, row)
        for delimiter in DELIMITERS
        for position, (_, row) in enumerate(islice(_rows(text, delimiter, name, strict=False), HEADER_WITHIN))
        if "question" in (columns := [_COLUMN_OF.get(squash(cell)) for cell in row])
    ]
    if not found:
        raise InputError(f"{name} has no column named question or 질문. Add a header row.")
    *_, position, delimiter, row = max(found, key=lambda candidate: candidate[:2])
    # With one column, a comma is part of the question.
    return delimiter if len(row) > 1 else "\t", -position, row


def _rows(text: str, delimiter: str, name: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    number = 0
    try:
        rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
        for number, row in enumerate(rows, 1):
            yield number, [cell.strip() for cell in row]
    except csv.Error:
        if strict:
            raise InputError(f'{name} row {number + 1} has a " that is not closed. Save it again as CSV.') from None


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it as a formula."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell[1:]) else cell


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
    return [name for name in re.split(r"\s*[;\n]\s*", cell) if name]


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
    word = squash(_ZERO_DECIMALS.sub("", cell))
    if word not in YES | NO:
        raise InputError(f"{place}: answerable is {cell!r}. Write yes or no, or leave it empty.")
    return word in YES
