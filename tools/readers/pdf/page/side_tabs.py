"""Index tabs at the side of the page, set sideways or in stacked letters."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from tools.readers.pdf.pages import Line, RawPage
from tools.readers.pdf.paragraphs.wraps import starts_item

EDGE = 0.08  # of the page's width: anything narrow there may be a tab
ZONE = 0.2  # and further in, letters may
LONG_LINE = 20  # characters
TAB_LETTERS = 3  # side by side
STACKED = 3  # letters, one under another


def side_tabs(raw_pages: Sequence[RawPage], pages: list[list[Line]], repeated: set[int]) -> list[Line]:
    """Narrow lines that repeat or are stacked, further out than the text of any page on that side of the book."""
    tabs: list[Line] = []
    groups = defaultdict(list)
    for raw_page, lines in zip(raw_pages, pages, strict=True):
        groups[raw_page.number % 2, round(raw_page.width)].append(lines)
    for (_, width), group in groups.items():
        long = [line for lines in group for line in lines if len(line.text) > LONG_LINE]
        is_outside = _outside_test([line for line in long if id(line) not in repeated] or long, width)
        for lines in group if long else ():
            outside = list(filter(is_outside, lines))
            if sum(id(line) in repeated for line in outside) > len(outside) / 2 or _are_stacked(outside):
                tabs += outside
    return tabs


def _outside_test(text: Sequence[Line], width: float) -> Callable[[Line], bool]:
    outliers = len(text) // 100
    left = sorted(line.x0 for line in text)[outliers] if text else 0
    right = sorted(line.x1 for line in text)[-1 - outliers] if text else width

    def is_outside(line: Line) -> bool:
        if line.x1 >= left and line.x0 <= right:
            return False
        reach = min(line.x1, width - line.x0) / width
        return (reach < EDGE and not line.text.isdecimal()) or (reach < ZONE and _looks_like_a_tab(line))

    return is_outside


def _looks_like_a_tab(line: Line) -> bool:
    letters = line.text.replace(" ", "")
    sideways = line.y1 - line.y0 > 2 * (line.x1 - line.x0) and len(letters) > 1
    stacked = len(letters) <= TAB_LETTERS and letters.isalpha() and line.x1 - line.x0 < (TAB_LETTERS + 1) * line.size
    return (sideways or stacked) and not (line.cells or line.tabular or starts_item(line.text))


def _are_stacked(lines: Sequence[Line]) -> bool:
    """Whether most are single syllables right under one another, as on the one page of a short chapter."""
    letters = sorted((line for line in lines if _looks_like_a_tab(line)), key=lambda line: line.y1)
    close = sum(
        len(below.text)
        for line, below in pairwise(letters)
        if not below.text.isascii() and abs(below.y1 - line.y1) < 1.3 * line.size
    )
    return close >= max(STACKED - 1, len(lines) / 2)
