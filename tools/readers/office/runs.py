"""Runs of styled text to paragraphs, with only what a reader sees and is in force."""

import re
from dataclasses import dataclass, field
from typing import Literal

from tools.document.blocks import Block, Heading, Paragraph
from tools.readers.office.counters import BULLET
from tools.readers.pdf.page.glyphs import KNOWN_GLYPHS, SUPERSCRIPTS
from tools.text.plain_text import clean_text

Look = Literal["plain", "raised", "struck", "hidden"]

WIDE_PICTURE = 200  # points; a narrower one is a logo or a seal
MUCH_HIDDEN = 500  # characters; a web page hides fewer in its menus and dialogs
LONGEST_EXAMPLE = 30
_NAMED = KNOWN_GLYPHS | dict.fromkeys(map(ord, "\xad\u200b\u200c\u200d\u2060"))
_PRIVATE = "\ue000-\uf8ff\U000f0000-\U0010ffff"
_PRIVATE_BULLET = re.compile(rf"^\s*[{_PRIVATE}](?=\s*\w)")
_UNNAMED = re.compile(rf"[\x00-\x1f\x7f-\x9f{_PRIVATE}]+")


@dataclass(slots=True)
class Omissions:
    """What was left out of one file, and the user should know of."""

    struck: list[str] = field(default_factory=list)
    hidden: int = 0  # characters
    pictures: int = 0

    def shown(self, text: str, look: Look) -> str:
        """The run as it goes into the text. Raised digits are superscripts, so that 500² never reads as 5002."""
        if look == "struck" and text.strip():
            self.struck.append(" ".join(clean_text(text).split()))
        if look == "hidden":
            self.hidden += len("".join(text.split()))
        if look in ("struck", "hidden"):
            return "" if text.strip() else text
        return text.translate(SUPERSCRIPTS) if look == "raised" else text

    def add_picture(self, width: float) -> None:
        self.pictures += width >= WIDE_PICTURE

    def warnings(self, name: str) -> tuple[str, ...]:
        example = max(self.struck, key=len, default="")[:LONGEST_EXAMPLE]
        struck = (
            f'Struck-out words of {name}, such as "{example}", were left out, as not in force. '
            "If this is a draft, use the final text."
        )
        pictures = (
            f"{name} has {self.pictures} large picture{'s' * (self.pictures > 1)}, whose words are not read. "
            "Ingest any that shows a table or text as an image file."
        )
        hidden = (
            f"{name} has {self.hidden:,} characters of hidden text, which were left out. "
            "If they belong to the document, show them and save it again."
        )
        causes = {struck: self.struck, hidden: self.hidden >= MUCH_HIDDEN, pictures: self.pictures}
        return tuple(warning for warning, cause in causes.items() if cause)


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
