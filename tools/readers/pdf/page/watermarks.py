"""Watermarks that run level or upright: large or faint words that are stamped across the text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tools.readers.pdf.page.characters import OPAQUE, WHITE, RawLine, RawSpan, contrast, ink_box, is_level, text_of

LARGE = 22.0  # points
FAINT = 140  # contrast with the paper, of 255
TRANSLUCENT = 0.6 * OPAQUE
LARGER = 1.8  # times the size of the text under it
_STAMP = re.compile(
    "(?:견본|열람|참고|교육|심사)용?|대외비|사본|초안|sample|specimen|draft|copy|confidential", re.IGNORECASE
)


def drop_watermarks(lines: Sequence[RawLine]) -> None:
    """Empty the lines that are watermarks, and the copies of them that a tiled mark has elsewhere on the page."""
    odd = [line for line in lines if line["spans"] and _stands_out(line["spans"][0])]
    marks = {_look(line) for line in odd if _is_watermark(line, lines)}
    for line in [line for line in odd if _look(line) in marks] if marks else ():
        line["spans"] = []


@lru_cache(maxsize=1024)
def is_faint(color: int, alpha: int = OPAQUE) -> bool:
    """Whether the colour is pale on white paper. White itself is for dark grounds."""
    return color != WHITE and contrast(color, WHITE, alpha) < FAINT


def _stands_out(span: RawSpan) -> bool:
    return span["size"] >= LARGE or is_faint(span["color"], span["alpha"])


def _look(line: RawLine) -> tuple[str, float, int]:
    return text_of(line).strip(), line["spans"][0]["size"], line["spans"][0]["color"]


def _is_watermark(line: RawLine, lines: Sequence[RawLine]) -> bool:
    mark = line["spans"][0]
    faint = is_faint(mark["color"], mark["alpha"])
    is_stamp = 0 < mark["alpha"] < TRANSLUCENT or _STAMP.fullmatch(text_of(line).replace(" ", ""))
    if faint and is_stamp and mark["size"] >= LARGE:
        return True
    under = _spans_under(line, lines)
    if faint:
        return any(not is_faint(span["color"], span["alpha"]) for span in under)
    return len({round(span["origin"][1]) for span in under if LARGER * span["size"] < mark["size"]}) > 1


def _spans_under(line: RawLine, lines: Sequence[RawLine]) -> list[RawSpan]:
    """Those with other words: the same words a little aside are a shadow."""
    x0, y0, x1, y1 = line["bbox"]
    if is_level(line):
        _, y0, _, y1 = ink_box(line["spans"][0], line["spans"][0]["size"])
    return [
        span
        for other in lines
        if other["bbox"][1] < y1 and y0 < other["bbox"][3] and text_of(other).strip() not in text_of(line)
        for span in other["spans"]
        if y0 < (ink := ink_box(span, span["size"])).centre[1] < y1 and min(x1, ink.x1) - max(x0, ink.x0) > span["size"]
    ]
