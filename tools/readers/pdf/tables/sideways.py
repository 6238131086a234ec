"""Tables that are turned on their side on a page whose other text is upright."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tools.readers.pdf.page.characters import RawLine
from tools.readers.pdf.pages import Item, LineGroup, Rect
from tools.readers.pdf.tables.pieces import runs_level

FEWEST_LINES = 6
UPRIGHT_SHARE = 0.75  # of a table's lines; fewer are the turned labels of an upright table


def sideways_turns(lines: Sequence[RawLine]) -> int:
    """The quarter turns that would stand a sideways table up, or 0. Index tabs make one row at each edge at most."""
    for turns, direction in ((1, -1), (3, 1)):
        turned = [line for line in lines if direction * line["dir"][1] > 0.99]
        rows = Counter(round(line["bbox"][0] / 4) for line in turned)
        if len(turned) >= FEWEST_LINES and sum(count > 1 for count in rows.values()) > 1:
            return turns
    return 0


def turned_back(items: Sequence[Item], turns: int, turned_page: Rect) -> Iterator[LineGroup]:
    """The tables among the items of a turned page, at their places on the page as it was.

    The lines in their cells keep their turned positions, which show how they wrap, and note the turns.
    """

    def back(area: Item) -> Rect:
        x0, y0, x1, y1 = area.x0, area.y0, area.x1, area.y1
        if turns == 1:
            return Rect(y0, turned_page.width - x1, y1, turned_page.width - x0)
        return Rect(turned_page.height - y1, x0, turned_page.height - y0, x1)

    for group in items:
        if isinstance(group, LineGroup) and _is_upright_table(group):
            for line in group.lines:
                for part in [part for cell in line.cells for part in cell] or [line]:
                    part.turns = turns
            yield LineGroup(*back(group), [replace(x, **back(x)._asdict()) if x.cells else x for x in group.lines])


def _is_upright_table(group: LineGroup) -> bool:
    rows = [line for line in group.lines if line.cells]
    parts = [part for row in rows for cell in row.cells for part in cell]
    return len(rows) > 1 and sum(map(runs_level, parts)) > UPRIGHT_SHARE * len(parts)
