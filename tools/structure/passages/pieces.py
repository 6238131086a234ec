"""Cuts a text into pieces of a passage's size, as high in its structure as that allows."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tools.document.geometry import Span
from tools.structure.passages.list_tree import ListNode, read_list_tree
from tools.text.numbering.list_markers import PROVISO

LONGEST = 1_500  # characters
SLACK = 300  # neighbours are merged up to LONGEST - SLACK; only what belongs together may use the rest
LEAST_ROOM = 700  # what repeated lead-ins must leave for the items under them

Piece = tuple[Span, ...]  # the lead-ins that it repeats, then its own text

# Where one paragraph may be cut, best first. A full stop after a number or a single letter ends a list marker.
BREAKS = (
    re.compile(r"(?<=[.|])\s++(?=[①-⑳])"),
    re.compile(r"""(?<=[^\s\d][^\s\d][.!?。])\s+|(?<=[.!?]["'”’)])\s+|(?<=\)\.)\s+"""),
    re.compile(
        r"(?<!\s)(?:\s++(?=(?:\d{1,2}[.)]|\(\w{1,3}\)|[가나라마바사아자차카타파하]\.|[①-⑳•])\s)|(?<=;)\s+|[^\S\n]*+\n\s*)"
    ),
    re.compile(r"(?<=[,|])\s+"),
    re.compile(r"\s+"),
)


def cut_text(text: str) -> list[Piece]:
    blocks = read_list_tree(text)
    if blocks and blocks[-1].end - blocks[0].start <= LONGEST:
        return [((blocks[0].start, blocks[-1].end),)]
    return [_without_seams(text, piece) for piece in _cut_blocks(text, blocks, LONGEST)]


def text_of(text: str, piece: Piece) -> str:
    return "\n".join(text[start:end] for start, end in piece)


def _cut_blocks(text: str, blocks: Sequence[ListNode], room: int) -> list[Piece]:
    pieces: list[Piece] = []
    whole: list[Span] = []
    for block in blocks:
        if block.is_proviso and whole and block.end - whole[-1][0] <= room:
            whole[-1] = (whole[-1][0], block.end)
        elif block.end - block.start <= room:
            whole.append((block.start, block.end))
        else:
            pieces += _joined(_merge(whole, room), _cut_block(text, block, room), room)
            whole = []
    return [*pieces, *((span,) for span in _merge(whole, room))]


def _joined(spans: Sequence[Span], pieces: Sequence[Piece], room: int) -> list[Piece]:
    """A line or two that stand before a long list go with its first piece."""
    if spans and _size(spans[-1]) <= min(SLACK, room - sum(_size(span) + 1 for span in pieces[0])):
        return [*((span,) for span in spans[:-1]), (spans[-1], *pieces[0]), *pieces[1:]]
    return [*((span,) for span in spans), *pieces]


def _cut_block(text: str, block: ListNode, room: int) -> list[Piece]:
    """Every piece of a list or table repeats its lead-in; of a very long lead-in, the end."""
    head = (block.start, block.head_end)
    if not block.children:
        return [(span,) for span in _cut_paragraph(text, head, room)]
    lead = head if _size(head) < room - LEAST_ROOM else _last_sentence(text, head)
    if _size(lead) >= room - LEAST_ROOM:
        return [*((span,) for span in _cut_paragraph(text, head, room)), *_cut_blocks(text, block.children, room)]
    opening = [] if lead == head else [(span,) for span in _cut_paragraph(text, head, room)]
    return [*opening, *((lead, *piece) for piece in _cut_blocks(text, block.children, room - _size(lead) - 1))]


def _cut_paragraph(text: str, span: Span, room: int, level: int = 0) -> list[Span]:
    if _size(span) <= room:
        return [span]
    if level == len(BREAKS):
        return [(start, min(start + room, span[1])) for start in range(*span, room)]
    parts = (
        part for whole in _split(text, span, BREAKS[level]) for part in _cut_paragraph(text, whole, room, level + 1)
    )
    return _merge(list(parts), room)


def _last_sentence(text: str, span: Span) -> Span:
    return _split(text, span, BREAKS[1])[-1]


def _split(text: str, span: Span, breaks: re.Pattern[str]) -> list[Span]:
    gaps = [gap.span() for gap in breaks.finditer(text, *span) if not PROVISO.match(text, gap.end(), span[1])]
    edges = [(span[0], span[0]), *gaps, (span[1], span[1])]
    return [(before[1], after[0]) for before, after in pairwise(edges) if before[1] < after[0]] or [span]


def _merge(spans: Sequence[Span], room: int) -> list[Span]:
    """Neighbours joined into as few spans as fit, of about one size, so that no scrap is left at the end."""
    if not spans:
        return []
    limit = room - SLACK
    fewest = _fill(spans, limit)
    even = math.ceil((spans[-1][1] - spans[0][0]) / len(fewest))
    attempts = (_fill(spans, size) for size in range(even, limit, SLACK // 3))
    return next((merged for merged in attempts if len(merged) == len(fewest)), fewest)


def _fill(spans: Iterable[Span], size: int) -> list[Span]:
    merged: list[Span] = []
    for start, end in spans:
        if merged and end - merged[-1][0] <= size:
            merged[-1] = (merged[-1][0], end)
        else:
            merged.append((start, end))
    return merged


def _without_seams(text: str, piece: Piece) -> Piece:
    """A lead-in and the first items under it are one stretch of the text."""
    spans = [piece[0]]
    for start, end in piece[1:]:
        if text[spans[-1][1] : start] == "\n":
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return tuple(spans)


def _size(span: Span) -> int:
    return span[1] - span[0]
