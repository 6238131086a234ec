"""The columns of a table that has no upright rules: the gaps that its lines leave in the same places."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from tools.readers.pdf.pages import Extent, Line
from tools.readers.pdf.tables.pieces import PageWords, Strip

BRIDGE_WEIGHT = 1.75  # lines that leave a gap, for each that runs across it

# In ems.
SLACK = 0.3  # by which a piece may reach into a column without being in it
WIDE_SPACE = 0.65
SNUG = 1.2  # by which a label may be wider than its column's values
IN_LINE = 0.4


@dataclass(frozen=True, slots=True)
class Columns:
    """Where the text of each column starts and ends."""

    extents: list[Extent]

    def __len__(self) -> int:
        return len(self.extents)

    def under(self, piece: Line) -> range:
        """The columns that a piece reaches into, or else the nearest."""
        slack = SLACK * piece.size
        reached = [n for n, (x0, x1) in enumerate(self.extents) if x0 < piece.x1 - slack and piece.x0 + slack < x1]
        if not reached:
            reached = [
                min(range(len(self)), key=lambda n: max(self.extents[n][0] - piece.x1, piece.x0 - self.extents[n][1]))
            ]
        return range(reached[0], reached[-1] + 1)

    def cut(self, strip: Strip, words: PageWords) -> Strip:
        """Cut the pieces that only run on into the next column because the two stand close together."""
        return [part for piece in strip for part in words.cut(piece, self._spaces(piece, words, len(strip) > 1))]

    def _spaces(self, piece: Line, words: PageWords, is_in_row: bool) -> list[float]:
        """Where a piece leaves each gap between its columns free. Nowhere, unless it leaves them all free."""
        under, slack, snug = self.under(piece), SLACK * piece.size, SNUG * piece.size
        spaces = list(pairwise(words.of(piece))) if len(under) > 1 else []
        places = []
        for (_, end), (start, _) in pairwise(self.extents[under.start : under.stop]):
            fitting = [
                (after.x0 - word.x1, (word.x1 + after.x0) / 2)
                for word, after in spaces
                if end - slack < after.x0 and word.x1 < start + slack
                if after.x0 - word.x1 > WIDE_SPACE * piece.size
                or (is_in_row and word.x1 < end + snug and start - snug < after.x0)
            ]
            if not fitting:
                return []
            places.append(max(fitting)[1])
        return places


class _Stretch(NamedTuple):
    x0: float
    x1: float
    line: int


def find_columns(strips: Sequence[Strip]) -> Columns:
    """From the lines that have several pieces."""
    pieces = [_Stretch(p.x0, p.x1, n) for n, strip in enumerate(strips) if len(strip) > 1 for p in strip]
    found = [(c[0].x0, max(p.x1 for p in c), {p.line for p in c}) for c in _columns(sorted(pieces))]
    return Columns([(x0, x1) for x0, x1, _ in _with_strays_joined(found)])


def _columns(pieces: list[_Stretch]) -> Iterator[list[_Stretch]]:
    """Pieces that overlap are one column, unless only a few of them bridge a gap that the rest leave."""
    overlapping: list[list[_Stretch]] = []
    reach = -math.inf
    for piece in pieces:
        if piece.x0 >= reach:
            overlapping.append([])
        overlapping[-1].append(piece)
        reach = max(reach, piece.x1)
    for group in overlapping:
        gap = _bridged_gap(group)
        yield from [group] if gap is None else _columns([p for p in group if not p.x0 <= gap < p.x1])


def _bridged_gap(pieces: list[_Stretch]) -> float | None:
    """The place where the lines that leave a gap most outweigh those that run across."""
    changes = [(x, sign * BRIDGE_WEIGHT) for piece in pieces for x, sign in ((piece.x0, -1), (piece.x1, 1))]
    for piece, after in pairwise(sorted(pieces, key=lambda piece: piece.line)):
        if piece.line == after.line and piece.x1 < after.x0:
            changes += [(piece.x1, 1), (after.x0, -1)]
    changes.sort()
    weights = dict(zip((x for x, _ in changes), accumulate(change for _, change in changes), strict=True))
    place = max(weights, key=weights.__getitem__)
    return place if weights[place] > 0 and any(piece.x0 <= place < piece.x1 for piece in pieces) else None


def _with_strays_joined(found: list[tuple[float, float, set[int]]]) -> list[tuple[float, float, set[int]]]:
    """A header that is set left or centred may stand clear of its own figures, which are set right."""
    while True:
        apart = [
            (after[0] - column[1], n)
            for n, (column, after) in enumerate(pairwise(found))
            if not column[2] & after[2] and min(len(column[2]), len(after[2])) <= 2
        ]
        if not apart:
            return found
        n = min(apart)[1]
        found[n : n + 2] = [(found[n][0], found[n + 1][1], found[n][2] | found[n + 1][2])]


def count_in_line(pieces: Sequence[Line]) -> int:
    """How many pieces of a column share its left edge, its right edge or its middle."""
    edges = [(piece.x0, piece.x1, (piece.x0 + piece.x1) / 2) for piece in pieces]
    usual = [median(edge) for edge in zip(*edges, strict=True)]
    return sum(
        any(abs(x - common) < IN_LINE * piece.size for x, common in zip(edge, usual, strict=True))
        for piece, edge in zip(pieces, edges, strict=True)
    )
