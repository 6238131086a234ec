"""The lines of a text as a tree: 항 over 호 over 목, a lead-in over its list, a header over its rows."""

import re
from dataclasses import dataclass, field
from itertools import islice

from tools.document.tables import is_table_row, is_table_rule
from tools.text.numbering.list_markers import BOX_TITLE, PROVISO, Marker, read_marker

LINE = re.compile(r"(?<![^\n])[^\S\n]*+\S[^\n]*")
SENTENCE_END = re.compile(r"""[.!?。:：]["'”’)\]]*\s*$""")
DEEPEST_LIST = 12
MOST_TIERS = 6


@dataclass(slots=True)
class ListNode:
    """`text[start:head_end]` is its own words; its children follow, up to `end`."""

    start: int
    head_end: int
    marker: Marker | None = None
    is_row: bool = False
    is_proviso: bool = False
    is_header: bool = False
    has_next_item: bool = False
    children: list["ListNode"] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.children[-1].end if self.children else self.head_end


def read_list_tree(text: str) -> list[ListNode]:
    root = ListNode(0, 0)
    ancestors = [root]
    for block in _paragraphs(text):
        del ancestors[min(_depth(block, ancestors), DEEPEST_LIST) :]
        ancestors[-1].children.append(block)
        ancestors.append(block)
    return root.children


def _paragraphs(text: str) -> list[ListNode]:
    """A block for each line, except that a line which cannot stand alone joins the one before it."""
    blocks: list[ListNode] = []
    latest: dict[str, Marker] = {}
    items: dict[Marker, ListNode] = {}
    header_end = 0
    for line in LINE.finditer(text):
        marker = read_marker(line[0], list(latest.values()))
        block = ListNode(line.start(), line.end(), marker, is_table_row(line[0]), bool(PROVISO.match(line[0])))
        if block.start < header_end or (blocks and _continues(text, blocks[-1], block)):
            blocks[-1].head_end, blocks[-1].is_header = block.head_end, block.is_row
            continue
        if block.is_row and not (blocks and blocks[-1].is_row and blocks[-1].head_end + 1 == block.start):
            header_end = _header_end(text, block.start)
        blocks.append(block)
        if marker and (marker.number or 0) > 1 and latest.get(marker.style) == marker:
            block.marker = None  # a label printed again at the top of a page
        elif marker and marker.number:
            if before := items.pop(Marker(marker.style, marker.number - 1), None):
                before.has_next_item = True
            latest[marker.style], items[marker] = marker, block
    return blocks


def _header_end(text: str, start: int) -> int:
    """Where the rule ends under the header of the table that begins at `start`. A header may have several tiers."""
    for line in islice(LINE.finditer(text, start), MOST_TIERS + 1):
        if line.start() > start + 1 or not is_table_row(line[0]):
            break
        if is_table_rule(line[0]):
            return line.end()
        start = line.end()
    return 0


def _continues(text: str, before: ListNode, block: ListNode) -> bool:
    line = text[block.start : block.head_end]
    if before.is_row:
        return is_table_rule(line) and not before.is_header
    if block.is_proviso:
        return True
    if block.marker or block.is_row or block.start > before.head_end + 1 or BOX_TITLE.match(line):
        return False
    # A wrapped line, or the text under a small heading.
    return not SENTENCE_END.search(text, max(before.start, before.head_end - 8), before.head_end)


def _depth(block: ListNode, ancestors: list[ListNode]) -> int:
    """How many of `ancestors`, the root first, the block stands under."""
    rows = [depth for depth, above in enumerate(ancestors) if above.is_row]
    if rows and (block.is_proviso or (block.is_row and block.start == ancestors[-1].head_end + 1)):
        return rows[0] if block.is_header else rows[0] + 1
    outside_tables = ancestors[: rows[0]] if rows else ancestors
    if block.is_row:
        return len(outside_tables)
    # Only the next item of an outer list ends a list that goes on below. Notes and boxes in between belong to it.
    inside_open_lists = 1 + max((depth for depth, above in enumerate(outside_tables) if above.has_next_item), default=0)
    if not (marker := block.marker):
        return inside_open_lists
    numbers = {
        depth: above.marker.number
        for depth, above in enumerate(outside_tables)
        if above.marker and above.marker.style == marker.style
    }
    if before := [depth for depth, number in numbers.items() if number and number + 1 == marker.number]:
        return max(before)
    if marker.number == 1 and len(outside_tables) - 1 not in numbers:
        return len(outside_tables)
    # A number with no list to join says nothing of where it belongs; a first bullet is under the line above it.
    return max(inside_open_lists, max(numbers, default=0 if marker.number else len(outside_tables)))
