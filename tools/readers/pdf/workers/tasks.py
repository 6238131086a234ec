"""What a worker does with an open document. Error messages here are written to follow the file's name."""

import pymupdf

from tools.core.errors import InputError, NotFoundError
from tools.document.geometry import Box
from tools.readers.pdf.page.ocr import Tesseract
from tools.readers.pdf.pages import Bookmark, PdfInfo, RawPage
from tools.readers.pdf.workers.documents import MUPDF_ERRORS, OpenPdf, printable
from tools.readers.pdf.workers.raw_pages import raw_page_of

RENDER_DPI = 144
RENDER_MAX_PIXELS = 2400


def open_document(content: bytes) -> OpenPdf:
    return OpenPdf(content)


def describe(pdf: OpenPdf) -> PdfInfo:
    document = pdf.document
    try:
        outline = document.get_toc()
    except MUPDF_ERRORS:
        outline = []  # bookmarks are only a hint, and the pages say the same
    bookmarks = tuple(Bookmark(level, printable(title), page) for level, title, page in outline)
    title, author = (printable((document.metadata or {}).get(name) or "") for name in ("title", "author"))
    return PdfInfo(document.page_count, title, bookmarks, tuple(pdf.remarks), author)


def render(pdf: OpenPdf, number: int, clip: Box | None) -> bytes:
    document = pdf.document
    if not 1 <= number <= document.page_count:
        raise NotFoundError(f"has no page {number}. Its pages are 1 to {document.page_count}.")
    try:
        page = document[number - 1]
        area = page.rect
        if clip:
            area &= pymupdf.Rect(clip.x0, clip.y0, clip.x1, clip.y1) * pymupdf.Matrix(area.width, area.height)
        if area.is_empty:
            raise InputError(f"has nothing in that part of page {number}. Give a box inside the page.")
        zoom = min(RENDER_DPI / 72, RENDER_MAX_PIXELS / max(area.width, area.height))
        return bytes(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=area).tobytes("png"))
    except MUPDF_ERRORS:
        raise InputError(f"is damaged on page {number}. Download or export it again.") from None


def read_raw_page(pdf: OpenPdf, number: int, tesseract: Tesseract | None) -> RawPage:
    try:
        return raw_page_of(pdf.document.load_page(number - 1), number, tesseract)
    except MUPDF_ERRORS:
        return RawPage(number, 1, 1, flaws={"damaged"})
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()  # they would pile up for as long as the worker lives
