"""Reading a PDF into pages. Safe to call from any thread."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tools.core.errors import InputError
from tools.core.notices import Notice
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.readers.pdf.flaws import flaw_warnings
from tools.readers.pdf.ocr_data import find_tesseract
from tools.readers.pdf.page.furniture import strip_furniture
from tools.readers.pdf.page.glyphs import name_glyphs
from tools.readers.pdf.page.ocr import Tesseract
from tools.readers.pdf.page.reading_order import in_reading_order
from tools.readers.pdf.pages import Line, Page, Pdf, PdfInfo, RawPage, lines_of
from tools.readers.pdf.paragraphs.word_spaces import restore_word_spaces
from tools.readers.pdf.signatures import MAX_BYTES, is_pdf, photo_format
from tools.readers.pdf.workers.pool import Call, run_batches, run_call, worker_limit

MAX_PAGES = 5_000
PAGES_A_BATCH = 16
PAGES_A_WORKER = 100  # fewer are read before another worker has started


def check_size(byte_count: int, *, name: str) -> None:
    if byte_count > MAX_BYTES:
        raise InputError(
            f"{name} is {byte_count / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:,.0f} MB. Split or compress it.",
            code="file_large",
        )


def get_info(content: bytes, *, name: str) -> PdfInfo:
    """Reads no page. Raises `InputError` for any file that `read_pdf` would refuse."""
    check_size(len(content), name=name)
    if not content:
        raise InputError(f"{name} is empty. Download or export it again.", code="file_empty")
    if not (is_pdf(content) or photo_format(content)):
        raise InputError(f"{name} is not a PDF. Export it as a PDF and use that.", code="not_pdf")
    info: PdfInfo = run_call(content, "describe", name=name)
    if info.page_count > MAX_PAGES:
        raise InputError(
            f"{name} has {info.page_count:,} pages, over the limit of {MAX_PAGES:,}. Split it.", code="file_large"
        )
    return info


def read_pdf(content: bytes, *, name: str, progress: OnProgress = ignore_progress) -> Pdf:
    info = get_info(content, name=name)
    numbers = range(1, info.page_count + 1)
    raw_pages = _read_raw_pages(content, name, numbers, None, progress)
    scans = [number for number, raw_page in raw_pages.items() if "unread" in raw_page.flaws]
    tesseract = (
        find_tesseract(line.text for raw_page in raw_pages.values() for line in lines_of(raw_page.items))
        if scans
        else None
    )
    if tesseract:
        raw_pages |= _read_raw_pages(content, name, scans, tesseract, progress)
    pages = assemble_pages([raw_pages[number] for number in numbers])
    remarks = (f"{name}: {remark}" for remark in info.warnings)
    return Pdf(name, info, pages, (*remarks, *flaw_warnings(name, pages, tesseract)))


def read_opening(content: bytes, *, name: str, pages: int) -> Pdf:
    """Only the first pages, and without OCR."""
    info = get_info(content, name=name)
    numbers = range(1, min(pages, info.page_count) + 1)
    raw_pages = _read_raw_pages(content, name, numbers, None, ignore_progress)
    return Pdf(name, info, assemble_pages([raw_pages[number] for number in numbers]))


def _read_raw_pages(
    content: bytes, name: str, numbers: Sequence[int], tesseract: Tesseract | None, progress: OnProgress
) -> dict[int, RawPage]:
    task = (Notice.READING_BY_OCR if tesseract else Notice.READING).format(name=name)
    size, lanes = (1, len(numbers)) if tesseract else (PAGES_A_BATCH, 1 + len(numbers) // PAGES_A_WORKER)
    calls: list[Call] = [("read_raw_page", (number, tesseract)) for number in numbers]
    batches = (calls[start : start + size] for start in range(0, len(calls), size))
    raw_pages: dict[int, RawPage] = {}
    progress(Progress(task, 0, len(numbers)))
    for raw_page in run_batches(content, batches, name=name, lanes=min(lanes, worker_limit())):
        raw_pages[raw_page.number] = raw_page
        if len(raw_pages) % size == 0 or len(raw_pages) == len(numbers):
            progress(Progress(task, len(raw_pages), len(numbers)))
    return raw_pages


def assemble_pages(raw_pages: Sequence[RawPage]) -> tuple[Page, ...]:
    strip_furniture(raw_pages)
    margins = _usual_margins(raw_pages)
    pages = []
    for raw_page in raw_pages:
        lines = in_reading_order(raw_page.items, margin=margins.get(_format(raw_page), 0))
        rest = raw_page.pictures, raw_page.label, raw_page.turns, frozenset(raw_page.flaws), raw_page.running
        pages.append(Page(raw_page.number, raw_page.width, raw_page.height, lines, *rest))
    lines = [line for page in pages for line in page.lines]
    name_glyphs(lines)
    restore_word_spaces(lines)
    for page in pages:
        page.lines = [line for line in page.lines if line.text]
    return tuple(pages)


def _format(raw_page: RawPage) -> tuple[int, int]:
    return raw_page.number % 2, round(raw_page.width)


def _usual_margins(raw_pages: Sequence[RawPage]) -> dict[tuple[int, int], float]:
    """Where full lines end. A page of short lines cannot show that by itself."""
    edges: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)
    for raw_page in raw_pages:
        if ends := [item.x1 for item in raw_page.items if isinstance(item, Line)]:
            edges[_format(raw_page)][int(max(ends))] += 1
    return {key: sorted(counts.elements())[counts.total() // 3] for key, counts in edges.items()}
