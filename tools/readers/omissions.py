"""What a reader of markup leaves out of a file's text, because nobody sees it or it is not in force."""

from dataclasses import dataclass, field
from typing import Literal

from tools.core.notices import Notice
from tools.readers.pdf.page.glyphs import SUPERSCRIPTS
from tools.text.plain_text import clean_text

Look = Literal["plain", "raised", "struck", "hidden"]

WIDE_PICTURE = 200  # points; a narrower one is a logo or a seal
MUCH_HIDDEN = 500  # characters; a web page hides fewer in its menus and dialogs
LONGEST_EXAMPLE = 30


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
        struck = Notice.WORDS_STRUCK.format(name=name, example=example)
        unit = "picture" + "s" * (self.pictures > 1)
        pictures = Notice.PICTURES_UNREAD.format(name=name, count=self.pictures, unit=unit)
        hidden = Notice.WORDS_HIDDEN.format(name=name, count=f"{self.hidden:,}")
        causes = {struck: self.struck, hidden: self.hidden >= MUCH_HIDDEN, pictures: self.pictures}
        return tuple(warning for warning, cause in causes.items() if cause)
