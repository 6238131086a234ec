"""What the user is told of pages that could not be read as plain text."""

from collections.abc import Sequence
from itertools import groupby

from tools.core.notices import Notice
from tools.document.evidence import OCR_DOUBT
from tools.readers.pdf.ocr_data import FETCH_COMMAND
from tools.readers.pdf.page.ocr import Tesseract
from tools.readers.pdf.pages import Flaw, Page

MOST_RANGES_NAMED = 12
MESSAGES: dict[Flaw, Notice] = {
    "ocr": Notice.PAGES_BY_OCR,
    "ocr_layer": Notice.PAGES_SCANNED,
    "unread": Notice.PAGES_UNREAD,
    "garbled": Notice.PAGES_GARBLED,
    "vertical": Notice.PAGES_VERTICAL,
    "sign": Notice.PAGES_WITH_SIGNS,
    "damaged": Notice.PAGES_DAMAGED,
    "struck": Notice.PAGES_STRUCK,
}


def flaw_warnings(name: str, pages: Sequence[Page], tesseract: Tesseract | None) -> tuple[str, ...]:
    messages = dict(MESSAGES)
    if tesseract and tesseract.lacks_korean:
        messages["ocr"] = Notice.PAGES_WITHOUT_KOREAN
    return tuple(
        message.format(
            unit="page" + "s" * (len(numbers) > 1), pages=_page_ranges(numbers), name=name, command=FETCH_COMMAND
        )
        for flaw, message in messages.items()
        if (numbers := [page.number for page in pages if flaw in page.flaws])
    )


def doubtful_pages(pages: Sequence[Page]) -> dict[int, str]:
    """Why each page that may have been misread may have been. Struck-out words are left out rightly."""
    causes = {page.number: sorted(page.flaws - {"struck"}) for page in pages}
    return {number: OCR_DOUBT if flaws[0] == "ocr_layer" else flaws[0] for number, flaws in causes.items() if flaws}


def _page_ranges(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    named = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:MOST_RANGES_NAMED]]
    rest = sum(map(len, runs[MOST_RANGES_NAMED:]))
    return ", ".join(named) + (f" and {rest} more" if rest else "")
