"""Pictures as figures: their captions, and where they come in the text."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from tools.document.model import Picture
from tools.readers.pdf.pages import Line, Page, Rect

CAPTION_REACH = 3  # ems
_NUMBERED = re.compile(r"\W?\s*(?:그림|도표|사진|표|figure|fig\.|chart|diagram|exhibit|table)\s*\d", re.IGNORECASE)
_BRACKETED = re.compile(r"[<\[【〈].{2,40}[>\]】〉]$")


def is_numbered_caption(text: str) -> bool:
    return bool(_NUMBERED.match(text))


def figures_by_line(pages: Sequence[Page], lines: Sequence[Line]) -> dict[int, list[Picture]]:
    """By the index in `lines` of the line above each."""
    figures = defaultdict(list)
    for page in pages:
        if not page.pictures or not lines:
            continue
        first, stop = (bisect(lines, number, key=lambda line: line.page) for number in (page.number - 1, page.number))
        for picture in page.pictures if first < stop or not page.lines else ():
            above = [i for i in range(first, stop) if _is_above(lines[i], picture)]
            figures[max(above, default=max(0, first - 1) if first == stop else first)].append(
                Picture(page.box(picture), _caption(page, picture))
            )
    return figures


def _is_above(line: Line, picture: Rect) -> bool:
    return line.y0 < picture.y0 and line.left < picture.x1 and max(line.margin, line.x1) > picture.x0


def _caption(page: Page, picture: Rect) -> str:
    def distance(line: Line) -> float:
        return min(abs(line.y0 - picture.y1), abs(picture.y0 - line.y1))

    near = [
        line
        for line in page.lines
        if distance(line) < CAPTION_REACH * line.size
        and line.left < picture.x1
        and (is_numbered_caption(line.text) or _BRACKETED.match(line.text))
    ]
    return min(near, key=distance).text if near else ""
