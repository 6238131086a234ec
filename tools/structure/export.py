"""Sections as people and programs take them away: a CSV, and a text and a JSON file for each."""

import csv
import io
import re
import threading
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel, Field

from tools.core.errors import InputError
from tools.document.model import Section, SectionKind
from tools.document.tables import is_table_rule
from tools.text.spreadsheets import BOM, guarded, looks_like_formula

SECTION_COLUMNS = (
    "level_1", "level_2", "level_3", "kwan", "jo", "page_start", "page_end",
    "title", "para_count", "char_count", "has_table", "has_figure",
)  # fmt: skip
COLUMNS = ("doc_id", *SECTION_COLUMNS, "extract_path", "json_path")

SECTION_FILE = re.compile(r"section_\d+\.(txt|json)")
# How each kind of file that gakju writes begins. A text file is known by the JSON file beside it.
OWN_JSON = re.compile(rb'\{\s*"generator": "gakju"')
OWN_CSV = re.compile(rb'(\xef\xbb\xbf)?"?doc_id\W+level_1')

_writing = threading.Lock()


class SectionRecord(BaseModel):
    """`text` is the section's own, without its title and without its children's text."""

    level_1: str = ""
    level_2: str = ""
    level_3: str = ""
    kwan: str = ""
    jo: str = ""
    title: str
    path: list[str] = Field(default=[], description="The outermost heading first, its own title last.")
    kind: SectionKind = "body"
    page_start: int | None = Field(description="Null in a format that has no pages.")
    page_end: int | None
    text: str = ""
    para_count: int = 0
    char_count: int = 0
    has_table: bool = False
    has_figure: bool = False


class _SectionFile(BaseModel):
    generator: str = "gakju"
    doc_id: str
    n: int


class _SectionJson(SectionRecord, _SectionFile):
    """The last base's fields are written first, and `generator` has to lead."""


def record_of(section: Section, *, has_pages: bool = True) -> SectionRecord:
    paragraphs = [line for line in section.text.split("\n") if line.strip() and not is_table_rule(line)]
    return SectionRecord(
        level_1=section.level_1,
        level_2=section.level_2,
        level_3=section.level_3,
        kwan=section.kwan,
        jo=section.jo,
        title=section.title,
        path=list(section.path),
        kind=section.kind,
        page_start=section.page_start if has_pages else None,
        page_end=section.page_end if has_pages else None,
        text=section.text,
        para_count=len(paragraphs),
        char_count=len(section.text),
        has_table=section.has_table,
        has_figure=bool(section.pictures),
    )


def csv_text(doc_id: str, records: Sequence[SectionRecord], *, with_paths: bool = False) -> str:
    """Starts with a BOM; encode it as UTF-8. The two path columns are empty unless the files are written too."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    # A path must still resolve, so it cannot take the apostrophe that other cells get.
    folder = f"./{doc_id}" if looks_like_formula(doc_id) else doc_id
    for number, record in enumerate(records, 1):
        paths = [f"{folder}/section_{number}.{ending}" if with_paths else "" for ending in ("txt", "json")]
        cells = [doc_id, *(getattr(record, column) for column in SECTION_COLUMNS)]
        writer.writerow([*map(guarded, cells), *paths])
    return BOM + text.getvalue()


def write_sections(out: Path, doc_id: str, records: Sequence[SectionRecord]) -> Path:
    """Write `<doc_id>_parsed.csv` and `<doc_id>/section_N.*` in place of an earlier run's. Returns the CSV's path."""
    folder, csv_path = out / check_folder_name(doc_id), out / f"{doc_id}_parsed.csv"
    try:
        with _writing:
            _clear_earlier_run(folder, csv_path, len(records))
            for number, record in enumerate(records, 1):
                described = _SectionJson(doc_id=doc_id, n=number, **vars(record))
                _create(folder / f"section_{number}.json", described.model_dump_json(indent=2) + "\n")
                _create(folder / f"section_{number}.txt", f"{record.title}\n\n{record.text}".rstrip() + "\n")
            _create(csv_path, csv_text(doc_id, records, with_paths=True))
    except OSError as error:
        place = error.filename or out
        raise InputError(f"Cannot write {place}: {error.strerror}. Choose another output folder.") from error
    return csv_path


def check_folder_name(name: str) -> str:
    if name in ("", ".", "..") or re.search(r"[/\\\x00]", name):
        raise InputError(f"{name!r} cannot name an output folder. Use a plain name with no slash.")
    return name


def _clear_earlier_run(folder: Path, csv_path: Path, count: int) -> None:
    """Nothing is deleted until it is sure that no one else's file is in the way."""
    if folder.is_symlink() or folder.is_file():
        raise _in_the_way(folder)
    if (csv_path.exists() or csv_path.is_symlink()) and not _begins_with(csv_path, OWN_CSV):
        raise _in_the_way(csv_path)
    folder.mkdir(parents=True, exist_ok=True)
    found = {path for path in folder.iterdir() if SECTION_FILE.fullmatch(path.name)}
    own = {path for path in found if not path.is_symlink() and _begins_with(path.with_suffix(".json"), OWN_JSON)}
    needed = {f"section_{number}" for number in range(1, count + 1)}
    if foreign := sorted(path for path in found - own if path.stem in needed):
        raise _in_the_way(foreign[0])
    csv_path.unlink(missing_ok=True)
    for path in sorted(own, key=lambda path: path.suffix == ".json"):  # last, so an interrupted run stays recognisable
        path.unlink()


def _begins_with(path: Path, start: re.Pattern[bytes]) -> bool:
    """An empty file counts: it is what a full disk leaves."""
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(64)
    return not head or bool(start.match(head))


def _create(path: Path, text: str) -> None:
    with path.open("xb") as file:  # never follows a link
        file.write(text.encode())


def _in_the_way(path: Path) -> InputError:
    return InputError(f"{path} is in the way, and gakju did not write it. Move it, or choose another output folder.")
