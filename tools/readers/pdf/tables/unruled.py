"""Tables that few rules or none show: runs of printed lines whose pieces stand in columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from tools.readers.header_rows import is_data
from tools.readers.pdf.pages import Line, Rect, bounds
from tools.readers.pdf.paragraphs.wraps import ends_sentence
from tools.readers.pdf.tables.cells import CellRow
from tools.readers.pdf.tables.columns import Columns, find_columns
from tools.readers.pdf.tables.headers import read_header
from tools.readers.pdf.tables.lookalikes import is_table, is_timeline, justified_lines, page_halves, running_heads
from tools.readers.pdf.tables.pieces import PageWords, Strip, is_typed_rule, strips_of, with_markers_joined
from tools.readers.pdf.tables.wrapped_rows import (
    EXTRA_SPACE,
    TIGHT,
    PrintedRow,
    as_one_row,
    read_body,
    with_labels_carried,
)

ROW_GAP = 3.2  # ems between two lines of a table, at most
LABEL_GAP = 1.3  # and up to a label over its columns
LARGER_TYPE = 1.15
HEADING_TYPE = 1.35  # more than a header row has
LONGEST_SPANNING = 45  # characters; a longer line across the columns is prose
MOST_LONE_LINES = 8
MOST_HEADER_LINES = 7
RULED_ACROSS = 0.7  # of the table's width
MOST_PIECES = 5000  # more than a page of a table has: a map or a chart

_OPENS_PART = re.compile(
    r"제\s?\d+\s?[조관장절](?:의\s?\d+)?\s?[(【\[]|\W?(?:Table|Figure|Exhibit|표|별표|그림)\s?[A-Z]?[-.]?\d"
)
_REMARK = re.compile(r"[(\[<【※*]|(?i:notes?|sources?)\s?:|주\s?\d?\)")


@dataclass(frozen=True, slots=True)
class UnruledTable:
    segments: list[Line]  # those of the page that it is made of
    rows: list[CellRow]
    header_rows: int


@dataclass(frozen=True, slots=True)
class _Printed:
    """A strip as the page has it, and as pieces."""

    segments: Strip
    pieces: Strip
    area: Rect

    @property
    def is_parted(self) -> bool:
        return len(self.pieces) > 1

    def gap_to(self, below: "_Printed") -> float:
        return (below.area.y0 - self.area.y1) / self.segments[0].size


def find_unruled(segments: Sequence[Line], words: PageWords, rules: Sequence[Rect]) -> list[UnruledTable]:
    """`rules` are the page's level ones. A page of two columns of prose may have a table in either, or across both."""
    if len(segments) > MOST_PIECES:
        return []
    strips = strips_of(segments)
    if sum(len(strip) > 1 for strip in strips) < 2:
        return []
    halves, prose = page_halves(segments)
    prose |= running_heads(strips)
    tables = list(_Finder(strips, words, rules, prose).tables())
    taken = {id(segment) for table in tables for segment in table.segments}
    for half in halves:
        tables += _Finder(strips_of([s for s in half if id(s) not in taken]), words, rules, set()).tables()
    return tables


class _Finder:
    def __init__(self, strips: list[Strip], words: PageWords, rules: Sequence[Rect], prose: set[int]) -> None:
        self._words, self._prose = words, prose | justified_lines(strips)
        self._lines = [_Printed(strip, with_markers_joined(strip), bounds(strip)) for strip in strips]
        typed = [line.area for line in self._lines if is_typed_rule(line.segments)]
        self._rules = [*rules, *(Rect(a.x0, (a.y0 + a.y1) / 2, a.x1, (a.y0 + a.y1) / 2) for a in typed)]
        self._free = 0  # the first line that no table has taken

    def tables(self) -> Iterator[UnruledTable]:
        run: list[int] = []
        for number, line in enumerate(self._lines):
            breaks = self._is_text(line, self._lines[run[-1]] if run else line)
            if run and (breaks or self._lines[number - 1].gap_to(line) > ROW_GAP or number - run[-1] > MOST_LONE_LINES):
                yield from self._tables_in(range(run[0], run[-1] + 1))
                run = []
            if line.is_parted and not breaks:
                run.append(number)
        if run:
            yield from self._tables_in(range(run[0], run[-1] + 1))

    def _is_text(self, line: _Printed, row: _Printed) -> bool:
        """Whether a line is a heading, a caption or prose, as seen from a row near it."""
        first = line.pieces[0]
        if _OPENS_PART.match(first.text) or any(id(segment) in self._prose for segment in line.segments):
            return True
        if line.is_parted or is_typed_rule(line.segments):
            return False
        is_larger = first.size > LARGER_TYPE * max(piece.size for piece in row.pieces)
        at_left = first.x0 < row.pieces[0].x1
        return is_larger or (at_left and ends_sentence(first.text) and first.text[-1] != ":")

    def _tables_in(self, run: range) -> Iterator[UnruledTable]:
        parted = [number for number in run if self._lines[number].is_parted]
        if len(parted) < 2:
            return
        run = range(parted[0], parted[-1] + 1)
        strips = {number: self._pieces(number) for number in run}
        columns = find_columns(list(strips.values()))
        if len(columns) < 2:
            return
        strips = {number: columns.cut(strip, self._words) for number, strip in strips.items()}
        size = median(piece.size for strip in strips.values() for piece in strip)
        if breaks := [number for number, strip in strips.items() if _interrupts(strip, columns, size)]:
            for start, stop in zip([run.start - 1, *breaks], [*breaks, run.stop], strict=True):
                yield from self._tables_in(range(start + 1, stop))
            return
        columns = find_columns(list(strips.values()))
        if len(columns) > 1 and (table := self._table(run, strips, columns)):
            yield table

    def _pieces(self, number: int) -> Strip:
        """Copies, since the lines stay as they are unless they prove to be a table."""
        line = self._lines[number]
        pieces = [] if is_typed_rule(line.segments) else line.pieces
        return [replace(part) for piece in pieces for part in self._words.apart(piece)]

    def _table(self, run: range, strips: dict[int, Strip], columns: Columns) -> UnruledTable | None:
        (left, label_end), right = columns.extents[0], columns.extents[-1][1]
        across = [
            rule
            for rule in self._rules
            if rule.x0 < label_end and min(rule.x1, right) - max(rule.x0, left) > RULED_ACROSS * (right - left)
        ]
        run = self._extended(run, columns, across)
        lines = [strip for number in run if (strip := strips.get(number) or self._pieces(number))]
        printed = [PrintedRow.of(strip, columns) for strip in lines]
        if len(printed) < 2:
            return None
        segments = [segment for number in run for segment in self._lines[number].segments]
        if is_timeline(lines):  # one row, so that each point's label is read whole
            self._free = run.stop
            return UnruledTable(segments, [as_one_row(printed, columns)], 1)
        count, is_marked = _count_header_lines(printed, len(columns), across)
        header = read_header(lines[:count], columns, self._rules)
        body = read_body(printed[count:], columns, across)
        if not is_table(header, body, has_marked_header=is_marked):
            return None
        self._free = run.stop
        return UnruledTable(segments, header + with_labels_carried(body), len(header))

    def _extended(self, run: range, columns: Columns, across: list[Rect]) -> range:
        """With the labels over the first line, and the wrapped ends of the last row."""
        start, stop = run.start, run.stop
        while start > self._free and self._adjoins(start - 1, start, LABEL_GAP, across):
            piece = self._lines[start - 1].pieces[0]
            is_centred = self._lines[start - 1].gap_to(self._lines[start]) < 0 and len(columns.under(piece)) == 1
            is_label = len(columns) > 2 or self._lines[start - 1].gap_to(self._lines[start]) < TIGHT / 2
            if not (is_centred or (columns.under(piece).start and is_label)) or ends_sentence(piece.text):
                break
            if len(piece.text) > LONGEST_SPANNING or _REMARK.match(piece.text):
                break
            start -= 1
        while stop < len(self._lines) and self._adjoins(stop, stop - 1, TIGHT, across):
            piece = self._lines[stop].pieces[0]
            under = columns.under(piece)
            is_centred = self._lines[stop - 1].gap_to(self._lines[stop]) < 0
            if len(under) > 1 or not (under.start or is_centred or piece.text[0].islower()):
                break
            stop += 1
        return range(start, stop)

    def _adjoins(self, number: int, row: int, gap: float, across: list[Rect]) -> bool:
        """Whether a lone line stands close to a line of the table, with no rule between them."""
        above, below = self._lines[min(number, row)], self._lines[max(number, row)]
        line = self._lines[number]
        if line.is_parted or above.gap_to(below) > gap or self._is_text(line, self._lines[row]):
            return False
        return not any(above.segments[0].middle < rule.y0 < below.segments[0].middle for rule in across)


def _interrupts(strip: Strip, columns: Columns, size: float) -> bool:
    """Whether a line is a heading, prose or a note, which ends the table above it. `size` is the table's type."""
    for piece in strip:
        under = columns.under(piece)
        is_wide = len(under) >= max(2, min(3, len(columns)))
        if len(piece.text) > LONGEST_SPANNING and len(under) > 1 and (len(strip) > 1 or len(columns) < 5):
            return True
        if is_wide and (not under.start or len(piece.text) > LONGEST_SPANNING or _REMARK.match(strip[0].text)):
            return True
    return bool(strip) and min(piece.size for piece in strip) > HEADING_TYPE * size


def _count_header_lines(printed: list[PrintedRow], width: int, across: list[Rect]) -> tuple[int, bool]:
    """How many lines the header takes, and whether a rule or its type marks it as one."""
    texts = [[row.text(column) for column in range(width)] for row in printed]
    top = range(min(MOST_HEADER_LINES, len(printed) - 1) + 1)
    data = [n for n in top if texts[n][0] and is_data(texts[n], texts[n + 1 :] or texts[1:n])]
    ruled = next((n for n in top[1:] if printed[n - 1].is_ruled_off(printed[n], across)), 0)
    if ruled and sum(n < ruled for n in data) < 2:
        return ruled, True
    labelled = next((n for n in top if texts[n][0]), 0)
    count = data[0] if data else max(1, labelled + (len(printed[labelled].pieces) > len(printed[0].pieces)))
    count = min(count, len(printed) - 1)
    while count > 1 and _opens_body(*printed[count - 2 : count + 1]):
        count -= 1
    is_bold = [all(p.style.bold for pieces in row.pieces.values() for p in pieces) for row in printed]
    return count, bool(count) and is_bold[0] and not any(is_bold[count:-1])


def _opens_body(above: PrintedRow, line: PrintedRow, below: PrintedRow) -> bool:
    """Whether a line over the first values is the title of a group of rows, or the top of a wrapped cell of theirs."""
    is_nearer_below = above.gap_to(line) > line.gap_to(below) + EXTRA_SPACE
    return list(line.pieces) == [0] or (is_nearer_below and len(line.pieces) < len(below.pieces))
