"""What the user is told of pages that could not be read as plain text."""

from collections.abc import Sequence
from itertools import groupby

from tools.document.evidence import OCR_DOUBT
from tools.readers.pdf.ocr_data import FETCH_COMMAND
from tools.readers.pdf.page.ocr import Tesseract
from tools.readers.pdf.pages import Flaw, Page

MOST_RANGES_NAMED = 12
MESSAGES: dict[Flaw, str] = {
    "ocr": "Read by OCR, which can misread figures: {}. Check amounts and dates against the page.",
    "ocr_layer": "Scanned, with text from the scanner's OCR: {}. Check amounts and dates against the page.",
    "unread": f"No readable text, as a scan or with broken fonts: {{}}. Run `{FETCH_COMMAND}` to read it by OCR.",
    "garbled": "Words in a broken font were left out: {}. Export the file again, or read the page itself.",
    "vertical": "Vertical text among level text may be out of order: {}. Read the page itself.",
    "sign": "A table has drawn signs that could not be read, shown as [?]: {}. Read the page itself.",
    "damaged": "Damaged and left out: {}. Download or export the file again.",
    "struck": "Struck-out words were left out, as not in force: {}. If this is a draft, use the final text.",
}


def flaw_warnings(name: str, pages: Sequence[Page], tesseract: Tesseract | None) -> tuple[str, ...]:
    messages = dict(MESSAGES)
    if tesseract and tesseract.lacks_korean:
        messages["ocr"] += f" Korean was not read: run `{FETCH_COMMAND}` for that."
    return tuple(
        message.format(f"{_page_ranges(numbers)} of {name}")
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
    return f"page{'s' * (len(numbers) > 1)} {', '.join(named)}" + (f" and {rest} more" if rest else "")
