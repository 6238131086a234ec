"""Typeset the samples: `python -m evals.samples.build`.

Each line of a source is one block:

    # / ## / ###             a heading that the contents list; `#` starts a page
    @title, @subtitle TEXT   the cover
    @unlisted TEXT           a page of front matter with this heading
    @contents TEXT           the contents; printed page numbers start after them
    @figure CAPTION : A > B  a picture of steps
    |a|b|                    a table row
    anything else            a paragraph
"""

import itertools
import re
from dataclasses import dataclass
from pathlib import Path

import pymupdf

from evals.samples import EARLIER_POLICY_PDF, MANUAL_PDF, POLICY_PDF, RIVAL_POLICY_PDF

WIDTH, HEIGHT = 420, 595
LEFT, RIGHT, TOP, BOTTOM = 48, 372, 56, 535
BODY_SIZE, LEADING, ROW_HEIGHT = 9.5, 1.65, 20
HEADING_SIZES = {1: 16, 2: 13, 3: 11}
BLACK, GREY, BLUE, PALE = (0, 0, 0), (0.45, 0.45, 0.45), (0.08, 0.25, 0.55), (0.9, 0.93, 0.98)
NUMBERED_ITEM = re.compile(r"\d+\. ")

FONT = pymupdf.Font("korea")  # Droid Sans Fallback (Apache-2.0), which comes with PyMuPDF

Color = tuple[float, float, float]


@dataclass(frozen=True)
class Listed:
    level: int
    title: str
    printed_page: int


def width_of(text: str, size: float) -> float:
    return float(FONT.text_length(text, size))


def wrap(text: str, size: float, width: float) -> list[str]:
    lines = [""]
    for word in re.findall(r"\S+ ?", text):
        if lines[-1] and width_of(lines[-1] + word.rstrip(), size) > width:
            lines.append("")
        lines[-1] += word
    return lines


def write(page: pymupdf.Page, x: float, y: float, text: str, size: float, color: Color = BLACK) -> None:
    writer = pymupdf.TextWriter(page.rect, color=color)
    writer.append((x, y), text, font=FONT, fontsize=size)
    writer.write_text(page)


def draw_steps(steps: list[str], height: float) -> pymupdf.Pixmap:
    page = pymupdf.open().new_page(width=RIGHT - LEFT, height=height)
    pitch = (RIGHT - LEFT) / len(steps)
    for index, step in enumerate(steps):
        frame = pymupdf.Rect(index * pitch + 7, 16, (index + 1) * pitch - 7, height - 16)
        page.draw_rect(frame, color=BLUE, fill=PALE, radius=0.15)
        write(page, frame.x0 + (frame.width - width_of(step, 9)) / 2, height / 2 + 3, step, 9, BLUE)
        if index:
            write(page, frame.x0 - 11.5, height / 2 + 3, "→", 9, BLUE)
    picture: pymupdf.Pixmap = page.get_pixmap(dpi=150)
    return picture


class Typesetter:
    """Sets blocks down the page. `contents` is what an earlier pass found in `listed`."""

    def __init__(self, contents: list[Listed]) -> None:
        self.document = pymupdf.open()
        self.contents = contents
        self.listed: list[Listed] = []
        self.document_title = ""
        self.front_pages = 0
        self.y: float = TOP

    @property
    def page(self) -> pymupdf.Page:
        page: pymupdf.Page = self.document[-1]
        return page

    def new_page(self) -> None:
        self.document.new_page(width=WIDTH, height=HEIGHT)
        self.y = TOP

    def make_room(self, height: float) -> None:
        if self.y + height > BOTTOM:
            self.new_page()

    def text(self, text: str, size: float = BODY_SIZE, color: Color = BLACK, indent: float = 0) -> None:
        for line in wrap(text, size, RIGHT - LEFT - indent):
            self.make_room(size * LEADING)
            write(self.page, LEFT + indent, self.y + size, line, size, color)
            self.y += size * LEADING
        self.y += 3

    def centred(self, text: str, size: float, color: Color) -> None:
        write(self.page, (WIDTH - width_of(text, size)) / 2, self.y + size, text, size, color)
        self.y += size * 2.6

    def heading(self, level: int, title: str) -> None:
        if level == 1:
            self.new_page()
        else:
            self.y += 9
            self.make_room(80 if level == 2 else 50)
        self.listed.append(Listed(level, title, len(self.document) - self.front_pages))
        self.text(title, HEADING_SIZES[level], BLUE)

    def table_of_contents(self, title: str) -> None:
        self.new_page()
        self.centred(title, HEADING_SIZES[1], BLUE)
        for entry in self.contents:
            self.make_room(15)
            x, number = LEFT + 12 * (entry.level - 1), str(entry.printed_page)
            size, color = (9, BLACK) if entry.level == 3 else (11.5 - entry.level, BLUE)
            dots = int((RIGHT - x - width_of(f"{entry.title}  {number}", size)) / width_of(".", size))
            write(self.page, x, self.y + size, f"{entry.title} {'.' * dots} {number}", size, color)
            self.y += 15
        self.front_pages = len(self.document)

    def table(self, rows: list[list[str]]) -> None:
        self.make_room(ROW_HEIGHT * len(rows))
        needs = [max(width_of(cell, 9) for cell in column) + 24 for column in zip(*rows, strict=True)]
        edges = list(itertools.accumulate((need * (RIGHT - LEFT) / sum(needs) for need in needs), initial=LEFT * 1.0))
        for row in rows:
            for cell, (x0, x1) in zip(row, itertools.pairwise(edges), strict=True):
                frame = pymupdf.Rect(x0, self.y, x1, self.y + ROW_HEIGHT)
                self.page.draw_rect(frame, color=GREY, fill=PALE if row is rows[0] else None, width=0.5)
                write(self.page, x0 + 6, self.y + 13.5, cell, 9)
            self.y += ROW_HEIGHT
        self.y += 8

    def figure(self, caption: str, steps: list[str], height: float = 80) -> None:
        self.make_room(height + 30)
        self.page.insert_image(pymupdf.Rect(LEFT, self.y, RIGHT, self.y + height), pixmap=draw_steps(steps, height))
        self.y += height + 2
        self.centred(caption, 8.5, GREY)

    def block(self, line: str) -> None:
        mark, _, rest = line.partition(" ")
        match mark:
            case "#" | "##" | "###":
                self.heading(len(mark), rest)
            case "@title":
                self.new_page()
                self.document_title, self.y = rest, 200
                self.centred(rest, 21, BLUE)
            case "@subtitle":
                self.centred(rest, BODY_SIZE, GREY)
            case "@unlisted":
                self.new_page()
                self.text(rest, HEADING_SIZES[1], BLUE)
            case "@contents":
                self.table_of_contents(rest)
            case "@figure":
                caption, steps = rest.split(" : ")
                self.figure(caption, steps.split(" > "))
            case _:
                self.text(line, indent=12 if NUMBERED_ITEM.match(line) else 0)

    def footers(self) -> None:
        for number, page in enumerate(self.document.pages(self.front_pages), 1):
            write(page, LEFT, HEIGHT - 28, self.document_title, 7.5, GREY)
            write(page, RIGHT - width_of(str(number), 8), HEIGHT - 28, str(number), 8, GREY)


def typeset(source: str, contents: list[Listed]) -> Typesetter:
    setter = Typesetter(contents)
    for is_table, lines in itertools.groupby(source.splitlines(), key=lambda line: line.startswith("|")):
        if is_table:
            setter.table([line.strip("|").split("|") for line in lines])
        else:
            for line in lines:
                setter.block(line)
    setter.footers()
    return setter


def build(target: Path) -> None:
    source = target.with_suffix(".txt").read_text(encoding="utf-8")
    setter = typeset(source, contents=typeset(source, contents=[]).listed)
    for page in setter.document.pages():
        page.clean_contents()
    setter.document.set_metadata({"title": setter.document_title})
    setter.document.subset_fonts()
    setter.document.ez_save(target, garbage=4, no_new_id=True)


if __name__ == "__main__":
    build(POLICY_PDF)
    build(EARLIER_POLICY_PDF)
    build(RIVAL_POLICY_PDF)
    build(MANUAL_PDF)
