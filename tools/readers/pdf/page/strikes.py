"""Struck-out words, which are printed but not in force. Distances are in ems."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from tools.readers.pdf.page.characters import WHITE, RawBlock, RawChar, RawLine, centre_x, contrast, is_level
from tools.readers.pdf.page.glyphs import NO_LETTER

HEIGHT = (0.14, 0.55)  # above the baseline: lower is an underline, and higher is the rule of the row above
THICKEST = 0.3
THICKEST_POINTS, SHORTEST_POINTS = 6.0, 3.0
OVERHANG = 1.0  # beyond the letters; a table's rule goes on further
LETTERED_SHARE = 0.6  # of a strike's length
FAINTEST = 60  # contrast with the paper, of 255


def blank_struck_words(lines: Sequence[RawLine], vectors: list[RawBlock]) -> bool:
    """Blank the letters that a line runs through, take those lines out of `vectors`, and say whether there were any.

    The letters keep their room, so that the rest of the line still reads as one line.
    """
    rules = sorted(
        ((box[1] + box[3]) / 2, index)
        for index, vector in enumerate(vectors)
        if (box := vector["bbox"])[2] - box[0] > SHORTEST_POINTS and box[3] - box[1] < THICKEST_POINTS
    )
    heights = [height for height, _ in rules]
    crossed: dict[int, list[tuple[RawChar, float]]] = defaultdict(list)
    for line in filter(is_level, lines) if rules else ():
        for span in line["spans"]:
            size, baseline = span["size"], span["origin"][1]
            first, stop = bisect(heights, baseline - HEIGHT[1] * size), bisect(heights, baseline - HEIGHT[0] * size)
            for _, index in rules[first:stop]:
                x0, _, x1, _ = vectors[index]["bbox"]
                if x0 < span["bbox"][2] and span["bbox"][0] < x1:
                    crossed[index] += ((char, size) for char in span["chars"] if x0 < centre_x(char) < x1)
    strikes = [index for index, chars in crossed.items() if chars and _is_strike(vectors, index, chars)]
    for index in sorted(strikes, reverse=True):
        del vectors[index]
        for char, _ in crossed[index]:
            char["c"] = NO_LETTER if char["c"].strip() else char["c"]
    return bool(strikes)


def _is_strike(vectors: Sequence[RawBlock], index: int, crossed: Sequence[tuple[RawChar, float]]) -> bool:
    rule = vectors[index]
    x0, y0, x1, y1 = rule["bbox"]
    size = max(size for _, size in crossed)
    boxes = [char["bbox"] for char, _ in crossed]
    overhang = max(min(box[0] for box in boxes) - x0, x1 - max(box[2] for box in boxes))
    thickness = (y1 - y0) / (2 if rule["stroked"] else 1)  # MuPDF pads a stroke by its width on each side
    return (
        thickness < min(THICKEST * size, (x1 - x0) / 2)
        and overhang < OVERHANG * size
        and sum(box[2] - box[0] for box in boxes) > LETTERED_SHARE * (x1 - x0)
        and any(char["c"].isalnum() or char["c"] == NO_LETTER for char, _ in crossed)
        and contrast(rule["color"], WHITE, rule["alpha"]) > FAINTEST
        and not any(_hides(later, (x0 + x1) / 2, y0, y1) for later in vectors[index + 1 :])
    )


def _hides(vector: RawBlock, x: float, y0: float, y1: float) -> bool:
    """A label is often set on a patch over a line."""
    box = vector["bbox"]
    return not vector["stroked"] and box[0] < x < box[2] and box[1] < y0 - 1 and y1 + 1 < box[3]
