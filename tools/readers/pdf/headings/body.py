"""A heading found in the body, and the body that it is found in."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tools.document.blocks import Family, Rank
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.contents.listed_lines import lines_outside_listing
from tools.readers.pdf.pages import Line, Pdf, Style
from tools.readers.pdf.paragraphs.word_spaces import Spacing
from tools.readers.pdf.paragraphs.wraps import is_full, wraps_into

LARGER, MUCH_LARGER = 1.06, 1.25  # times the size of the text
ENOUGH_TEXT = 300  # characters that show what a page's ordinary type is
OFF_CENTRE = 1.5  # ems
STANDS_OUT = 2
PREAMBLE_LINES = 8
_SPREAD_OUT = re.compile(
    r"(?<!\S)(?:[가-힣] ){2,}[가-힣](?!\S)|^[가-힣] [가-힣]$|(?<!\S)약 관$|^제 ?\d+ ?[편장절관조](?: ?의 ?\d+)?"
)
_FOOTNOTE_MARK = re.compile(r"(?<=[가-힣])\d{1,3}\)")
_SENTENCE = re.compile(r"(?:[니한된있없]다|[세어아해]요|십시오)\s?[.。]?\)?$|니다\s?\.")


@dataclass(slots=True)
class PrintedHeading:
    """It covers `Body.lines[start : last + 1]`. Text that follows it on its last line starts at `split`."""

    title: str
    start: int
    last: int
    split: int
    rank: float = Rank.CONTRACT
    family: Family = "other"
    opens_contract: bool = False  # article numbers start again under it
    entry: Entry | None = None
    is_divider: bool = False  # it has a page to itself

    def entry_among(self, listed: "Mapping[int, PrintedHeading]") -> Entry | None:
        """`listed` has the headings that entries were matched to, by their first lines."""
        return next((listed[line].entry for line in range(self.start, self.last + 1) if line in listed), None)


class Body:
    """Every line of a document but those of its contents, and how each looks beside its neighbours."""

    def __init__(self, pdf: Pdf, toc_pages: Collection[int]) -> None:
        self.pages = pdf.pages
        self.lines = [
            line
            for page in pdf.pages
            for line in (lines_outside_listing(page) if page.number in toc_pages else page.lines)
            if not line.footnote
        ]
        self.style = _usual_style(self.lines) or Style("", 10, False, 0)
        self._page_styles = {page.number: _usual_style(page.lines, ENOUGH_TEXT) or self.style for page in pdf.pages}

    @cached_property
    def spacing(self) -> Spacing:
        return Spacing(self.lines)

    def prominence(self, index: int) -> int:
        """0 for ordinary text. `STANDS_OUT` or more is a heading's look."""
        line = self.lines[index]
        style, usual = line.style, self._page_styles[line.page]
        size = style.size / min(usual.size, MUCH_LARGER * self.style.size)
        score = 3 if size >= MUCH_LARGER else 2 if size >= LARGER else 0
        score += 2 * (style.bold and not (usual.bold and self.style.bold))
        score += style.color not in (usual.color, self.style.color)
        score += not style.bold and style.font not in (usual.font, self.style.font)
        return score + self.is_centred(index)

    def is_large(self, index: int) -> bool:
        return self.lines[index].size >= MUCH_LARGER * self.style.size

    def opens_with(self, title: PrintedHeading, first: PrintedHeading) -> bool:
        """No more than a short preamble parts the two."""
        return first.start - title.last <= PREAMBLE_LINES

    def is_centred(self, index: int) -> bool:
        line = self.lines[index]
        before, after = line.x0 - line.left, line.margin - line.x1
        return before > OFF_CENTRE * line.size and abs(before - after) < OFF_CENTRE * line.size + before / 5

    def opens_page(self, index: int) -> bool:
        return index == 0 or self.lines[index - 1].page != self.lines[index].page

    def is_mid_sentence(self, index: int) -> bool:
        """The line above runs on into this one, in the same type."""
        if index == 0:
            return False
        above, line = self.lines[index - 1], self.lines[index]
        same_type = above.lead < len(above.text) or above.style[1:] == line.style[1:]
        return same_type and not is_sentence(above.text[-8:]) and above.text[-1] != "." and wraps_into(above, line)

    def runs_on(self, index: int) -> bool:
        """Whether the line fills its column and goes on into the next, as a paragraph's does."""
        line = self.lines[index]
        return line.margin - line.x1 < line.size and self.is_set_with_next(index) and self.is_mid_sentence(index + 1)

    def is_set_with_next(self, index: int) -> bool:
        """The next line is just below in the same type, as a title's second line is."""
        if index + 1 >= len(self.lines):
            return False
        line, below = self.lines[index], self.lines[index + 1]
        return (
            line.page == below.page
            and line.style[1:] == below.style[1:]
            and not (line.cells or below.cells)
            and -line.size / 2 < below.y0 - line.y1 < 1.1 * line.size
        )

    def heading(self, start: int, last: int | None = None, split: int | None = None) -> PrintedHeading:
        last = start if last is None else last
        lines = self.lines[start : last + 1]
        split = len(lines[-1].text) if split is None else split
        if self.is_large(start) and not is_full(lines[0], lines[-1]):
            title = " ".join(line.text for line in lines)
        else:
            title = self.spacing.join(lines)
        title = _SPREAD_OUT.sub(lambda run: run[0].replace(" ", ""), title[: len(title) - len(lines[-1].text) + split])
        if title.count(")") > title.count("("):
            title = _FOOTNOTE_MARK.sub("", title, count=1)
        return PrintedHeading(title.strip(), start, last, split)


def is_sentence(text: str) -> bool:
    return bool(_SENTENCE.search(text))


def _usual_style(lines: Iterable[Line], least: int = 0) -> Style | None:
    letters: Counter[Style] = Counter()
    for line in lines:
        if not line.cells:
            letters[line.style] += line.lead
    return next((style for style, count in letters.most_common(1) if count >= least), None)


def without_overlaps(headings: Sequence[PrintedHeading]) -> list[PrintedHeading]:
    """In reading order. Of two that share a line, the one given first stays."""
    taken: set[int] = set()
    kept = []
    for heading in headings:
        covered = range(heading.start, heading.last + 1)
        if taken.isdisjoint(covered):
            taken.update(covered)
            kept.append(heading)
    return sorted(kept, key=lambda heading: heading.start)
