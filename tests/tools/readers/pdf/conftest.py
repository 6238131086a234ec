"""Small PDFs written line by line. Every character of the built-in Korean font is one em wide."""

import pymupdf
import pytest

from tests.support.documents import parse_pdf
from tools.readers.pdf.reader import read_pdf

LEFT, TOP, LEADING = 50, 110, 16


class Book:
    def __init__(self):
        self.document = pymupdf.open()
        self.sheet = None
        self.y = TOP

    def page(self, width=500, height=700):
        self.sheet, self.y = self.document.new_page(width=width, height=height), TOP
        return self

    def at(self, x, y, text, size=10, bold=False, **options):
        font = "korea" if not text.isascii() else "hebo" if bold else "helv"
        outline = {"render_mode": 2, "border_width": 0.02} if bold and font == "korea" else {}
        self.sheet.insert_text((x, y), text, fontname=font, fontsize=size, **outline, **options)
        return self

    def text(self, *lines, x=LEFT, size=10, bold=False):
        if self.sheet is None:
            self.page()
        for line in lines:
            self.at(x, self.y, line, size, bold)
            self.y += LEADING * size / 10
        return self

    def heading(self, *lines, size=10):
        self.y += 8
        return self.text(*lines, size=size, bold=True)

    def title(self, *lines):
        return self.heading(*lines, size=14)

    def article(self, heading, *lines):
        return self.heading(heading).text(*lines or ["회사는 약속한 금액을 드립니다."])

    def articles(self, *numbers):
        for number in numbers:
            self.article(f"제{number}조(조항{'가나다라마바사아자차'[number % 10]})")
        return self

    def rule(self, x0, y0, x1, y1):
        self.sheet.draw_line((x0, y0), (x1, y1), width=0.5)
        return self

    def table(self, rows, xs=(LEFT, 250, 450), upright=True):
        """A cell is a string, a list of lines, or None where the cell above goes on."""
        top = self.y
        for row in rows:
            cells = [[cell] if isinstance(cell, str) else cell for cell in row]
            for x0, x1, cell in zip(xs, xs[1:], cells, strict=False):
                if cell is not None:
                    self.rule(x0, self.y, x1, self.y)
                for number, line in enumerate(cell or []):
                    self.at(x0 + 4, self.y + 14 + number * LEADING, line)
            self.y += 6 + LEADING * max(len(cell or []) for cell in cells)
        self.rule(xs[0], self.y, xs[-1], self.y)
        for x in xs if upright else ():
            self.rule(x, top, x, self.y)
        self.y += 24
        return self

    def picture(self, *area):
        pixmap = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 8, 8), False)
        pixmap.clear_with(90)
        self.sheet.insert_image(area, pixmap=pixmap, keep_proportion=False)
        return self

    def content(self, **options):
        return self.document.tobytes(**options)

    def read(self):
        return read_pdf(self.content(), name="book.pdf")

    def lines(self, page=1):
        return [line.text for line in self.read().pages[page - 1].lines]

    def parse(self):
        return parse_pdf(self.content(), name="book.pdf")

    def paths(self):
        return [section.path for section in self.parse().sections]

    def sections(self):
        return {section.title: section for section in self.parse().sections}


@pytest.fixture
def book():
    return Book()
