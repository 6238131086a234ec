"""Which sign a small drawing is, from its pixels, so that strokes, filled shapes and images are all read alike."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

TICK, CROSS, RING, DISC, TRIANGLE, BOX = "✓", "✗", "○", "●", "△", "☐"
UNREAD = "[?]"

FAINTEST_INK = 30  # of 255
SMALLEST_SIGN = 5  # pixels
MOST_STROKES = 4
CLEAR_MIDDLE = 0.27  # of the rows and the columns, on each side
SOLID = 0.68  # of its box
HOLLOW = 0.3  # of its box, enclosed by an outline
MOST_OBLONG = 2.2
WORST_FIT = 0.17  # of its box: from the ink to the model's strokes, and back

Pixel = tuple[int, int]
Point = tuple[float, float]


def _along(*corners: Point) -> list[Point]:
    return [(a + (c - a) * n / 8, b + (d - b) * n / 8) for (a, b), (c, d) in pairwise(corners) for n in range(9)]


_STROKED = [
    *((TICK, _along((0.04, start), (corner, 0.93), (0.96, 0.05))) for start in (0.45, 0.65) for corner in (0.28, 0.4)),
    ("", _along((0.04, 0.96), (0.96, 0.04))),  # a cell that is struck through has nothing to say
    ("", _along((0.04, 0.04), (0.96, 0.96))),
    (CROSS, _along((0.06, 0.06), (0.94, 0.94)) + _along((0.06, 0.94), (0.94, 0.06))),
]
_OUTLINED = [
    (RING, [(0.5 + 0.45 * math.cos(n * math.pi / 16), 0.5 + 0.45 * math.sin(n * math.pi / 16)) for n in range(32)]),
    (TRIANGLE, _along((0.5, 0.05), (0.95, 0.95), (0.05, 0.95), (0.5, 0.05))),
    (BOX, _along((0.04, 0.04), (0.96, 0.04), (0.96, 0.96), (0.04, 0.96), (0.04, 0.04))),
]


def read_sign(shades: Sequence[bytes]) -> str:
    """Name what is drawn in the middle of these rows of grey pixels. Empty if nothing stands clear of their edges."""
    ground = Counter(b"".join(shades)).most_common(1)[0][0]
    width, height = len(shades[0]), len(shades)
    ink = {(x, y) for y, row in enumerate(shades) for x, shade in enumerate(row) if abs(shade - ground) > FAINTEST_INK}
    across, down = Counter(y for _, y in ink), Counter(x for x, _ in ink)
    unruled = {(x, y) for x, y in ink if across[y] < 0.9 * width and down[x] < 0.9 * height}
    clear = [part for part in _parts(unruled) if all(0 < x < width - 1 and 0 < y < height - 1 for x, y in part)]
    sign = set().union(*clear)
    reaches_in = any(abs(x / width - 0.5) < CLEAR_MIDDLE > abs(y / height - 0.5) for x, y in unruled - sign)
    return "" if reaches_in or len(clear) > MOST_STROKES else _name(sign)  # part of a logo or a QR code


def _name(ink: set[Pixel]) -> str:
    if not ink:
        return ""
    xs, ys = [x for x, _ in ink], [y for _, y in ink]
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1
    if min(width, height) < SMALLEST_SIGN or max(width, height) > MOST_OBLONG * min(width, height):
        return ""
    around = {(x, y) for x in range(left - 1, left + width + 1) for y in range(top - 1, top + height + 1)}
    holes = set().union(*(part for part in _parts(around - ink) if (left - 1, top - 1) not in part))
    is_hollow = len(holes) > HOLLOW * width * height
    if len(holes) > SMALLEST_SIGN and len(ink) + len(holes) > SOLID * width * height:
        # A sign in a ring or a box, or cut out of a disc.
        inner = ink - max(_parts(ink), key=lambda part: max(part)[0] - min(part)[0])
        if (inner or not is_hollow) and (sign := _name(inner or holes)) != DISC:
            return sign if sign in (TICK, CROSS) else UNREAD
    points = [((x - left + 0.5) / width, (y - top + 0.5) / height) for x, y in ink]
    if not holes and len(ink) > SOLID * width * height and all(math.dist(p, (0.5, 0.5)) < 0.6 for p in points):
        return DISC
    fit, sign = min(
        (_misfit(points, model), sign) for sign, model in (_OUTLINED if len(holes) > len(ink) / 3 else _STROKED)
    )
    return sign if fit < WORST_FIT else UNREAD


def _misfit(points: list[Point], model: list[Point]) -> float:
    """The mean distance from the ink to the model, plus the furthest that the model strays from the ink."""
    distances = [[math.dist(point, other) for other in model] for point in points]
    furthest = max(min(row[n] for row in distances) for n in range(len(model)))
    return sum(min(row) for row in distances) / len(points) + furthest / 2


def _parts(pixels: set[Pixel]) -> Iterator[set[Pixel]]:
    """The groups of pixels that share sides."""
    left = set(pixels)
    while left:
        part = [left.pop()]
        for x, y in part:
            near = left.intersection(((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
            left -= near
            part += near
        yield set(part)
