"""All the stages in one call, with the layout engine."""

from tools.documents import ParsedPdf
from tools.pdf.contents import find_contents_pages, read_entries
from tools.pdf.cutting import cut
from tools.pdf.outline import locate
from tools.pdf.reading import read_pdf
from tools.progress import OnProgress, ignore_progress


def parse_pdf(content: bytes, *, name: str, progress: OnProgress = ignore_progress) -> ParsedPdf:
    """Pages become the sections of a document with no structure. Raises `InputError` for a file it cannot use."""
    pdf = read_pdf(content, name=name, progress=progress)
    toc_pages = find_contents_pages(pdf)
    return cut(pdf, locate(pdf, toc_pages=toc_pages, entries=read_entries(pdf, toc_pages)))
