"""All the stages in one call, with the layout engine."""

from tools.core.progress import OnProgress, ignore_progress
from tools.document.model import ParsedPdf
from tools.readers.pdf.blocks import cut
from tools.readers.pdf.contents.layout_engine import find_contents_pages, read_entries
from tools.readers.pdf.headings.outline import locate
from tools.readers.pdf.reader import read_pdf


def parse_pdf(content: bytes, *, name: str, progress: OnProgress = ignore_progress) -> ParsedPdf:
    """Pages become the sections of a document with no structure. Raises `InputError` for a file it cannot use."""
    pdf = read_pdf(content, name=name, progress=progress)
    toc_pages = find_contents_pages(pdf)
    return cut(pdf, locate(pdf, toc_pages=toc_pages, entries=read_entries(pdf, toc_pages)))
