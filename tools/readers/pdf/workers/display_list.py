"""A page's content, interpreted once and then played to MuPDF's devices for its text, its pixels or OCR."""

from collections.abc import Callable, Sequence
from typing import Any, cast

import pymupdf
from pymupdf import mupdf

from tools.readers.pdf.page.characters import IMAGE_BLOCK, RawBlock, RawLine
from tools.readers.pdf.page.check_boxes import check_box_line
from tools.readers.pdf.page.ocr import Glyph, Tesseract
from tools.readers.pdf.pages import Rect, bounds
from tools.readers.pdf.workers import annotations

TEXT_FLAGS = (
    pymupdf.TEXT_CLIP
    | pymupdf.TEXT_INHIBIT_SPACES
    | pymupdf.TEXT_PRESERVE_IMAGES
    | pymupdf.TEXT_PRESERVE_LIGATURES
    | pymupdf.TEXT_COLLECT_VECTORS
    | pymupdf.TEXT_LAZY_VECTORS
)
INK_ZOOM = 2.0
INK_MAX_PIXELS = 2400
FAINTEST_INK = 20  # of 255
OCR_DPI = 300
OCR_MAX_PIXELS = 5000


class Recording:
    """All positions are on the page once it is given `turns` quarter turns clockwise."""

    def __init__(self, page: pymupdf.Page) -> None:
        self.page = page
        self.turns = 0
        self._shown = page.rect
        self._list = mupdf.FzDisplayList(mupdf.FzRect(*self._shown))
        device = mupdf.fz_new_list_device(self._list)
        mupdf.fz_run_page_contents(page.this, device, mupdf.FzMatrix(), mupdf.FzCookie())
        for edit in annotations.edits(page):
            mupdf.pdf_run_annot(edit, device, mupdf.FzMatrix(), mupdf.FzCookie())
        mupdf.fz_close_device(device)

    @property
    def area(self) -> Rect:
        width, height = self._shown.width, self._shown.height
        return Rect(0, 0, height, width) if self.turns % 2 else Rect(0, 0, width, height)

    def blocks(self) -> tuple[list[RawBlock], list[Rect]]:
        """The text, vectors and images in the order that they are painted, and where the text is outlined."""
        found, outlines = mupdf.FzStextPage(mupdf.FzRect(*self.area)), _OutlinedText()
        for device in (mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(TEXT_FLAGS)), outlines):
            self._play(device, self.area)
        images = _take_images(found)
        blocks: list[RawBlock] = pymupdf.TextPage(found).extractRAWDICT()["blocks"]
        return sorted(blocks + images, key=lambda block: block["number"]) if images else blocks, outlines.areas

    def field_lines(self) -> list[RawLine]:
        """What a form's fields say, without their frames, which would part them from their labels."""
        lines = [
            check_box_line(_rect(mupdf.fz_transform_rect(area, self._matrix())), ticked=ticked)
            for area, ticked in annotations.check_boxes(self.page)
        ]
        if fields := annotations.text_fields(self.page):
            found = mupdf.FzStextPage(mupdf.FzRect(*self.area))
            device = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(pymupdf.TEXT_INHIBIT_SPACES))
            for field in fields:
                mupdf.pdf_run_annot(field, device, self._matrix(), mupdf.FzCookie())
            mupdf.fz_close_device(device)
            lines += _lines_in(found)
        return lines

    def are_blank(self, areas: Sequence[Rect]) -> list[bool]:
        """Whether the page shows nothing in each area. A level rule or the edge of a patch counts as nothing."""
        if not areas:
            return []
        zoom = min(INK_ZOOM, INK_MAX_PIXELS / max(self.area))
        region = bounds(areas).clipped(self.area)
        frame = mupdf.fz_round_rect(mupdf.FzRect(*(edge * zoom for edge in region)))
        pixmap = mupdf.fz_new_pixmap_with_bbox(mupdf.fz_device_rgb(), frame, mupdf.FzSeparations(), 0)
        mupdf.fz_clear_pixmap_with_value(pixmap, 255)
        self._play(mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap), region, zoom)
        samples, stride = bytes(mupdf.fz_pixmap_samples_memoryview(pixmap)), pixmap.stride()

        def is_blank(area: Rect) -> bool:
            x0, y0, x1, y1 = (int(edge * zoom) for edge in area.clipped(region))
            start, stop = 3 * (x0 + 1 - frame.x0), 3 * (x1 - frame.x0)
            rows = (samples[y * stride + start : y * stride + stop] for y in range(y0 - frame.y0, y1 - frame.y0))
            channels = (row[channel::3] for row in rows if row for channel in range(3))
            return all(max(channel) - min(channel) < FAINTEST_INK for channel in channels)

        return [is_blank(area) for area in areas]

    def shades(self, area: Rect, zoom: float) -> tuple[bytes, ...]:
        """An area as rows of grey pixels."""
        frame = mupdf.fz_round_rect(mupdf.FzRect(*(edge * zoom for edge in area)))
        pixmap = mupdf.fz_new_pixmap_with_bbox(mupdf.fz_device_gray(), frame, mupdf.FzSeparations(), 0)
        mupdf.fz_clear_pixmap_with_value(pixmap, 255)
        self._play(mupdf.fz_new_draw_device(mupdf.FzMatrix(), pixmap), area, zoom)
        samples, stride = bytes(mupdf.fz_pixmap_samples_memoryview(pixmap)), pixmap.stride()
        return tuple(samples[start : start + stride] for start in range(0, len(samples), stride))

    def placing(self) -> Callable[[Rect], Rect]:
        """What moves an area that PyMuPDF gives, which is on the page before any rotation, to its place here."""
        matrix = mupdf.fz_concat(mupdf.FzMatrix(*cast(Any, self.page.rotation_matrix)), self._matrix())
        return lambda area: _rect(mupdf.fz_transform_rect(mupdf.FzRect(*area), matrix))

    def recognise(self, tesseract: Tesseract) -> list[Glyph]:
        zoom = min(OCR_DPI / 72, OCR_MAX_PIXELS / max(self.area))
        found = mupdf.FzStextPage(mupdf.FzRect(*(edge * zoom for edge in self.area)))
        target = mupdf.fz_new_stext_device(found, mupdf.FzStextOptions(pymupdf.TEXT_INHIBIT_SPACES))
        shown, languages = mupdf.FzRect(*self._shown), tesseract.languages
        device = mupdf.fz_new_ocr_device(target, self._matrix(zoom), shown, 0, languages, tesseract.folder, None, None)
        self._play(device, self.area, zoom)
        mupdf.fz_close_device(target)
        return [
            Glyph(char["c"], char["bbox"][0] / zoom, char["bbox"][2] / zoom, char["origin"][1] / zoom)
            for line in _lines_in(found)
            for span in line["spans"]
            for char in span["chars"]
            if char["c"].strip()
        ]

    def _play(self, device: Any, area: Rect, zoom: float = 1) -> None:
        scissor = mupdf.FzRect(*(edge * zoom for edge in area))
        mupdf.fz_run_display_list(self._list, device, self._matrix(zoom), scissor, mupdf.FzCookie())
        mupdf.fz_close_device(device)

    def _matrix(self, zoom: float = 1) -> Any:
        if not self.turns:
            return mupdf.fz_scale(zoom, zoom)
        matrix = pymupdf.Matrix(90 * self.turns) * zoom
        turned = self._shown * matrix
        return mupdf.FzMatrix(*matrix * pymupdf.Matrix(1, 0, 0, 1, -turned.x0, -turned.y0))


def _rect(box: Any) -> Rect:
    return Rect(box.x0, box.y0, box.x1, box.y1)


def _lines_in(found: Any) -> list[RawLine]:
    return [line for block in pymupdf.TextPage(found).extractRAWDICT()["blocks"] for line in block.get("lines", ())]


class _OutlinedText(mupdf.FzDevice2):  # type: ignore[misc]
    """Korean fonts often have no bold face, and are made bold by an outline.

    MuPDF's own option for seeing this takes up to twenty times as long on a page with dotted rules.
    """

    def __init__(self) -> None:
        super().__init__()
        self.use_virtual_stroke_text()
        self.areas: list[Rect] = []

    def stroke_text(self, _context: Any, text: Any, _stroke: Any, matrix: Any, *_: Any) -> None:
        self.areas.append(_rect(mupdf.ll_fz_bound_text(text, None, matrix)))


def _take_images(found: Any) -> list[RawBlock]:
    """Note where each image is, then move it off the page, or PyMuPDF would decode it to hand it over."""
    images = []
    block, others = found.m_internal.first_block, 0
    while block:
        if block.type == IMAGE_BLOCK:
            box = block.bbox
            images.append({"type": IMAGE_BLOCK, "number": others - 0.5, "bbox": _rect(box)})
            box.x0, box.x1 = -2, -1
        else:
            others += 1  # PyMuPDF numbers only the blocks that it hands over
        block = block.next
    return images
