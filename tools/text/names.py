"""Names as documents print them, and reduced so that two printings of one name are equal."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tools.text.tokens import normalize

_NOT_A_LETTER = re.compile(r"[\W_]+")
_RIDER_ENDING = re.compile(r"특별약관|특약약관")
_COVER_ENDING = re.compile("(?:보장|담보)?(?:특별약관|특약약관|특약)$")
_BRACKETED = re.compile(r"^[(\[【<〔「](.*)[)\]】>〕」]$")
_NUMBERING = re.compile(
    r"""^\s*(?:
        제\s*\d+(?:\s*-\s*\d+)?\s*[편장절관조](?:\s*의\s*\d+)?\.?
      | [(\[【<〔]?\s*(?:별\s*표|부\s*표|붙\s*임|별\s*첨|법\s*규)\s*\d*(?:-\d+)?\s*[)\]】>〕.]?
      | (?i:section|clause|article|chapter|part|annexure|annex|appendix|schedule)[\s\-–]+(?:[\d.]+|[IVX]+|[A-Z])\b[.:]?
      | [\dⅠ-Ⅻ]+(?:[.\-]\d+)*[.)](?!\d) | [\dⅠ-Ⅻ]+(?:[.\-]\d+)+ | [(\[]\d+[)\]] | [①-⑳■□●○◆◇▶※]
      | [가나다라마바사아자차카타파하][.)]
    )[\s:\-–]*""",
    re.VERBOSE,
)


@lru_cache(maxsize=65_536)
def squash(text: str) -> str:
    """Letters and digits only, as search spells them: people and PDFs space names as they like."""
    return _NOT_A_LETTER.sub("", normalize(text))


@lru_cache(maxsize=65_536)
def core_name(heading: str) -> str:
    """A heading as people say it: `3. 휴대품손해 특별약관` is 휴대품손해."""
    return _COVER_ENDING.sub("", squash(without_numbering(heading))) or squash(heading)


def name_key(name: str) -> str:
    """Letters and digits, with 특별약관 shortened to 특약. Edges are stored under it, so a change needs a migration."""
    letters = _NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", name)).casefold()
    return _RIDER_ENDING.sub("특약", letters)


def contract_key(name: str) -> str:
    """A rider's name ends at the word 특약; what follows, such as "(주계약 대체)", is left out when it is cited."""
    before, rider, _ = name_key(name).partition("특약")
    return before + rider


def is_rider(scope: Sequence[str]) -> bool:
    keys = [name_key(name) for name in scope]
    return any("특약" in key for key in keys) and not any("보통약관" in key for key in keys[-1:])


def numbering_of(title: str) -> str:
    """제3조 for 제3조(보험금의 지급사유), and nothing for a title with no number."""
    return found[0] if (found := _NUMBERING.match(title)) else ""


def without_numbering(title: str) -> str:
    """제3조(보험금의 지급사유) becomes 보험금의 지급사유."""
    rest = title.removeprefix(numbering_of(title)).strip()
    inside = _BRACKETED.match(rest)
    return inside[1].strip() if inside and rest != title.strip() else rest


def label_of(path: tuple[str, ...], scope: tuple[str, ...]) -> str:
    """An article's title means little without its contract's name: every rider has a 제1조."""
    if not path:
        return ""
    if scope and len(path) > len(scope):
        return f"{without_numbering(scope[-1]) or scope[-1]} {path[-1]}"
    return (without_numbering(path[-1]) or path[-1]) if scope else path[-1]


class Unspaced:
    """A text without its blanks. Korean print breaks lines inside words, and some PDFs hold no blanks at all."""

    def __init__(self, original: str) -> None:
        self._places = [place for place, character in enumerate(original) if not character.isspace()]
        self.text = "".join(original.split())

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where the non-empty `text[start:end]` stands in the original."""
        return self._places[start], self._places[end - 1] + 1
