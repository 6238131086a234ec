"""Upright letters set one under another: vertical writing, and the index tabs at a page's edge."""

from collections.abc import Sequence

from tools.readers.pdf.page.characters import RawLine, centre_x, is_level, letter_count
from tools.readers.pdf.pages import Rect

STEP = (0.3, 2.2)  # ems down to the next letter
DRIFT = 0.6  # ems sideways
SENTENCE_LETTERS = 12  # a shorter stack is a label
TAB_ZONE = 0.2  # of the page's width


def find_stacks(lines: Sequence[RawLine]) -> list[list[RawLine]]:
    """Runs of one-letter lines, each stored after the one above it."""
    stacks: list[list[RawLine]] = [[]]
    for line in lines:
        if not (len(line["spans"]) == 1 and len(line["spans"][0]["chars"]) == 1 and is_level(line)):
            continue
        if stacks[-1] and _is_under(line, stacks[-1][-1]):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    return [stack for stack in stacks if len(stack) > 1]


def _is_under(line: RawLine, above: RawLine) -> bool:
    span, other = line["spans"][0], above["spans"][0]
    size = span["size"]
    step = (span["origin"][1] - other["origin"][1]) / size
    return bool(STEP[0] < step < STEP[1] and abs(centre_x(span) - centre_x(other)) < DRIFT * size)


def vertical_letters(stacks: Sequence[list[RawLine]]) -> int:
    """How many letters are in stacks that read as sentences, not as labels or a table's column of marks."""
    texts = ([line["spans"][0]["chars"][0]["c"] for line in stack] for stack in stacks)
    return sum(len(text) for text in texts if len(set(filter(str.isalpha, text))) >= SENTENCE_LETTERS)


def is_vertical_page(lines: Sequence[RawLine], stacks: Sequence[list[RawLine]]) -> bool:
    return vertical_letters(stacks) > 0 and sum(map(len, stacks)) > letter_count(lines) / 2


def lay_level(lines: Sequence[RawLine]) -> None:
    """On a vertical page that was turned left, stand each letter up again, so that its columns read as lines."""
    for line in lines:
        if letter_count([line]) == 1 and line["dir"][1] < 0:
            span = line["spans"][0]
            (char,) = span["chars"]
            size, (baseline, _), (_, y0, _, y1) = span["size"], char["origin"], char["bbox"]
            box = (baseline - size, (y0 + y1 - size) / 2, baseline, (y0 + y1 + size) / 2)
            char["bbox"] = span["bbox"] = line["bbox"] = box
            char["origin"] = span["origin"] = (box[0], box[3])
            line["dir"] = (1, 0)


def tab_walls(lines: Sequence[RawLine], stacks: Sequence[list[RawLine]], page: Rect) -> list[Rect]:
    """Upright lines between the text and any stacks beside it, however close, so that no line runs into a tab."""
    if not stacks:
        return []
    text = [line["bbox"] for line in lines if letter_count([line]) > 2 and is_level(line)]
    left, right = min((box[0] for box in text), default=0), max((box[2] for box in text), default=page.x1)
    boxes = [stack[0]["bbox"] for stack in stacks]
    walls = [x1 for x0, _, x1, _ in boxes if (x0 + x1) / 2 < min(left, TAB_ZONE * page.x1)]
    far = [x0 for x0, _, x1, _ in boxes if (x0 + x1) / 2 > max(right, (1 - TAB_ZONE) * page.x1)]
    return [Rect(x, page.y0, x, page.y1) for x in (max(walls, default=0), min(far, default=0)) if x]
