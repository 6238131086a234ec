"""Footnotes, which belong to the section that carries their mark and not to whatever ends the page."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from tools.readers.pdf.page.glyphs import SUPERSCRIPTS
from tools.readers.pdf.pages import Line, Page, Rect

RULE_LENGTH = (3, 25)  # ems
RULE_SHARE = 0.75  # of the text's width
RULE_GAP = 2.5  # ems down to the first note
_MARK = re.compile(r"(?:주\s?)?\d{1,3}\)|\d{1,2}(?=\s?[A-Z])|[⁰¹²³⁴-⁹]+|[*†‡]+")


def mark_footnotes(segments: Sequence[Line], level_rules: Sequence[Rect]) -> None:
    """They stand under a short rule at the left of the page's foot, and the first starts with its mark."""
    for rule in reversed(level_rules[-3:]):
        below = sorted((line for line in segments if line.y1 > rule.y0), key=lambda line: (round(line.y1), line.x0))
        above = [line for line in segments if line.y1 <= rule.y0]
        if not below or len(above) < 3:
            continue
        first, left, right = below[0], min(line.x0 for line in above), max(line.x1 for line in above)
        size = max(above, key=lambda line: len(line.text)).size
        underlines = any(rule.y0 - line.y1 < size / 4 and line.x0 < rule.x1 for line in above)
        short = RULE_LENGTH[0] * size < rule.width < RULE_LENGTH[1] * size and (
            rule.width < RULE_SHARE * (right - left) or first.size < 0.85 * size
        )
        placed = abs(first.x0 - rule.x0) < 3 * size and first.y0 - rule.y0 < RULE_GAP * size
        if short and placed and not underlines and _MARK.match(first.text) and first.size <= size:
            for line in below:
                line.footnote = line.size <= 1.3 * first.size
            return


def footnotes_by_line(pages: Sequence[Page], lines: Sequence[Line]) -> dict[int, list[Line]]:
    """By the index in `lines` of the line with the mark, or else of the page's last line."""
    notes = defaultdict(list)
    for page in pages if lines else ():
        first, stop = (bisect(lines, number, key=lambda line: line.page) for number in (page.number - 1, page.number))
        owner = last = max(0, stop - 1)
        for note in (line for line in page.lines if line.footnote):
            if mark := _MARK.match(note.text):
                sign = mark[0].translate(SUPERSCRIPTS) if mark[0].isdecimal() else mark[0]
                cited = re.compile(rf"(?<![\d(]){re.escape(sign)}")
                owner = next((index for index in range(first, stop) if cited.search(lines[index].text)), last)
            notes[owner].append(note)
    return notes
