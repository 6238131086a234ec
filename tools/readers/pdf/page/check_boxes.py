"""Ticks and check boxes, which symbol fonts name as digits and letters, and forms draw as squares."""

from collections.abc import Sequence

from tools.readers.pdf.page.characters import RawBlock, RawLine, centre_x, single_char_line, text_of
from tools.readers.pdf.pages import Rect

TICKED, UNTICKED = "☑", "☐"
SIDE = (5.0, 18.0)  # points
MITRE_ROOM = 60.0  # points by which MuPDF widens the box of a stroke with a corner
LABEL_GAP = 2.0  # sides
_MARKS = frozenset("✓✔✗✘√∨●■VvXx")
_SYMBOL_FONTS = {
    "zapfdingbats": {"3": "✓", "4": "✔", "5": "✗", "6": "✘", "7": "✗", "8": "✘", "l": "●", "n": "■", "o": "☐"},
    "wingdings2": {"O": "✗", "P": "✓", "Q": "☒", "R": "☑", "S": "☒", "T": "☒", "£": "☐"},
    "wingdings": {"û": "✗", "ü": "✓", "ý": "☒", "þ": "☑", "x": "☒", "o": "☐", "¨": "☐"},
}
SYMBOL_AREA = 0xF000  # where Windows puts the codes of a symbol font


def name_symbols(lines: Sequence[RawLine]) -> None:
    for line in lines:
        for span in line["spans"]:
            if "ding" in (font := span["font"].lower()):
                family = font.rpartition("+")[2].partition("-")[0].replace(" ", "")
                names = _SYMBOL_FONTS.get(family.removesuffix("regular").removesuffix("itc"), {})
                for char in span["chars"]:
                    code = ord(char["c"])
                    char["c"] = names.get(chr(code - SYMBOL_AREA if code >> 8 == 0xF0 else code), char["c"])


def check_box_line(area: Rect, *, ticked: bool) -> RawLine:
    size = min(area.height, SIDE[1])
    box = area._replace(y0=area.centre[1] - size / 2, y1=area.centre[1] + size / 3)
    return single_char_line(TICKED if ticked else UNTICKED, box, size)


def read_drawn_boxes(lines: list[RawLine], vectors: list[RawBlock]) -> None:
    """Turn squares that stand before a label into ☑ and ☐, if one is ticked. With none ticked they are bullets."""
    squares = [vector for vector in vectors if vector["stroked"] and vector["isrect"] and _is_square(*vector["bbox"])]
    boxes = {area: _marks_in(area, lines, vectors) for area in {Rect(*square["bbox"]) for square in squares}}
    boxes = {area: marks for area, marks in sorted(boxes.items()) if _has_label(area, lines, marks)}
    if any(boxes.values()):
        taken = {id(mark) for marks in boxes.values() for mark in marks}
        taken |= {id(square) for square in squares if Rect(*square["bbox"]) in boxes}
        vectors[:] = [vector for vector in vectors if id(vector) not in taken]
        lines[:] = [line for line in lines if id(line) not in taken]
        lines += (check_box_line(area, ticked=bool(marks)) for area, marks in boxes.items())


def _is_square(x0: float, y0: float, x1: float, y1: float) -> bool:
    return SIDE[0] < x1 - x0 < SIDE[1] and abs(x1 - x0 - (y1 - y0)) < 1


def _marks_in(area: Rect, lines: Sequence[RawLine], vectors: Sequence[RawBlock]) -> list[RawLine | RawBlock]:
    def is_inside(part: RawLine | RawBlock) -> bool:
        box = Rect(*part["bbox"])
        return area.holds(*box.centre) and area.width / 5 < box.width < area.width + MITRE_ROOM

    drawn = [vector for vector in vectors if not vector["isrect"] and is_inside(vector)]
    return drawn + [line for line in lines if is_inside(line) and text_of(line).strip() in _MARKS]


def _has_label(area: Rect, lines: Sequence[RawLine], marks: Sequence[RawLine | RawBlock]) -> bool:
    """Whether text follows the square, and none but its mark is in it, as a boxed number would be."""
    level = [line for line in lines if line["bbox"][1] < area.centre[1] < line["bbox"][3] and line not in marks]
    letters = [centre_x(c) for line in level for span in line["spans"] for c in span["chars"] if c["c"].strip()]
    nearest = min((x for x in letters if x > area.x0), default=0)
    return area.x1 < nearest < area.x1 + (LABEL_GAP + 0.5) * area.width
