"""The four tools' names, results and signatures, which are the same in process and over MCP."""

from collections.abc import Sequence
from typing import Protocol

from pydantic import BaseModel, Field

from tools.core.progress import OnProgress
from tools.readers.pdf.pages import Page, Pdf, PdfInfo, SpanLine
from tools.structure.export import SectionRecord

GET_INFO, READ, PARSE_LAYOUT_SPANS, WRITE_CSV = "pdf_get_info", "pdf_read", "pdf_parse_layout_spans", "fs_write_csv"
# Each also answers to a name with a dot, the only one that 0.1.0 has. A desktop client refuses a server that lists one.
DOTTED = {tool: tool.replace("_", ".", 1) for tool in (GET_INFO, READ, PARSE_LAYOUT_SPANS, WRITE_CSV)}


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
