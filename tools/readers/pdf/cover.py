"""What a PDF says of itself beside its text: its opening pages, its running heads and its properties."""

import re
from collections import Counter

from tools.document.identity import CoverLine, Imprint
from tools.readers.pdf.pages import Page, Pdf
from tools.text.dates import find_dates

OPENING_PAGES = 20
HEADED_PAGES = 0.25  # of all pages; a head on fewer names only a chapter
MOST_HEADS = 6

_PAGE_NUMBER = re.compile(r"^\W*\d{1,4}(?:\s|\W*$)|\s\d{1,4}\W*$")


def imprint_of(pdf: Pdf) -> Imprint:
    heads = Counter(
        head for page in pdf.pages for head in dict.fromkeys(map(_without_page_number, page.running)) if head
    )
    least = max(2, HEADED_PAGES * len(pdf.pages))
    return Imprint(
        opening_pages=tuple(map(_lines_of, pdf.pages[:OPENING_PAGES])),
        running_heads=tuple(head for head, pages in heads.most_common(MOST_HEADS) if pages >= least),
        title=pdf.info.title,
        author=pdf.info.author,
    )


def _lines_of(page: Page) -> tuple[CoverLine, ...]:
    """OCR misreads display type, so its lines have no size, and none is taken for the title by that alone."""
    return tuple(
        CoverLine(line.text, 0 if page.by_ocr else line.size, line.y0) for line in page.lines if not line.aside
    )


def _without_page_number(head: str) -> str:
    return head if any(find_dates(head)) else _PAGE_NUMBER.sub("", head).strip()
