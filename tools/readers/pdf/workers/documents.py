"""Opening a file as a PDF: a portfolio as the PDFs in it, and a photo as a scanned page.

Error messages here are written to follow the file's name.
"""

import pymupdf
from pymupdf import mupdf

from tools.core.errors import InputError
from tools.readers.pdf.signatures import MAX_BYTES, is_pdf, photo_format

MUPDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)
PHOTO_SIDE = 842  # points, as the long side of A4: a photo's own resolution says nothing of its paper
MOST_FILES_NAMED = 12


class OpenPdf:
    """`remarks` say what became of the files that are attached to it."""

    def __init__(self, content: bytes) -> None:
        self.remarks: list[str] = []
        try:
            self.document = _photo(content, ending) if (ending := photo_format(content)) else self._pdf(content)
            if not (self.document.is_pdf and self.document.page_count):
                raise InputError("is damaged or has no pages. Download or export it again.", code="file_damaged")
        except MUPDF_ERRORS:
            raise InputError(
                "is damaged and cannot be opened. Download or export it again.", code="file_damaged"
            ) from None

    def _pdf(self, content: bytes) -> pymupdf.Document:
        document = pymupdf.open(stream=content, filetype="pdf")
        if document.needs_pass:
            raise InputError(
                "is locked with a password. Save a copy without the password and use that.", code="file_locked"
            )
        if not document.is_pdf or not document.embfile_count():
            return document
        if document.xref_get_key(document.pdf_catalog(), "Collection")[0] == "null":
            self._leave_out([_name(document, index) for index in range(document.embfile_count())])
            return document
        return self._portfolio(document)

    def _portfolio(self, cover: pymupdf.Document) -> pymupdf.Document:
        """Its own page only asks for another viewer."""
        joined, read, unread, size = pymupdf.open(), [], [], 0
        for index in range(cover.embfile_count()):
            content, first = cover.embfile_get(index), joined.page_count + 1
            if (size := size + len(content)) > MAX_BYTES:
                raise InputError(f"is a portfolio of over {MAX_BYTES / 1e6:,.0f} MB. Save its files one by one.")
            if _append(joined, content):
                read.append(f"{_name(cover, index)} from page {first}")
            else:
                unread.append(_name(cover, index))
        if not read:
            raise InputError(
                f"is a portfolio with no readable PDF in it. Save its files and use those: {_list(unread)}"
            )
        self.remarks.append(
            f"A portfolio, read as one document: {_list(read)}. To keep its files apart, save them and use those."
        )
        self._leave_out(unread)
        return joined

    def _leave_out(self, names: list[str]) -> None:
        if names:
            self.remarks.append(f"Attached files were not read: {_list(names)}. Save them and add them as well.")


def _append(joined: pymupdf.Document, content: bytes) -> bool:
    """Whether `content` was a PDF that could be added."""
    try:
        if not is_pdf(content) or (part := pymupdf.open(stream=content, filetype="pdf")).needs_pass:
            return False
        joined.insert_pdf(part)
    except MUPDF_ERRORS:
        return False
    return True


def _name(document: pymupdf.Document, index: int) -> str:
    info = document.embfile_info(index)
    return printable(info["ufilename"] or info["filename"] or info["name"])


def _list(names: list[str]) -> str:
    rest = len(names) - MOST_FILES_NAMED
    return ", ".join(names[:MOST_FILES_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def printable(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def _photo(content: bytes, ending: str) -> pymupdf.Document:
    converted = pymupdf.open("pdf", pymupdf.open(stream=content, filetype=ending).convert_to_pdf())
    document = pymupdf.open()
    for page in converted.pages():
        area = page.rect * (PHOTO_SIDE / max(page.rect.width, page.rect.height))
        document.new_page(width=area.width, height=area.height).show_pdf_page(area, converted, page.number)
    return document
