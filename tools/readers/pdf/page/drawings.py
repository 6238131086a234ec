"""A page's vectors and images, sorted into ruled lines, shaded panels and pictures."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from tools.readers.pdf.pages import Line, Rect, bounds

# In points.
RULE_THICKNESS = 3.0
THICKEST_PADDING = 40.0
SAME_RULE = 1.6
DASH_GAP = 3.0
SHORTEST_RULE = 6.0
PICTURE_GAP = 6.0
SMALLEST_PICTURE = 45.0

WHITE = 0xFFFFFF
CURVES_IN_A_DRAWING = 12
BACKDROP_TEXT_COVER = 0.12


@dataclass(frozen=True, slots=True)
class Drawings:
    """A rule has no thickness: `y0 == y1` if it is level, and `x0 == x1` if it is upright."""

    level_rules: list[Rect]
    upright_rules: list[Rect]
    panels: list[Rect]
    curves: list[Rect]
    images: list[Rect]

    def pictures(self, lines: Sequence[Line]) -> list[Rect]:
        """Images and dense drawings, but not icons or the backdrops of text."""
        found = [area for area, _ in _clusters(self.images)]
        found += [area for area, count in _clusters(self.curves) if count >= CURVES_IN_A_DRAWING]
        return [
            area
            for area, _ in _clusters([area for area in found if not _is_backdrop(area, lines)])
            if min(area.width, area.height) >= SMALLEST_PICTURE
        ]


def sort_drawings(vectors: Iterable[dict[str, Any]], images: list[Rect]) -> Drawings:
    level: list[tuple[float, float, float]] = []
    upright: list[tuple[float, float, float]] = []
    panels, curves = [], []
    thin_images = [
        {"bbox": image, "isrect": True} for image in images if min(image.width, image.height) <= RULE_THICKNESS
    ]
    for vector in (*vectors, *thin_images):
        x0, y0, x1, y1 = vector["bbox"]
        if not vector["isrect"] and min(x1 - x0, y1 - y0) > SAME_RULE:
            curves.append(Rect(x0, y0, x1, y1))
        elif y1 - y0 <= RULE_THICKNESS and x1 - x0 >= y1 - y0:
            level.append(((y0 + y1) / 2, x0, x1))
        elif x1 - x0 <= RULE_THICKNESS:
            upright.append(((x0 + x1) / 2, y0, y1))
        elif vector["stroked"]:
            level += [(y0, x0, x1), (y1, x0, x1)]
            upright += [(x0, y0, y1), (x1, y0, y1)]
        elif vector["color"] != WHITE:
            panels.append(Rect(x0, y0, x1, y1))
    return Drawings(
        [Rect(start, y, end, y) for y, start, end in _whole_rules(level)],
        [Rect(x, start, x, end) for x, start, end in _whole_rules(upright)],
        panels,
        curves,
        images,
    )


def has_thick_strokes(vectors: Iterable[dict[str, Any]]) -> bool:
    """MuPDF pads a line's box by its width before scaling, so that a hairline can pass for an outlined box."""
    boxes = (Rect(*vector["bbox"]) for vector in vectors if vector["stroked"] and vector["isrect"])
    return any(RULE_THICKNESS < min(box.width, box.height) <= THICKEST_PADDING for box in boxes)


def with_exact_strokes(
    vectors: Iterable[dict[str, Any]], paths: Iterable[dict[str, Any]], turn: Callable[[Rect], Rect]
) -> list[dict[str, Any]]:
    """Take the straight strokes from PyMuPDF's `get_cdrawings`, which is exact but reads the page again."""
    exact = [vector for vector in vectors if not (vector["stroked"] and vector["isrect"])]
    for path in paths:
        if "s" in path["type"] and all(item[0] in ("l", "re") for item in path["items"]):
            for kind, *points in path["items"]:
                x0, y0, x1, y1 = points[0] if kind == "re" else (*points[0], *points[1])
                box = turn(Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
                if kind == "re" or min(box.width, box.height) <= SAME_RULE:
                    exact.append({"bbox": box, "isrect": True, "stroked": True})
    return exact


def whole_level_rules(drawings: Drawings) -> list[Rect]:
    """With the edges of panels, since a header's shading often stands in for its rules."""
    if not drawings.level_rules:
        return []
    pieces = [(y, area.x0, area.x1) for area in (*drawings.level_rules, *drawings.panels) for y in (area.y0, area.y1)]
    return [Rect(start, y, end, y) for y, start, end in _whole_rules(pieces)]


def _whole_rules(pieces: list[tuple[float, float, float]]) -> list[tuple[float, float, float]]:
    """Join dashes, double lines and the sides of neighbouring cells. Each is (position, start, end)."""
    tracks: list[tuple[float, list[tuple[float, float]]]] = []
    for position, start, end in sorted(pieces):
        if not tracks or position - tracks[-1][0] > SAME_RULE:
            tracks.append((position, []))
        tracks[-1][1].append((start, end))
    rules = []
    for position, spans in tracks:
        spans.sort()
        first, last = spans[0]
        for start, end in spans:
            if start > last + DASH_GAP:
                rules.append((position, first, last))
                first = start
            last = max(last, end)
        rules.append((position, first, last))
    return [rule for rule in rules if rule[2] - rule[1] >= SHORTEST_RULE]


def _clusters(areas: Iterable[Rect]) -> list[tuple[Rect, int]]:
    """The bounds of each group of areas that nearly touch, and how many it holds."""
    done: list[tuple[Rect, int]] = []
    active: list[tuple[Rect, int]] = []
    for area in sorted(areas, key=lambda area: area.y0):
        top, count, apart = area.y0, 1, []
        for other, held in active:
            if other.y1 + PICTURE_GAP < top:
                done.append((other, held))
            elif other.x0 - PICTURE_GAP <= area.x1 and area.x0 <= other.x1 + PICTURE_GAP:
                area, count = bounds([area, other]), count + held
            else:
                apart.append((other, held))
        active = [*apart, (area, count)]
    return done + active


def _is_backdrop(area: Rect, lines: Sequence[Line]) -> bool:
    inside = (line for line in lines if area.holds((line.x0 + line.x1) / 2, line.middle))
    return sum((line.x1 - line.x0) * (line.y1 - line.y0) for line in inside) > (
        BACKDROP_TEXT_COVER * area.width * area.height
    )
