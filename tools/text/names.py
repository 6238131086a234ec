"""Names reduced so that two printings of one name are equal. People and PDFs space names as they like."""

import re
import unicodedata
from functools import lru_cache

_NOT_A_LETTER = re.compile(r"[\W_]+")
_RIDER_ENDING = re.compile(r"특별약관|특약약관")


def letters(text: str) -> str:
    """Letters and digits only, in lower case."""
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text.replace("ㆍ", ""))).lower()


@lru_cache(maxsize=65_536)
def name_key(name: str) -> str:
    """Letters and digits, with 특별약관 shortened to 특약. Edges are stored under it, so a change needs a migration."""
    return _RIDER_ENDING.sub("특약", _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", name)).casefold())


class Unspaced:
    """A text without its blanks. Korean print breaks lines inside words, and some PDFs hold no blanks at all."""

    def __init__(self, original: str) -> None:
        self._places = [place for place, character in enumerate(original) if not character.isspace()]
        self.text = "".join(original.split())

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where the non-empty `text[start:end]` stands in the original."""
        return self._places[start], self._places[end - 1] + 1
