"""From a page's characters to segments of lines.

Files store characters in any order, with or without spaces, so both order and spaces come from positions.
Distances are in ems, the size of the type.
"""

import contextlib
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from tools.readers.pdf.page.characters import RawLine, RawSpan, is_level
from tools.readers.pdf.page.glyphs import EQUATION_FONT, EQUATION_GLYPHS, SUPERSCRIPTS
from tools.readers.pdf.page.letter_spacing import (
    SPREAD_WORD,
    closed_up,
    has_spaces_between_letters,
    letter_spacing,
    touch,
)
from tools.readers.pdf.pages import Line, Rect, Style

TOUCHING = 0.13
WORD_GAP = 0.15
MIXED_SCRIPT_GAP = 0.3  # word processors pad the join between Hangul and digits without meaning a space
SEGMENT_GAP = 1.2
OTHER_TEXT_GAP = 0.85  # enough where the two sides are stored apart
STEP_BACK = 0.7
ROW_STEP = 0.34
ROW_SPREAD = 0.7
SMALL_TYPE = 0.8
RAISED = 0.2
OVERPRINT = 0.12
ASCENT, DESCENT = 0.85, 0.2

BOLD_FLAG = 16
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|[-_ ](?:E?B|[6-9]00)$", re.IGNORECASE)
_SPACES = frozenset(" \t\n\r\xa0\u3000\u3164" + "".join(map(chr, [*range(9), *range(0x2000, 0x200B)])))
_HEIGHT = attrgetter("baseline", "style.size")
_LETTER = re.compile("[A-Za-z\u00c0-\u1fff\u3040-\u30ff\u4e00-\u9fff가-힣]")
_MIXED_SCRIPTS = re.compile("[가-힣][0-9A-Za-z%]|[0-9A-Za-z%][가-힣]")


@dataclass(slots=True)
class Word:
    """Characters that touch. A space that stands alone is a word with no text."""

    text: str
    x0: float
    x1: float
    baseline: float
    style: Style
    order: int
    space_after: bool = False
    top: float | None = None  # only for a line that runs up or down the page


@lru_cache(maxsize=4096)
def _style(font: str, size: float, bold: bool, color: int) -> Style:
    name = font.encode(errors="replace").decode()
    with contextlib.suppress(UnicodeError):  # MuPDF reads a Korean font's name as Latin-1
        name = name.encode("latin-1").decode()
    return Style(name, max(round(size, 1), 0.1), bold or bool(_BOLD_NAME.search(name)), color)


def _style_of(span: RawSpan) -> Style:
    bold = span["flags"] & BOLD_FLAG
    return _style(span["font"], span["size"], bool(bold), span["color"])


def read_words(raw_lines: Sequence[RawLine], outlined: Sequence[Rect]) -> list[Word]:
    """Text inside `outlined` is bold. Slanted text is a watermark, and is left out."""
    words: list[Word] = []
    for order, line in enumerate(raw_lines):
        spans = line["spans"]
        if spans and is_level(line):
            main = spans[0] if len(spans) == 1 else max(spans, key=lambda span: span["size"] ** 2 * len(span["chars"]))
            middle = main["origin"][1] - main["size"] / 3
            outlines = [area for area in outlined if area.y0 < middle < area.y1]
            for span in spans:
                found = _split_span(span if span is main else _beside(span, main), order)
                words += _with_bold(found, outlines) if outlines else found
        elif spans and abs(line["dir"][1]) > 0.99:
            x0, y0, x1, y1 = line["bbox"]
            if text := " ".join("".join(char["c"] for span in spans for char in span["chars"]).split()):
                words.append(Word(text, x0, x1, y1, _style_of(spans[0]), order, top=y0))
    return words


def _beside(span: RawSpan, main: RawSpan) -> RawSpan:
    """Raised and lowered characters belong to the line of their larger neighbours."""
    if span["size"] >= SMALL_TYPE * main["size"]:
        return span
    chars = span["chars"]
    if span["origin"][1] < main["origin"][1] - RAISED * span["size"] and all(char["c"].isdecimal() for char in chars):
        # Set as plain digits, a footnote's mark would change the number beside it.
        chars = [{**char, "c": char["c"].translate(SUPERSCRIPTS)} for char in chars]
    return {**span, "chars": chars, "origin": main["origin"]}


def _split_span(span: RawSpan, order: int) -> list[Word]:
    """This runs for every character of the file."""
    style, baseline = _style_of(span), span["origin"][1]
    ahead, back = TOUCHING * style.size, -STEP_BACK * style.size
    words: list[Word] = []
    text, start, end, limit = "", 0.0, 0.0, ahead
    for char in span["chars"]:
        letter = char["c"]
        x0, _, x1, _ = char["bbox"]
        if text:
            gap = x0 - end
            if not back < gap < limit:
                words.append(Word(text, start, end, baseline, style, order))
            elif letter in _SPACES:
                words.append(Word(text, start, end, baseline, style, order, True))
                text = ""
                continue
            else:
                text += letter
                # Where letters overlap, even a small gap is the place of a character that is stored elsewhere.
                end, limit = x1, ahead if gap >= 0.0 else ahead + gap if gap > -ahead else 0.01
                continue
        if letter in _SPACES:
            text, start = "", (x0 + x1) / 2
            words.append(Word(text, start, start, baseline, style, order, True))
        else:
            text, start, end = letter, x0, x1
    if text:
        words.append(Word(text, start, end, baseline, style, order))
    for word in words if EQUATION_FONT in style.font else ():
        word.text = word.text.translate(EQUATION_GLYPHS)
    return words


@lru_cache(maxsize=4096)
def _bold(style: Style) -> Style:
    return style._replace(bold=True)


def _with_bold(words: list[Word], outlines: list[Rect]) -> list[Word]:
    for word in words:
        x0, x1 = word.x0, word.x1
        covered = sum([min(area.x1, x1) - max(area.x0, x0) for area in outlines if area.x0 < x1 and x0 < area.x1])
        if covered > (x1 - x0) / 2:
            word.style = _bold(word.style)
    return words


def read_segments(page: int, words: list[Word], upright_rules: Sequence[Rect]) -> list[Line]:
    """Stretches of text with no wide gap or ruled line in them."""
    segments = [
        Line(page, word.text, word.x0, word.top, word.x1, word.baseline, word.style, len(word.text), word.order)
        for word in words
        if word.top is not None
    ]
    for row in _rows([word for word in words if word.top is None]):
        middle = row[0].baseline - row[0].style.size / 3
        walls = sorted(rule.x0 for rule in upright_rules if rule.y0 <= middle <= rule.y1)
        segments += (_join(page, stretch) for stretch in _stretches(row, walls))
    return segments


def _rows(words: list[Word]) -> Iterator[list[Word]]:
    by_height: dict[tuple[float, float], list[Word]] = {}
    for height, run in groupby(words, key=_HEIGHT):
        by_height.setdefault(height, []).extend(run)
    row: list[Word] = []
    first = last = last_size = 0.0
    for baseline, size in sorted(by_height, key=lambda key: key[0] - key[1] / 3):
        middle, em = baseline - size / 3, max(size, last_size) if size < 2 * last_size < 4 * size else size
        if row and (middle - last > ROW_STEP * em or middle - first > ROW_SPREAD * em):
            yield sorted(row, key=attrgetter("x0"))
            row = []
        if not row:
            first = middle
        row += by_height[baseline, size]
        last, last_size = middle, size
    if row:
        yield sorted(row, key=attrgetter("x0"))


def _stretches(row: list[Word], walls: list[float]) -> Iterator[list[Word]]:
    stretch: list[Word] = []
    for word in row:
        if not stretch:
            stretch = [word] if word.text else []
            continue
        last = stretch[-1]
        if not word.text:
            last.space_after |= word.x0 > last.x1 - WORD_GAP * last.style.size
        elif word.text == last.text and word.x0 - last.x0 < OVERPRINT * word.style.size:
            last.style = _bold(last.style)  # printed twice to look bold
        elif (walls or word.x0 - last.x1 > OTHER_TEXT_GAP * word.style.size) and _are_apart(last, word, walls):
            yield stretch
            stretch = [word]
        else:
            stretch.append(word)
    if stretch:
        yield stretch


def _are_apart(word: Word, after: Word, walls: list[float]) -> bool:
    gap = (after.x0 - word.x1) / after.style.size
    if gap > OTHER_TEXT_GAP and (
        gap > SEGMENT_GAP
        or (word.order != after.order and (word.style.size != after.style.size or not word.space_after))
    ):
        return True
    return bool(walls) and bisect(walls, (word.x0 + word.x1) / 2) != bisect(walls, (after.x0 + after.x1) / 2)


def _join(page: int, words: list[Word]) -> Line:
    spaced = has_spaces_between_letters(words)
    spacing = letter_spacing(words, spaced)
    style = next((word.style for word in words if _LETTER.search(word.text)), words[0].style)
    text, lead, last = "", 0, None
    for word in words:
        if last:
            gap = (word.x0 - last.x1 - spacing) / word.style.size
            if (
                gap >= MIXED_SCRIPT_GAP
                or (last.space_after and not (spaced or touch(last, word)))
                or (gap >= WORD_GAP and not _is_mixed(last, word))
            ):
                text += " "
        if not lead and word.style is not style and _looks_different(word, style):
            lead = len(text.rstrip())
        text += word.text
        last = word
    if SPREAD_WORD.search(text):
        text, lead = closed_up(text), len(closed_up(text[:lead]))
    main = words[0]
    for word in words[1:4]:  # the widest; `max` with a key takes twice as long
        if word.x1 - word.x0 > main.x1 - main.x0:
            main = word
    top, bottom = main.baseline - ASCENT * main.style.size, main.baseline + DESCENT * main.style.size
    end = words[-1]
    line = Line(page, text, words[0].x0, top, end.x1, bottom, style, lead or len(text), main.order, end.space_after)
    line.unspaced = spaced and " " not in text
    return line


def _is_mixed(word: Word, after: Word) -> bool:
    return bool(_MIXED_SCRIPTS.match(word.text[-1] + after.text[0]))


def _looks_different(word: Word, style: Style) -> bool:
    """Digits and signs often come from another font than the letters around them."""
    return word.style != style and bool(_LETTER.search(word.text))
