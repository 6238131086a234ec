"""Tidying what OCR reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from tools.readers.pdf.page.words import Word
from tools.readers.pdf.pages import Line, Style

SAME_TYPE = 0.3  # OCR guesses each line's size from its tallest letters
NEW_ROW = 14  # points
ECHO_REACH = 0.8  # ems
KOREAN_GAP, LATIN_GAP = 0.38, 0.12  # ems between words
_HANGUL = re.compile("[가-힣]")
_MEANINGFUL = re.compile(r"[가-힣]|[A-Za-z]{3,}|\d[\d,.]*")


@dataclass(frozen=True, slots=True)
class Tesseract:
    folder: str
    languages: str  # as Tesseract writes them: "kor+eng"
    lacks_korean: bool


class Glyph(NamedTuple):
    text: str
    x0: float
    x1: float
    baseline: float


def recognised_words(glyphs: Sequence[Glyph]) -> list[Word]:
    """In Korean only Tesseract's order and left edges are sound: its boxes are often twice too wide and too deep."""
    rows = _without_echoes(_rows(glyphs))
    sizes = [_size_of(row) for row in rows]
    usual = median(size for size, row in zip(sizes, rows, strict=True) for _ in row) if rows else 0
    words: list[Word] = []
    for order, (row, size) in enumerate(zip(rows, sizes, strict=True)):
        style = Style("OCR", max(1, round(usual if abs(size - usual) < SAME_TYPE * usual else size)), False, 0)
        korean = [glyph.baseline for glyph in row if _HANGUL.match(glyph.text)]
        baseline = min(korean) if korean else median(glyph.baseline for glyph in row)
        word = Word("", row[0].x0, row[0].x0, baseline, style, order)
        for glyph in row:
            gap = KOREAN_GAP if _HANGUL.search(word.text[-1:] + glyph.text) else LATIN_GAP
            if glyph.x0 - word.x1 > gap * size:
                words.append(replace(word, space_after=True))
                word = Word("", glyph.x0, glyph.x0, baseline, style, order)
            word.text += glyph.text
            word.x1 = max(word.x1, min(glyph.x1, glyph.x0 + size))
        words.append(word)
    return words


def _rows(glyphs: Sequence[Glyph]) -> list[list[Glyph]]:
    rows = [[glyph] for glyph in glyphs[:1]]
    for before, glyph in pairwise(glyphs):
        if glyph.x0 < before.x0 - NEW_ROW or abs(glyph.baseline - before.baseline) > NEW_ROW:
            rows.append([])
        rows[-1].append(glyph)
    return rows


def _without_echoes(rows: list[list[Glyph]]) -> list[list[Glyph]]:
    """In large type, Tesseract reads the lower parts of Korean syllables again, as a row of their own."""
    shapes = [
        (sum(bool(_HANGUL.match(glyph.text)) for glyph in row), median(glyph.baseline for glyph in row), _size_of(row))
        for row in rows
    ]

    def is_echo(row: list[Glyph], syllables: int, baseline: float) -> bool:
        return any(
            more > syllables and abs(level - baseline) < ECHO_REACH * size
            for other, (more, level, size) in zip(rows, shapes, strict=True)
            if other[0].x0 - size < row[0].x0 < other[-1].x0
        )

    return [row for row, shape in zip(rows, shapes, strict=True) if not is_echo(row, *shape[:2])]


def _size_of(row: list[Glyph]) -> float:
    """A Korean syllable is about an em wide, and a Latin letter half of one."""
    steps = [(after.x0 - glyph.x0) * (1 if _HANGUL.match(glyph.text) else 2) for glyph, after in pairwise(row)]
    return max(1.0, median(steps) if steps else row[0].x1 - row[0].x0)


def is_noise(line: Line) -> bool:
    """What OCR makes of a drawing or of display type."""
    text = line.text.replace(" ", "")
    meaningful = sum(map(len, _MEANINGFUL.findall(line.text)))
    return meaningful < 2 or meaningful < len(text) / 2
