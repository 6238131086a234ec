"""Which of a page's annotations are part of the document. Comments are not; strikes, patches and form fields are."""

from collections.abc import Iterator
from typing import Any

import pymupdf
from pymupdf import mupdf

from tools.readers.pdf.pages import Rect

LINE_TYPES = (mupdf.PDF_ANNOT_STRIKE_OUT, mupdf.PDF_ANNOT_LINE, mupdf.PDF_ANNOT_INK, mupdf.PDF_ANNOT_POLY_LINE)
PATCH_TYPES = (mupdf.PDF_ANNOT_SQUARE, mupdf.PDF_ANNOT_CIRCLE, mupdf.PDF_ANNOT_POLYGON)
BOX_TYPES = (mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
TEXT_TYPES = (mupdf.PDF_WIDGET_TYPE_TEXT, mupdf.PDF_WIDGET_TYPE_COMBOBOX)
UNSEEN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
CORRECTION_HEIGHT = 2.0  # times that of the words under it
CORRECTION_COVER = 0.5  # of its width


def edits(page: pymupdf.Page) -> Iterator[Any]:
    """The annotations that can change what the text says: lines, opaque shapes, and words typed over other words."""
    for annot in page.annots() if page.first_annot else ():
        kind = annot.type[0]
        if (
            kind in LINE_TYPES
            or (kind in PATCH_TYPES and annot.colors["fill"] and not 0 <= annot.opacity < 1)
            or (kind == mupdf.PDF_ANNOT_FREE_TEXT and _is_correction(page, annot.rect))
        ):
            yield annot.this


def _is_correction(page: pymupdf.Page, area: pymupdf.Rect) -> bool:
    """A comment is put beside the text. One line typed on top of it takes its place."""
    contents = mupdf.fz_new_display_list_from_page_contents(page.this)
    own = pymupdf.TextPage(mupdf.FzStextPage(contents, mupdf.FzStextOptions()))
    area *= page.rotation_matrix
    under = [box for word in own.extractWORDS() if area.y0 < ((box := Rect(*word[:4])).centre[1]) < area.y1]
    covered = sum(max(0, min(box.x1, area.x1) - max(box.x0, area.x0)) for box in under)
    return bool(covered > CORRECTION_COVER * area.width and area.height < CORRECTION_HEIGHT * under[0].height)


def text_fields(page: pymupdf.Page) -> list[Any]:
    return [field for field in _fields(page) if mupdf.pdf_widget_type(field) in TEXT_TYPES]


def check_boxes(page: pymupdf.Page) -> Iterator[tuple[Any, bool]]:
    """Each one's area on the page as it is shown, and whether it is ticked."""
    for field in _fields(page):
        if mupdf.pdf_widget_type(field) in BOX_TYPES:
            state = mupdf.pdf_to_name(mupdf.pdf_dict_gets(mupdf.pdf_annot_obj(field), "AS"))
            yield mupdf.pdf_bound_annot(field), (state or mupdf.pdf_annot_field_value(field)) not in ("", "Off")


def _fields(page: pymupdf.Page) -> Iterator[Any]:
    field = mupdf.pdf_first_widget(mupdf.pdf_page_from_fz_page(page.this))
    while field.m_internal:
        if not mupdf.pdf_annot_flags(field) & UNSEEN:
            yield field
        field = mupdf.pdf_next_widget(field)
