"""Where text stands on a page."""

from collections.abc import Iterable
from dataclasses import dataclass

Span = tuple[int, int]  # a start and an end in a text


@dataclass(frozen=True, slots=True)
class Box:
    """In fractions of the page as it is shown, from its top left. Pages are physical and start at 1."""

    page: int
    x0: float
    y0: float
    x1: float
    y1: float


@dataclass(frozen=True, slots=True)
class LineBox:
    """`text[start:end]` of the text that owns this is printed in `box`."""

    start: int
    end: int
    box: Box


def lines_within(
    text: str, lines: Iterable[LineBox], start: int, end: int, *, moved_to: int = 0
) -> tuple[LineBox, ...]:
    """The lines of `text[start:end]`, for a new text in which that slice begins at `moved_to`."""
    shift = moved_to - start
    return tuple(
        LineBox(max(line.start, start) + shift, min(line.end, end) + shift, _clip(text, line, start, end))
        for line in lines
        if line.start < end and line.end > start
    )


def _clip(text: str, line: LineBox, start: int, end: int) -> Box:
    """From rough widths of characters, which is within a letter or two of the truth."""
    box = line.box
    if start <= line.start and end >= line.end:
        return box
    step = (box.x1 - box.x0) / (_width(text[line.start : line.end]) or 1)
    x0 = box.x0 + step * _width(text[line.start : start])
    x1 = box.x1 - step * _width(text[end : line.end])
    return Box(box.page, round(x0, 4), box.y0, round(x1, 4), box.y1)


def _width(text: str) -> float:
    """In ems."""
    return sum(0.3 if char in " .,()" else 0.55 if char.isascii() else 1 for char in text)
