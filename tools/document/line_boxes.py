"""Line boxes as bytes: 20 for a printed line, a fifth of what JSON takes."""

import struct
from collections.abc import Iterable

from tools.document.geometry import Box, LineBox

LINE = struct.Struct("<3I4H")  # start, end, page, then x0, y0, x1, y1
AS_HEX = f"^(?:[0-9a-f]{{{2 * LINE.size}}})*$"
STEPS = 10_000  # across a page


def pack_lines(lines: Iterable[LineBox]) -> bytes:
    return b"".join(LINE.pack(line.start, line.end, line.box.page, *_corners(line.box)) for line in lines)


def unpack_lines(data: bytes) -> tuple[LineBox, ...]:
    return tuple(
        LineBox(start, end, Box(page, x0 / STEPS, y0 / STEPS, x1 / STEPS, y1 / STEPS))
        for start, end, page, x0, y0, x1, y1 in LINE.iter_unpack(data)
    )


def pages_of(data: bytes) -> set[int]:
    return {fields[2] for fields in LINE.iter_unpack(data)}


def _corners(box: Box) -> list[int]:
    return [round(min(max(side, 0), 1) * STEPS) for side in (box.x0, box.y0, box.x1, box.y1)]
