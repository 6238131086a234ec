"""What a worker does with an open document. Error messages here are written to follow the file's name."""

from collections import Counter
from typing import Any

import pymupdf
from pymupdf import mupdf

from tools.core.errors import InputError, NotFoundError
from tools.document.geometry import Box
from tools.readers.pdf.page.drawings import Drawings, sort_drawings
from tools.readers.pdf.page.glyphs import SHARED_PRIVATE_CODE, private_code
from tools.readers.pdf.page.ocr import Glyph, Tesseract, is_noise, recognised_words
from tools.readers.pdf.page.words import RawLine, Word, read_segments, read_words
from tools.readers.pdf.pages import Bookmark, PdfInfo, Rect, Sheet, lines_of
from tools.readers.pdf.tables.cells import gather_groups

TEXT_FLAGS = (
    pymupdf.TEXT_CLIP
    | pymupdf.TEXT_INHIBIT_SPACES
    | pymupdf.TEXT_PRESERVE_IMAGES
    | pymupdf.TEXT_PRESERVE_LIGATURES
    | pymupdf.TEXT_COLLECT_VECTORS
    | pymupdf.TEXT_LAZY_VECTORS
)
MUPDF_ERRORS = (mupdf.FzErrorBase, RuntimeError, ValueError)
TURNS_TO_UPRIGHT = {(0, -1): 1, (-1, 0): 2, (0, 1): 3}

FEW_LETTERS = 40
PAGE_COLOUR = 0.6
SCAN_COVER = 0.5  # of the page, by images
OUTLINED_LETTERS = 300  # curves on a page whose text was turned into drawings
LEADER_LENGTH = 15
GARBLED_SHARE = 0.3
FRAME = 0.13  # of the page, on each side
THUMBNAIL_PIXELS = 400
FAINTEST_INK = 40  # of 255
OCR_DPI = 300
OCR_MAX_PIXELS = 5000
RENDER_DPI = 144
RENDER_MAX_PIXELS = 2400


def open_document(content: bytes) -> pymupdf.Document:
    try:
        document = pymupdf.open(stream=content, filetype="pdf")
        if document.needs_pass:
            raise InputError("is locked with a password. Save a copy without the password and use that.")
        if document.is_pdf and document.page_count:
            return document
    except MUPDF_ERRORS:
        raise InputError("is damaged and cannot be opened. Download or export it again.") from None
    raise InputError("is damaged or has no pages. Download or export it again.")


def describe(document: pymupdf.Document) -> PdfInfo:
    try:
        outline = document.get_toc()
    except MUPDF_ERRORS:
        outline = []  # bookmarks are only a hint, and the pages say the same
    bookmarks = tuple(Bookmark(level, _plain(title), page) for level, title, page in outline)
    return PdfInfo(document.page_count, _plain((document.metadata or {}).get("title") or ""), bookmarks)


def _plain(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def render(document: pymupdf.Document, number: int, clip: Box | None) -> bytes:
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


def read_sheet(document: pymupdf.Document, number: int, tesseract: Tesseract | None) -> Sheet:
    try:
        page = document[number - 1]
        sheet = Sheet(number, page.rect.width, page.rect.height)
        raw_lines, drawings, outlined = _contents(page, 0)
        if turns := _turns_to_upright(raw_lines):
            raw_lines, drawings, outlined = _contents(page, turns)
            sheet.turns = turns
            if turns % 2:
                sheet.width, sheet.height = sheet.height, sheet.width
        words = read_words(raw_lines, outlined)
        if not turns:
            _tell_private_glyphs_apart(page, words)
        if _is_garbled(words) or (_is_scan(sheet, words, drawings) and not _is_blank(page)):
            sheet.source = "ocr" if tesseract else "needs_ocr"
            if tesseract:
                words = recognised_words(_recognise(page, turns, tesseract))
    except MUPDF_ERRORS:
        return Sheet(number, 1, 1, source="damaged")
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()  # they would pile up for as long as the worker lives
    # A panel under most of the page is its colour, and frames nothing.
    drawings.panels[:] = [p for p in drawings.panels if p.width * p.height < PAGE_COLOUR * sheet.width * sheet.height]
    segments = read_segments(number, words, drawings.upright_rules)
    if sheet.source == "ocr":
        segments = [segment for segment in segments if not is_noise(segment)]
    sheet.items = gather_groups(segments, drawings)
    sheet.pictures = drawings.pictures(lines_of(sheet.items))
    return sheet


def _upright(page: pymupdf.Page, turns: int, zoom: float = 1) -> tuple[Any, Any]:
    """The matrix that turns the page as it is shown, and the area that the page then covers."""
    matrix = pymupdf.Matrix(90 * turns) * zoom
    area = page.rect * matrix
    matrix *= pymupdf.Matrix(1, 0, 0, 1, -area.x0, -area.y0)
    return mupdf.FzMatrix(*matrix), mupdf.FzRect(0, 0, area.width, area.height)


def _contents(page: pymupdf.Page, turns: int) -> tuple[list[RawLine], Drawings, list[Rect]]:
    """The page's text, its drawings, and where its text is outlined. Its content is interpreted only once."""
    matrix, area = _upright(page, turns)
    recorded = mupdf.fz_new_display_list_from_page(page.this)
    found, outlines = mupdf.FzStextPage(area), _OutlinedText()
    for device in (mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(TEXT_FLAGS)), outlines):
        mupdf.fz_run_display_list(recorded, device, matrix, area, mupdf.FzCookie())
        mupdf.fz_close_device(device)
    images = _take_images(found)
    blocks: list[dict[str, Any]] = pymupdf.TextPage(found).extractRAWDICT()["blocks"]
    vectors = [block for block in blocks if block["type"] == mupdf.FZ_STEXT_BLOCK_VECTOR]
    lines = [line for block in blocks for line in block.get("lines", ())]
    return lines, sort_drawings(vectors, images), outlines.areas


class _OutlinedText(mupdf.FzDevice2):  # type: ignore[misc]
    """Korean fonts often have no bold face, and are made bold by an outline.

    MuPDF's own option for seeing this takes up to twenty times as long on a page with dotted rules.
    """

    def __init__(self) -> None:
        super().__init__()
        self.use_virtual_stroke_text()
        self.areas: list[Rect] = []

    def stroke_text(self, _context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        box = mupdf.ll_fz_bound_text(text, None, matrix)
        self.areas.append(Rect(box.x0, box.y0, box.x1, box.y1))


def _take_images(found: Any) -> list[Rect]:
    """Note where each image is, then move it off the page, or PyMuPDF would decode it to hand it over."""
    images = []
    block = found.m_internal.first_block
    while block:
        if block.type == mupdf.FZ_STEXT_BLOCK_IMAGE:
            box = block.bbox
            images.append(Rect(box.x0, box.y0, box.x1, box.y1))
            box.x0, box.x1 = -2, -1
        block = block.next
    return images


def _turns_to_upright(raw_lines: list[RawLine]) -> int:
    letters: Counter[int] = Counter()
    for line in raw_lines:
        turns = TURNS_TO_UPRIGHT.get((round(line["dir"][0]), round(line["dir"][1])), 0)
        letters[turns] += sum(len(span["chars"]) for span in line["spans"])
    turns, count = max(letters.items(), key=lambda pair: pair[1], default=(0, 0))
    return turns if count > FEW_LETTERS else 0


def _tell_private_glyphs_apart(page: pymupdf.Page, words: list[Word]) -> None:
    """Hancom's exporter gives one code to all its circled numbers, but their glyphs still differ."""
    unknown = [word for word in words if SHARED_PRIVATE_CODE in word.text]
    if not unknown:
        return
    glyphs = [
        (origin, private_code(span["font"], glyph))
        for span in page.get_texttrace()
        for code, glyph, origin, _ in span["chars"]
        if code == ord(SHARED_PRIVATE_CODE)
    ]
    for word in unknown:
        for (x, y), code in glyphs:
            if word.x0 - 1 <= x < word.x1 - 1 and abs(y - word.baseline) < word.style.size / 2:
                word.text = word.text.replace(SHARED_PRIVATE_CODE, code, 1)


def _is_garbled(words: list[Word]) -> bool:
    text = "".join(word.text for word in words if not _is_leader(word))
    if len(text) < FEW_LETTERS or (text.isprintable() and "\ufffd" not in text):
        return False
    return sum(letter == "\ufffd" or not letter.isprintable() for letter in text) > GARBLED_SHARE * len(text)


def _is_leader(word: Word) -> bool:
    return len(word.text) > LEADER_LENGTH and len(set(word.text)) == 1


def _is_scan(sheet: Sheet, words: list[Word], drawings: Drawings) -> bool:
    """A scan may have a real header or page number stamped on it, but no text further in."""
    if any(word.text and FRAME / 2 < word.baseline / sheet.height < 1 - FRAME for word in words):
        return False
    covered = sum(image.width * image.height for image in drawings.images)
    return covered > SCAN_COVER * sheet.width * sheet.height or len(drawings.curves) > OUTLINED_LETTERS


def _is_blank(page: pymupdf.Page) -> bool:
    """Inside whatever frame decorates it."""
    width, height = page.rect.width, page.rect.height
    middle = page.rect + (FRAME * width, FRAME * height, -FRAME * width, -FRAME * height)  # noqa: RUF005 (a Rect)
    zoom = THUMBNAIL_PIXELS / max(width, height)
    shades = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), clip=middle, colorspace=pymupdf.csGRAY).samples
    return bool(not shades or max(shades) - min(shades) < FAINTEST_INK)


def _recognise(page: pymupdf.Page, turns: int, tesseract: Tesseract) -> list[Glyph]:
    zoom = min(OCR_DPI / 72, OCR_MAX_PIXELS / max(page.rect.width, page.rect.height))
    matrix, area = _upright(page, turns, zoom)
    found = mupdf.FzStextPage(area)
    target = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(pymupdf.TEXT_INHIBIT_SPACES))
    bounds = mupdf.FzRect(*page.rect)
    device = mupdf.fz_new_ocr_device(target, matrix, bounds, 0, tesseract.languages, tesseract.folder, None, None)
    mupdf.fz_run_page(page.this, device, matrix, mupdf.FzCookie())
    mupdf.fz_close_device(device)
    mupdf.fz_close_device(target)
    return [
        Glyph(char["c"], char["bbox"][0] / zoom, char["bbox"][2] / zoom, char["origin"][1] / zoom)
        for block in pymupdf.TextPage(found).extractRAWDICT()["blocks"]
        for line in block.get("lines", ())
        for span in line["spans"]
        for char in span["chars"]
        if char["c"].strip()
    ]
