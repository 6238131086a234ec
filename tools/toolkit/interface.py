"""The four tools' names, results and signatures, which are the same in process and over MCP."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import BaseModel, Field

from tools.core.progress import OnProgress
from tools.readers.pdf.pages import Page, Pdf, PdfInfo, SpanLine
from tools.structure.export import SectionRecord

GET_INFO, READ, PARSE_LAYOUT_SPANS, WRITE_CSV = "pdf.get_info", "pdf.read", "pdf.parse_layout_spans", "fs.write_csv"


class DocumentInfo(BaseModel):
    doc_id: str
    source: str
    fingerprint: str = Field(description="Changes when the file does.")
    pdf: PdfInfo | None = Field(description="Null for a format that has no pages.")


class PageText(BaseModel):
    page: int
    page_label: str | None
    text: str
    layout: Page | None = None


class Pages(BaseModel):
    pages: list[PageText]
    warnings: list[str]


class Spans(BaseModel):
    spans: list[SpanLine]


class Written(BaseModel):
    csv_path: str


class Toolkit(Protocol):
    """The tools, for one PDF."""

    def get_info(self) -> DocumentInfo: ...

    def read(self, progress: OnProgress = ...) -> Pdf: ...

    def parse_layout_spans(self, pages: Sequence[int]) -> list[SpanLine]: ...

    def write_csv(self, doc_id: str, sections: Sequence[SectionRecord]) -> str | None:
        """Write the CSV and the section files. Returns the CSV's path, or None if there is no output folder."""
