"""Numbers in the margin that count a page's lines, as in bills, pleadings and drafts."""

from collections.abc import Sequence
from itertools import pairwise

from tools.readers.pdf.page.words import Word
from tools.readers.pdf.paragraphs.wraps import ends_sentence, starts_item

FEWEST = 5  # lines counted
STEPS = (1, 2, 5, 10)
COLUMN_WIDTH = 2.0  # ems
NUMBERED_SHARE = 0.7  # of the page's lines
PROSE_SHARE = 0.15  # of the numbered lines
LONG_LINE = 0.75  # of the longest


def without_line_numbers(words: list[Word]) -> list[Word]:
    """The words without a column of numbers that counts the lines beside it. A list or a table keeps its numbers."""
    numbers = [word for word in words if word.text.isdecimal() and len(word.text) < 5]
    if len(numbers) < 3:
        return words
    left, right = min(numbers, key=lambda word: word.x0), max(numbers, key=lambda word: word.x1)
    reach = COLUMN_WIDTH * left.style.size
    for column in ([w for w in numbers if w.x0 < left.x0 + reach], [w for w in numbers if w.x1 > right.x1 - reach]):
        column.sort(key=lambda word: word.baseline)
        if _counts_up(column):
            taken = set(map(id, column))
            rest = [word for word in words if id(word) not in taken]
            if _numbers_prose(column, [word for word in rest if word.text]):
                return rest
    return words


def _counts_up(column: Sequence[Word]) -> bool:
    steps = {int(after.text) - int(word.text) for word, after in pairwise(column)}
    return len(column) >= 3 and len(steps) == 1 and (step := steps.pop()) in STEPS and step * len(column) >= FEWEST


def _numbers_prose(column: Sequence[Word], words: Sequence[Word]) -> bool:
    """Whether the column stands clear of the text, and counts its lines with no regard for where sentences start."""
    size, step = column[0].style.size, int(column[1].text) - int(column[0].text)
    x0, x1 = min(word.x0 for word in column), max(word.x1 for word in column)
    beside = [word for word in words if column[0].baseline - size < word.baseline < column[-1].baseline + size / 2]
    if not beside or not (all(word.x0 > x1 for word in beside) or all(word.x1 < x0 for word in beside)):
        return False
    rows, counted = _rows(beside), step * (len(column) - 1) + 1
    if not NUMBERED_SHARE * (len(_rows(words)) - 2 * step) <= len(rows) <= counted + 1:
        return False
    if step > 1:
        return len(rows) > counted / 2
    texts = [" ".join(word.text for word in row) for row in rows]
    longest = max(map(len, texts))
    wraps = sum(
        len(text) > LONG_LINE * longest and not ends_sentence(text) and (after[0].islower() or ends_sentence(after))
        for text, after in pairwise(texts)
    )
    # Lines that have numbers of their own need no others.
    items = sum(starts_item(text) or (text.startswith("제") and "조" in text[:8]) for text in texts)
    return wraps + items >= max(2, PROSE_SHARE * len(rows))


def _rows(words: Sequence[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if not rows or word.baseline - rows[-1][0].baseline > word.style.size / 2:
            rows.append([])
        rows[-1].append(word)
    return [sorted(row, key=lambda word: word.x0) for row in rows]
