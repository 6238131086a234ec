"""The text of a word processor's paragraph to blocks."""

import re

from tools.document.blocks import Block, Heading, Paragraph
from tools.readers.office.counters import BULLET
from tools.readers.pdf.page.glyphs import KNOWN_GLYPHS
from tools.text.plain_text import clean_text

_NAMED = KNOWN_GLYPHS | dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u2060"))
_PRIVATE = "\ue000-\uf8ff\U000f0000-\U0010ffff"
_PRIVATE_BULLET = re.compile(rf"^\s*[{_PRIVATE}](?=\s*\w)")
_UNNAMED = re.compile(rf"[\x00-\x1f\x7f-\x9f{_PRIVATE}]+")


def lines_of(text: str) -> list[str]:
    """The lines that hold something, with single spaces and no characters that only a font could name."""
    lines = clean_text(text).translate(_NAMED).split("\n")
    readable = (_UNNAMED.sub(" ", _PRIVATE_BULLET.sub(f"{BULLET} ", line)) for line in lines)
    return [" ".join(words) for line in readable if (words := line.split())]


def paragraph_blocks(text: str, *, label: str = "", level: int | None = None) -> list[Block]:
    """One paragraph, with the number that is put before it, and its `level` if it is styled as a heading."""
    lines = lines_of(text)
    if lines and label:
        lines[0] = " ".join([*lines_of(label), lines[0]])
    if lines and level:
        return [Heading(" ".join(lines), level=level)]
    return [Paragraph(line) for line in lines]


def with_mark(mark: str, note: list[Block]) -> list[Block]:
    """A footnote's blocks, after the mark that stands for it in the text."""
    return [Paragraph(f"{mark} {note[0].text}"), *note[1:]] if note and isinstance(note[0], Paragraph) else note
