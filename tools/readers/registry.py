"""Which reader a file's ending calls for, and what to do with a file that has none."""

from collections.abc import Callable
from pathlib import PurePosixPath

from tools.core.errors import InputError, NotADocumentError
from tools.document.blocks import Content
from tools.document.model import SourceFile
from tools.readers.office.csv_files import read_csv
from tools.readers.office.docx import read_docx
from tools.readers.office.html import read_html
from tools.readers.office.hwp import read_hwp
from tools.readers.office.hwpx import read_hwpx
from tools.readers.office.xlsx import read_xlsx
from tools.readers.prose import MARKDOWN_ENDINGS, read_markdown, read_plain_text
from tools.readers.records.json_files import load_json
from tools.readers.records.pickles import load_pickle
from tools.readers.records.records import read_records

PHOTO_ENDINGS = (".png", ".jpg", ".jpeg", ".tif", ".tiff")
PAGED_ENDINGS = (".pdf", *PHOTO_ENDINGS)  # the PDF reader takes a photo as a scan
PROSE_READERS: dict[str, Callable[[SourceFile], Content]] = {
    **dict.fromkeys(MARKDOWN_ENDINGS, read_markdown),
    ".txt": read_plain_text,
    ".text": read_plain_text,
    ".hwp": read_hwp,
    ".hwpx": read_hwpx,
    ".docx": read_docx,
    ".html": read_html,
    ".htm": read_html,
    ".xlsx": read_xlsx,
    ".xlsm": read_xlsx,
    ".csv": read_csv,
    ".tsv": read_csv,
}
RECORD_LOADERS: dict[str, Callable[[SourceFile], dict[str, object]]] = {
    ".json": load_json,
    ".jsonl": load_json,
    ".ndjson": load_json,
    ".pkl": load_pickle,
    ".pickle": load_pickle,
}
ARCHIVE_ENDING = ".zip"
ENDINGS = (*PAGED_ENDINGS, *PROSE_READERS, *RECORD_LOADERS, ARCHIVE_ENDING)
OTHER_FORMATS = {
    ".doc .odt .rtf .pages .hml": "a word processor's document. Save it as DOCX, HWPX or PDF",
    ".ppt .pptx .odp": "a slide deck. Save it as PDF",
    ".xls .xlsb .ods .cell": "a spreadsheet. Save it as XLSX or CSV",
    ".mht .mhtml .epub": "a web archive or e-book. Save it as HTML, or print it to PDF",
    ".gif .bmp .webp .heic": "an image. Save it as PNG or JPEG",
    ".7z .rar .egg .alz .tar .gz .tgz .bz2 .xz": "an archive. Unpack it and ingest the folder",
    ".parquet .arrow": "a data table. Export it as JSON Lines",
}


def ending_of(name: str) -> str:
    """The ending in lower case. Raises NotADocumentError, with what to do, if it has no reader."""
    ending = PurePosixPath(name).suffix.lower()
    if ending in ENDINGS:
        return ending
    for endings, advice in OTHER_FORMATS.items():
        if ending in endings.split():
            raise NotADocumentError(f"{name} is {advice}.", code="file_format")
    raise NotADocumentError(
        f"{name} has no ending that gakju reads. Save or rename it as .pdf, .md, .txt, .hwp, .docx or .jsonl.",
        code="file_format",
    )


def has_no_pages(name: str) -> bool:
    """Whether the ending is that of a format with sections and no pages."""
    return PurePosixPath(name).suffix.lower() in PROSE_READERS


def read_content(file: SourceFile, *, first_page: int | None = None) -> Content:
    """Any format but PDF and photos, which go through toc_parser."""
    ending = ending_of(file.name)
    if ending == ARCHIVE_ENDING:
        raise InputError(f"{file.name} is an archive. Unpack it, and name one of its files.")
    if ending in RECORD_LOADERS:
        return read_records(RECORD_LOADERS[ending](file), name=file.name, first_page=first_page)
    if not file.content:
        raise NotADocumentError(f"{file.name} is empty, and so holds no text. Download or save it again.")
    return PROSE_READERS[ending](file)
