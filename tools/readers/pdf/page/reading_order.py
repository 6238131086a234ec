"""Reading order: columns and facing pages one after the other, and within each from the top down."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, median_high

from tools.readers.pdf.pages import Item, Line, LineGroup, bounds, lines_of
from tools.readers.pdf.paragraphs.wraps import starts_item

GUTTER_ZONE = (0.25, 0.8)  # of the text's width
SLACK = 2.0  # points
FILLED_LINE = 0.6  # of a column's width
NARROWEST_COLUMN = 9  # ems
COLUMN_BALANCE = 0.6
SWITCH_SHARE = 0.2
HEAD_START = 5  # ems by which a second column may start lower than the first
FEWEST_ROWS = 7
MANY_LINES = 15
NOTE_WIDTH = 0.3  # of the text's width
NOTE_SIZE = 0.92  # of the text's size
PANEL_LABEL = 5  # characters
SAME_ROW = 0.45  # ems
_WORDS = re.compile(r"[^\W\d_]{2}")


def in_reading_order(items: Sequence[Item], *, margin: float = 0) -> list[Line]:
    """Segments that share a row become one line. `margin` is the right edge of the text, where it is known."""
    if not items:
        return []
    items = sorted(items, key=lambda item: item.y0)
    may_have_columns = len(items) > 5 or sum(isinstance(item, LineGroup) for item in items) > 1
    gutter = _best_gutter(items) if may_have_columns else None
    if gutter is None:
        return _top_down(_with_panel_labels(_with_margin_notes(items)), margin)
    lines: list[Line] = []
    across: list[Item] = []
    for band, spanning in _bands(items, gutter):
        left, right = _sides(band, gutter)
        if _are_columns(left, right):
            lines += _top_down(across, margin) + in_reading_order(left) + in_reading_order(right, margin=margin)
            across = []
        else:
            across += band
        across += spanning
    return lines + _top_down(across, margin)


def _best_gutter(items: Sequence[Item]) -> float | None:
    """The left edge of a second column is where several lines start."""
    area = bounds(items)
    low, high = (area.x0 + share * area.width for share in GUTTER_ZONE)
    starts = Counter(int(item.x0) for item in items if low < item.x0 < high)
    candidates = {x for x, _ in starts.most_common(6)}
    # An outdented heading starts further left than its column's text.
    candidates |= {min(x for x in starts if x > common - 0.1 * area.width) for common in candidates}

    def in_columns(gutter: float) -> int:
        return sum(len(band) for band, _ in _bands(items, gutter) if _are_columns(*_sides(band, gutter)))

    count, gutter = max(((in_columns(x - SLACK), SLACK - x) for x in candidates), default=(0, 0))
    return -gutter if count else None


def _bands(items: Sequence[Item], gutter: float) -> list[tuple[list[Item], list[Item]]]:
    """Each stretch of the page that leaves the gutter free, with what crosses the gutter below it."""
    bands: list[tuple[list[Item], list[Item]]] = [([], [])]
    for item in items:
        if item.x0 < gutter < item.x1 - SLACK:
            bands[-1][1].append(item)
        elif bands[-1][1]:
            bands.append(([item], []))
        else:
            bands[-1][0].append(item)
    return bands


def _sides(band: list[Item], gutter: float) -> tuple[list[Item], list[Item]]:
    return [item for item in band if item.x0 < gutter], [item for item in band if item.x0 >= gutter]


def _are_columns(left: list[Item], right: list[Item]) -> bool:
    """As against labels and their values, or titles and their page numbers, which are read across."""
    if not left or not right:
        return False
    first, second = lines_of(left), lines_of(right)
    # The wide spaces of one justified line can leave a river that looks like a gutter.
    rows = sum(len({round(line.y1) for line in side}) for side in (first, second))
    if rows < FEWEST_ROWS or sum(bool(_WORDS.search(line.text)) for line in second) < 0.3 * len(second):
        return False
    one, other = bounds(left), bounds(right)
    reach = other.x0 - one.x0
    if reach < max(NARROWEST_COLUMN * first[0].size, COLUMN_BALANCE * other.width) or _are_notes(second, first):
        return False
    filled = FILLED_LINE * max(min(one.width, other.width), NARROWEST_COLUMN * first[0].size)
    if min(sum(line.x1 - line.x0 > filled for line in side) for side in (first, second)) >= 4:
        return True
    if min(len(first), len(second)) >= MANY_LINES and _level_share(first, second) < 0.5:
        return True
    # Short lines look like a table's, but a table is stored row by row and columns one after the other.
    stored = [item.x0 >= other.x0 for item in sorted([*left, *right], key=lambda item: item.order)]
    switches = sum(a != b for a, b in pairwise(stored))
    return (
        switches <= max(1, SWITCH_SHARE * min(len(left), len(right))) and other.y0 < one.y0 + HEAD_START * first[0].size
    )


def _level_share(first: list[Line], second: list[Line]) -> float:
    """The rows of a table are level with one another; the lines of two columns need not be."""
    heights = {round(line.y1) + step for line in first for step in (-1, 0, 1)}
    return sum(round(line.y1) in heights for line in second) / len(second)


def _are_notes(notes: Sequence[Line], text: Sequence[Line]) -> bool:
    return (
        bounds(notes).width < NOTE_WIDTH * bounds([*notes, *text]).width
        and median(line.size for line in notes) < NOTE_SIZE * max(text, key=lambda line: len(line.text)).size + 0.01
    )


def _with_margin_notes(items: list[Item]) -> list[Item]:
    """Small notes beside the text become blocks, each read just before the line that it is level with."""
    lines = [item for item in items if isinstance(item, Line)]
    if len(lines) < 8:
        return items
    width = bounds(lines).width
    wide = [line for line in lines if line.x1 - line.x0 > width / 2 and not line.footnote]
    if len(wide) < 3:
        return items
    size = median_high(line.size for line in wide)
    text = bounds([line for line in wide if line.size == size])
    beside = [line for line in lines if (line.x1 < text.x0 or line.x0 > text.x1) and line.size < NOTE_SIZE * size]
    beside = [line for line in beside if not line.footnote and line.y0 < text.y1 + 8 * size]
    if sum(bool(_WORDS.search(line.text)) for line in beside) < max(1, len(beside) / 2):
        return items
    notes: list[list[Line]] = []
    for line in _top_down(beside, 0):
        line.aside = True
        if notes and line.y0 - notes[-1][-1].y1 < line.size / 2:
            notes[-1].append(line)
        else:
            notes.append([line])
    taken = set(map(id, beside))
    blocks = [LineGroup(text.x0, note[0].y0 - size * 0.7, text.x1, note[-1].y1, note) for note in notes]
    return [*(item for item in items if id(item) not in taken), *blocks]


def _with_panel_labels(items: list[Item]) -> list[Item]:
    """A word or two beside a shaded panel is its label, and is read before it."""
    shaded = [item for item in items if isinstance(item, Line) and item.boxed and len(item.text) > PANEL_LABEL]
    labels: dict[float, list[Line]] = {}
    for item in items if shaded else ():
        if not isinstance(item, Line) or item.boxed or len(item.text) > PANEL_LABEL or not _WORDS.search(item.text):
            continue
        beside = [line for line in shaded if line.x0 > item.x1 and line.y0 < item.y1 and item.y0 < line.y1]
        if beside and not starts_item(item.text):
            top = beside[0].y0
            for line in reversed(shaded):
                top = line.y0 if line.y0 < top < line.y1 + line.size else top
            labels.setdefault(top, []).append(item)
    taken = {id(line) for label in labels.values() for line in label}
    blocks = [
        LineGroup(label[0].x0, top, label[0].x1, label[-1].y1, [replace(join_segments(label), aside=True, boxed=True)])
        for top, label in labels.items()
    ]
    return [*(item for item in items if id(item) not in taken), *blocks]


def _top_down(items: Sequence[Item], margin: float) -> list[Line]:
    rows: list[list[Line] | LineGroup] = []
    for item in sorted(items, key=lambda item: item.middle if isinstance(item, Line) else item.y0):
        last = rows[-1] if rows else None
        if isinstance(item, LineGroup):
            rows.append(item)
        elif isinstance(last, list) and item.middle - last[0].middle < SAME_ROW * max(item.size, last[0].size):
            last.append(item)
        else:
            rows.append([item])
    edge = max([margin, *(item.x1 for item in items if isinstance(item, Line))])
    left = min((item.x0 for item in items), default=0)
    lines = []
    for row in rows:
        if isinstance(row, LineGroup):
            lines += row.lines
        else:
            lines.append(join_segments(sorted(row, key=lambda segment: segment.x0)))
            lines[-1].left, lines[-1].margin = left, edge
    return lines


def join_segments(segments: Sequence[Line]) -> Line:
    if len(segments) == 1:
        return segments[0]
    # A bullet or a number in front says nothing about the style of the line.
    main = next((segment for segment in segments if _WORDS.search(segment.text)), segments[0])
    lead = offset = 0
    reached = False
    for segment in segments:
        reached |= segment is main
        if not reached or (segment.style == main.style and lead >= offset - 1):
            lead = offset + (segment.lead if reached else len(segment.text))
        offset += len(segment.text) + 1
    area = bounds(segments)
    text = " ".join(segment.text for segment in segments)
    return replace(main, text=text, lead=lead, space_after=segments[-1].space_after, **area._asdict())
