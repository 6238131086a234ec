"""PyMuPDF's "rawdict" of a page: blocks in the order that they are painted, then lines, spans and characters."""

from collections.abc import Iterable
from typing import Any

from tools.readers.pdf.pages import Rect

RawBlock = dict[str, Any]  # lines of text, or one vector or image
RawLine = dict[str, Any]
RawSpan = dict[str, Any]
RawChar = dict[str, Any]

TEXT_BLOCK, IMAGE_BLOCK, VECTOR_BLOCK = 0, 1, 3
WHITE = 0xFFFFFF
OPAQUE = 255
INK_HEIGHT = 0.7  # ems above the baseline
LEVEL = 0.99  # the cosine of a line's slope


def is_level(line: RawLine) -> bool:
    return bool(line["dir"][0] > LEVEL)


def text_of(line: RawLine) -> str:
    return "".join(char["c"] for span in line["spans"] for char in span["chars"])


def letter_count(lines: Iterable[RawLine]) -> int:
    return sum(len(span["chars"]) for line in lines for span in line["spans"])


def ink_box(part: RawSpan | RawChar, size: float) -> Rect:
    """Where the ink of level text is. The box that a font gives may reach well into the lines above and below."""
    baseline = part["origin"][1]
    return Rect(part["bbox"][0], baseline - INK_HEIGHT * size, part["bbox"][2], baseline)


def centre_x(char: RawChar) -> float:
    return float(char["bbox"][0] + char["bbox"][2]) / 2


def contrast(color: int, other: int, alpha: int = OPAQUE) -> float:
    """How much `color` changes `other` when it is painted over it, from 0 to 255."""
    return max(abs((color >> shift & 255) - (other >> shift & 255)) for shift in (0, 8, 16)) * alpha / OPAQUE


def single_char_line(text: str, box: Rect, size: float) -> RawLine:
    """A line that stands for something drawn, such as a check box."""
    place = {"origin": (box.x0, box.y1), "bbox": tuple(box)}
    span = {"font": "", "size": size, "flags": 0, "color": 0, "chars": [{"c": text, **place}], **place}
    return {"dir": (1, 0), "bbox": tuple(box), "spans": [span]}
