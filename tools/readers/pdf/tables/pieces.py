"""The printed lines of a table that has no upright rules, as pieces of text that each lie in one cell."""

import re
from bisect import bisect, bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from tools.readers.cell_values import is_figure
from tools.readers.pdf.page.reading_order import SAME_ROW, join_segments
from tools.readers.pdf.page.words import ASCENT, DESCENT, Word, read_segments
from tools.readers.pdf.pages import Line, Rect
from tools.readers.pdf.paragraphs.wraps import starts_item

FIGURE_GAP = 0.45  # ems; more than the space in "10 000"
BULLET_GAP = 2.5  # ems
LONGEST_MARKER = 6  # characters

_LEADER = re.compile(r"[.·…‥ㆍ]{4,}|…{2,}")
_TYPED_RULE = re.compile(r"[-_=─━ ]{12,}")
_TWO_FIGURES = re.compile(r"[\d%)] [-–−($€£]?\d")

Strip = list[Line]  # the pieces that are level with one another, from the left


def runs_level(line: Line) -> bool:
    """A line that runs up or down the page is as tall as its text is long."""
    return line.x1 - line.x0 > 2 * line.size or abs((line.y1 - line.y0) / line.size - ASCENT - DESCENT) < 0.02


def strips_of(segments: Sequence[Line]) -> list[Strip]:
    """From the top down."""
    strips: list[Strip] = []
    level = reach = 0.0
    for segment in sorted(segments, key=lambda segment: segment.y0 + segment.y1):
        if strips and segment.middle - level < reach:
            strips[-1].append(segment)
        else:
            strips.append([segment])
            level, reach = segment.middle, SAME_ROW * segment.size
    for strip in strips:
        strip.sort(key=lambda segment: segment.x0)
    return strips


def with_markers_joined(strip: Strip) -> Strip:
    """A bullet or an item's number is no column of its own."""
    joined = strip[:1]
    for piece in strip[1:]:
        last = joined[-1]
        marks = len(last.text) <= LONGEST_MARKER and (starts_item(f"{last.text} X") or not last.text.isprintable())
        is_near = piece.x0 - last.x1 < BULLET_GAP * piece.size
        if marks and (len(joined) == 1 or is_near) and any(map(str.isalpha, piece.text[:4])):
            joined[-1] = join_segments([last, piece])
        else:
            joined.append(piece)
    return joined


def is_typed_rule(strip: Strip) -> bool:
    return all(_TYPED_RULE.fullmatch(piece.text) for piece in strip)


class PageWords:
    """The words that a page's segments were made of, for cutting a segment that runs through several cells."""

    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words

    @cached_property
    def _downwards(self) -> list[Word]:
        return sorted((word for word in self._words if word.text), key=lambda word: word.baseline)

    def of(self, piece: Line) -> list[Word]:
        first = bisect_left(self._downwards, piece.middle, key=lambda word: word.baseline)
        stop = bisect(self._downwards, piece.y1 + piece.size / 8, key=lambda word: word.baseline)
        inside = (word for word in self._downwards[first:stop] if piece.x0 <= (word.x0 + word.x1) / 2 <= piece.x1)
        return sorted(inside, key=lambda word: word.x0)

    def cut(self, piece: Line, places: Sequence[float]) -> Strip:
        return _pieces(piece, self.of(piece), places) if places else [piece]

    def apart(self, piece: Line) -> Strip:
        """Cut a piece between figures that stand close together, and at a row of dots, which is left out."""
        has_leader = _LEADER.search(piece.text)
        if not has_leader and not _TWO_FIGURES.search(piece.text):
            return [piece]
        words = [short for word in self.of(piece) if (short := _without_leader(word)).text]
        places = [
            (word.x1 + after.x0) / 2
            for word, after in pairwise(words)
            if is_figure(word.text) and is_figure(after.text) and after.x0 - word.x1 > FIGURE_GAP * piece.size
        ]
        return _pieces(piece, words, places) if places or has_leader else [piece]


def _pieces(piece: Line, words: list[Word], places: Sequence[float]) -> Strip:
    """Nothing is cut unless the words make up all of the piece, so that no text can be lost."""
    if "".join(word.text for word in words) != _LEADER.sub("", piece.text).replace(" ", ""):
        return [piece]
    walls = [Rect(x, piece.y0 - piece.size, x, piece.y1 + piece.size) for x in places]
    return [replace(part, boxed=piece.boxed) for part in read_segments(piece.page, words, walls)]


def _without_leader(word: Word) -> Word:
    leader = _LEADER.search(word.text)
    if not leader or leader.end() < len(word.text):
        return word
    text = word.text[: leader.start()]
    return replace(word, text=text, x1=min(word.x1, word.x0 + len(text) * word.style.size / 2))
