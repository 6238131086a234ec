"""The tools in this process."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from tools.core.cache import BoundedCache
from tools.core.errors import InputError
from tools.core.progress import OnProgress, ignore_progress
from tools.document.model import SourceFile
from tools.readers.pdf.pages import Page, Pdf, SpanLine, span_lines
from tools.readers.pdf.reader import get_info, read_pdf
from tools.readers.registry import has_no_pages
from tools.structure.export import SectionRecord, write_sections
from tools.toolkit.interface import DocumentInfo

CACHED_PAGES = 4_000

read_pdfs = BoundedCache[Pdf](CACHED_PAGES, lambda pdf: len(pdf.pages))  # by fingerprint


def fingerprint_of(file: SourceFile) -> str:
    digest = hashlib.sha256(file.content)
    digest.update(file.name.encode())
    return digest.hexdigest()


def pick_pages(pdf: Pdf, numbers: Sequence[int]) -> list[Page]:
    for number in numbers:
        if not 1 <= number <= len(pdf.pages):
            raise InputError(f"{pdf.name} has no page {number}. Ask for pages from 1 to {len(pdf.pages)}.")
    return [pdf.pages[number - 1] for number in numbers]


@dataclass(frozen=True)
class LocalToolkit:
    """The tools for the PDF that `load` returns.

    With a `fingerprint` from `get_info`, the file is loaded only when needed, and refused if it has changed.
    """

    load: Callable[[], SourceFile]
    fingerprint: str | None = None
    out: Path | None = None

    def file(self) -> SourceFile:
        file = self.load()
        if self.fingerprint and fingerprint_of(file) != self.fingerprint:
            raise InputError(f"{file.name} changed while it was being parsed. Start the job again.")
        return file

    def get_info(self) -> DocumentInfo:
        file = self.file()
        info = None if has_no_pages(file.name) else get_info(file.content, name=file.name)
        return DocumentInfo(
            doc_id=PurePath(file.name).stem, source=file.name, fingerprint=fingerprint_of(file), pdf=info
        )

    def read(self, progress: OnProgress = ignore_progress) -> Pdf:
        def read_anew() -> Pdf:
            file = self.file()
            return read_pdf(file.content, name=file.name, progress=progress)

        return read_pdfs.get_or_make(self.fingerprint or fingerprint_of(self.file()), read_anew)

    def parse_layout_spans(self, pages: Sequence[int]) -> list[SpanLine]:
        return [span for page in pick_pages(self.read(), pages) for span in span_lines(page)]

    def write_csv(self, doc_id: str, sections: Sequence[SectionRecord]) -> str | None:
        return str(write_sections(self.out, doc_id, sections)) if self.out else None
