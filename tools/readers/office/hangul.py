"""What the two formats of the Hangul word processor, HWP and HWPX, have in common: their shapes and their numbering."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.document.blocks import Block
from tools.readers.office.counters import BULLET, Level, ListCounter, numeral
from tools.readers.office.paragraphs import paragraph_blocks
from tools.readers.omissions import Look, Omissions

# HWPX has these names, and HWP their positions.
HEAD_KINDS = ("NONE", "OUTLINE", "NUMBER", "BULLET")
SERIES = {
    "DIGIT": "1", "CIRCLED_DIGIT": "①", "ROMAN_CAPITAL": "I", "ROMAN_SMALL": "i", "LATIN_CAPITAL": "A",
    "LATIN_SMALL": "a", "CIRCLED_LATIN_CAPITAL": "Ⓐ", "CIRCLED_LATIN_SMALL": "ⓐ", "HANGUL_SYLLABLE": "가",
    "CIRCLED_HANGUL_SYLLABLE": "㉮", "HANGUL_JAMO": "ㄱ", "CIRCLED_HANGUL_JAMO": "㉠",
}  # fmt: skip
UNITS_IN_A_POINT = 100
# The halves of a two-digit number in a ring, in Hancom's fonts.
_HALVES = {0xF0289 + n: str(n + 1) for n in range(9)} | {0xF0292 + n: str(n) for n in range(10)}


class Head(NamedTuple):
    """What a paragraph's shape puts before it."""

    kind: str = "NONE"
    numbering: int = 0
    depth: int = 0


@dataclass(slots=True)
class Shapes:
    """A document's shapes by their ids, and how far its lists have counted."""

    looks: dict[int, Look] = field(default_factory=dict)
    heads: dict[int, Head] = field(default_factory=dict)
    numberings: dict[int, dict[int, Level]] = field(default_factory=dict)
    outline: int = 1  # the numbering of the outline in the section that is being read
    omissions: Omissions = field(default_factory=Omissions)
    notes_read: int = 0
    _counters: defaultdict[int, ListCounter] = field(default_factory=lambda: defaultdict(ListCounter))

    def shown(self, text: str, character_shape: int) -> str:
        return self.omissions.shown(text, self.looks.get(character_shape, "plain"))

    def paragraph(self, text: str, paragraph_shape: int) -> list[Block]:
        kind, numbering, depth = self.heads.get(paragraph_shape, Head())
        if kind in ("NONE", "BULLET"):
            return paragraph_blocks(text, label=BULLET if kind == "BULLET" else "")
        numbering = self.outline if kind == "OUTLINE" else numbering
        label = self._counters[numbering].next_label(self.numberings.get(numbering, {}), depth)
        return paragraph_blocks(text, label=label, level=depth + 1 if kind == "OUTLINE" else None)

    def next_note_mark(self) -> str:
        self.notes_read += 1
        return self.omissions.shown(str(self.notes_read), "raised")


def overlapped(characters: str) -> str:
    """Characters that are printed over one another (글자 겹치기), which is how numbers past ⑮ are ringed."""
    text = characters.translate(_HALVES)
    if not (text.isascii() and text.isdecimal()):
        return text
    ringed = numeral(int(text), "①")
    return f"({text})" if ringed.isascii() else ringed


def equation(script: str) -> str:
    """An equation in Hangul's own notation, such as `{a} over {b}`, without its marks for spacing."""
    return " ".join(script.replace("`", " ").replace("~", " ").split())
