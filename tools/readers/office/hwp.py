"""HWP 5, the binary format of the Hangul word processor. The offsets are those of Hancom's published specification.

syhwp decrypts and splits the records. They are read here because its own reading runs a cell's paragraphs together,
mixes running heads into the text and has no automatic numbers.
"""

import re
import struct
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from tools.document.blocks import Block, Content
from tools.document.model import SourceFile
from tools.readers.office.containers import ZIP_START, reporting_damage
from tools.readers.office.counters import Level
from tools.readers.office.grids import MarkupCell, grid_blocks
from tools.readers.office.hangul import HEAD_KINDS, SERIES, UNITS_IN_A_POINT, Head, Shapes, equation, overlapped
from tools.readers.office.hwp_records import Record, open_hwp
from tools.readers.office.hwpx import read_hwpx
from tools.readers.office.outline import content_of
from tools.readers.office.paragraphs import with_mark
from tools.readers.omissions import Look

ID_MAPPINGS, CHARACTER_SHAPE, NUMBERING, PARAGRAPH_SHAPE = 17, 21, 23, 25
PARAGRAPH, TEXT, RUNS, CONTROL, LIST, SHAPE, TABLE, PICTURE, EQUATION = 66, 67, 68, 71, 72, 76, 77, 85, 88
LEVELS = 7
LINE_SHAPES = 13  # those after them are "3D", which Hangul writes on text that has no line through it
FIRST_CAPTION_COUNTER = 3  # of pictures; the counters before it are of pages and notes
CHARACTERS = {9: " ", 10: "\n", 24: "-", 30: " ", 31: " "}
ANCHORS = (1, 2, 3, 11, 12, 14, 15, 16, 17, 18, 21, 22, 23)  # each stands for the paragraph's next control
# In UTF-16: a control character with its seven units of data, one with none, or plain text.
_PIECE = re.compile(rb"([\x01-\x09\x0b\x0c\x0e-\x17])\0.{14}|([\0-\x1f])\0|(?:[^\0-\x1f].|.[^\0])++", re.DOTALL)


def read_hwp(file: SourceFile) -> Content:
    if file.content.startswith(ZIP_START):  # renamed for a site that takes only .hwp
        return read_hwpx(file)
    with reporting_damage(file.name, "a Hangul document"):
        opened = open_hwp(file)
        reader = _Reader(_shapes(opened.shapes.all(ID_MAPPINGS)[0]))
        blocks = [block for section in opened.sections for block in reader.blocks(section.children)]
    content = content_of(file.name, blocks, reader.shapes.omissions)
    tracked = f"{file.name} tracks changes, so deleted words may be in its text. Accept them, or save it as HWPX."
    return replace(content, warnings=(*content.warnings, *[tracked] * opened.tracks_changes))


def _shapes(info: Record) -> Shapes:
    return Shapes(
        looks=dict(enumerate(map(_look, info.all(CHARACTER_SHAPE)))),
        heads=dict(enumerate(map(_head, info.all(PARAGRAPH_SHAPE)))),
        numberings=dict(enumerate(map(_levels, info.all(NUMBERING)), 1)),
    )


def _bits(value: int, first: int, count: int) -> int:
    return (value >> first) & ((1 << count) - 1)


def _look(shape: Record) -> Look:
    (flags,) = shape.numbers("I", 46)
    if _bits(flags, 18, 3) and _bits(flags, 26, 4) < LINE_SHAPES:
        return "struck"
    return "raised" if _bits(flags, 15, 1) else "plain"


def _head(shape: Record) -> Head:
    flags, numbering = shape.numbers("I26xH")
    return Head(HEAD_KINDS[_bits(flags, 23, 2)], numbering, _bits(flags, 25, 3))


def _levels(numbering: Record) -> dict[int, Level]:
    levels, offset, series = {}, 0, dict(enumerate(SERIES.values()))
    for depth in range(LEVELS):
        flags, length = numbering.numbers("I8xH", offset)
        levels[depth] = Level(numbering.string(offset + 12), series.get(_bits(flags, 5, 4), "1"))
        offset += 14 + 2 * length
    has_starts = len(numbering.data) >= offset + 2 + 4 * LEVELS  # since version 5.0.2.5
    starts = numbering.numbers(f"{LEVELS}I", offset + 2) if has_starts else (1,) * LEVELS
    return {depth: replace(level, start=max(1, starts[depth])) for depth, level in levels.items()}


class _Reader:
    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes

    def blocks(self, records: list[Record]) -> list[Block]:
        blocks: list[Block] = []
        for record in records:
            if record.tag == PARAGRAPH:
                anchored: list[Block] = []
                text = "".join(self._texts(record, anchored))
                blocks += [*self.shapes.paragraph(text, *record.numbers("H", 8)), *anchored]
            else:
                blocks += self.blocks(record.children)
        return blocks

    def _texts(self, paragraph: Record, anchored: list[Block]) -> Iterator[str]:
        """The text of a paragraph's runs. Its tables, text boxes and notes are added to `anchored`."""
        data = b"".join(record.data for record in paragraph.all(TEXT))
        runs = [run for record in paragraph.all(RUNS) for run in struct.iter_unpack("<II", record.data)] or [(0, 0)]
        starts, controls = [2 * start for start, _ in runs], iter(paragraph.all(CONTROL))
        for piece in _PIECE.finditer(data):
            if code := piece[1] or piece[2]:
                control = next(controls, None) if ord(code) in ANCHORS else None
                yield self._control(control, anchored) if control else CHARACTERS.get(ord(code), "")
                continue
            first, stop = bisect_right(starts, piece.start()), bisect_right(starts, piece.end() - 1)
            for run, (start, end) in enumerate(pairwise([piece.start(), *starts[first:stop], piece.end()]), first - 1):
                yield self.shapes.shown(data[start:end].decode("utf-16-le", "ignore"), runs[run][1])
        yield from (self._control(control, anchored) for control in controls)

    def _control(self, control: Record, anchored: list[Block]) -> str:
        """The text that a control stands for in its line. Running heads, memos and hidden comments have none."""
        kind = control.data[3::-1]
        match kind:
            case b"tbl ":
                anchored += self._table(control)
            case b"fn  " | b"en  ":
                mark = self.shapes.next_note_mark()
                anchored += with_mark(mark, self.blocks(control.children))
                return mark
            case b"secd":
                (self.shapes.outline,) = control.numbers("H", 18)
            case b"eqed":
                return "".join(f" {equation(record.string(4))} " for record in control.all(EQUATION))
            case b"tcps":
                return overlapped(control.string(4))
            case b"tdut":  # words with a gloss over them
                return control.string(4)
            case b"atno":
                flags, number = control.numbers("IH", 4)
                return str(number) if _bits(flags, 0, 4) >= FIRST_CAPTION_COUNTER else ""
            case b"gso ":
                if any(shape.all(PICTURE) for shape in control.all(SHAPE)):
                    self.shapes.omissions.add_picture(control.numbers("I", 16)[0] / UNITS_IN_A_POINT)
                anchored += self.blocks(control.children)
        return ""

    def _table(self, control: Record) -> list[Block]:
        """Its caption comes before its own record, and after that each cell's paragraphs follow the cell's record."""
        records = control.children
        own = [record.tag for record in records].index(TABLE)
        caption, cells = self.blocks(records[:own]), []
        starts = [index for index in range(own, len(records)) if records[index].tag == LIST]
        for start, stop in pairwise([*starts, len(records)]):
            column, row, columns, rows = records[start].numbers("4H", 8)
            cells.append(MarkupCell(row, column, self.blocks(records[start:stop]), max(1, rows), max(1, columns)))
        return [*caption, *grid_blocks(cells)]
