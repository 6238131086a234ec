"""The essence of a text: the characters that count in a comparison, without spacing, case or punctuation."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from tools.document.geometry import Span
from tools.text.numbering.list_markers import COUNTED, ENCLOSED_SERIES

LONGEST_WORD = 12  # letters; some PDFs hold no blanks at all

_SIGNS = "%‰~+×÷=±≤≥$€£₩¥"
_SAME_SIGN = {"∼": "~", "〜": "~", "ㆍ": " ", "ᆞ": " ", "․": " ", "ㅡ": " "}
_POINT = "\x01"
_DECIMAL_POINT = re.compile(r"(?<![\d.])(\d+)\.(?=\d+(?![\d.]))")
_SENTENCE_BREAK = re.compile(r"\n|(?<=\S[다음함a-z])\.")
_ITEM_NUMBER = re.compile(rf"\s*(?:[{''.join(ENCLOSED_SERIES)}]|{COUNTED.pattern}(?! ?\d+\.))")
_OPENING = "([<【「『‘“"
_CLOSING = re.compile(r"(?:\.?[)\]>】」』’”])+")
_TABLE_HEADER = re.compile(r"^(\|.*)\n\|[ :|-]*---.*", re.MULTILINE)
_WORD_BREAK = re.compile(r"[\s|]")


class _Folding(dict[int, str]):
    """For `str.translate`: each character in its plain form, or a blank for one that does not count."""

    def __missing__(self, code: int) -> str:
        plain = _SAME_SIGN.get(chr(code)) or unicodedata.normalize("NFKC", chr(code)).lower()
        plain = plain if len(plain) == 1 else chr(code)
        self[code] = plain if plain.isalnum() or plain in _SIGNS + _POINT else " "
        return self[code]


_FOLDING = _Folding()


def _folded(text: str) -> str:
    """Of the same length as the text."""
    return (
        _DECIMAL_POINT.sub(rf"\1{_POINT}", _without_repeated_headers(text)).replace("<br>", "    ").translate(_FOLDING)
    )


def _without_repeated_headers(text: str) -> str:
    """Blank a table's header where it stands again, as it does after each page break."""
    headers = [""]

    def blanked(header: re.Match[str]) -> str:
        headers.append(header[1].translate(_FOLDING).replace(" ", ""))
        return " " * len(header[0]) if headers[-1] == headers[-2] else header[0]

    return _TABLE_HEADER.sub(blanked, text)


def essence(text: str) -> str:
    """The characters that count."""
    return _folded(text).replace(" ", "")


def sentence_spans(text: str) -> list[Span]:
    """Sentences, lines and rows, with what lies between them."""
    return list(pairwise([0, *(gap.end() for gap in _SENTENCE_BREAK.finditer(text)), len(text)]))


def item_number(sentence: str) -> str:
    """The ① or 2. that the sentence starts with. It shifts whenever an item is added, and says nothing itself."""
    return number[0] if (number := _ITEM_NUMBER.match(sentence)) else ""


class Essence:
    """A text's essence, with the place of each of its letters. The spans in `without` are taken for blank."""

    def __init__(self, text: str, without: Sequence[Span] = ()) -> None:
        folded = list(_folded(text))
        for start, end in without:
            folded[start:end] = " " * (end - start)
        self.text = text
        self.places = [place for place, character in enumerate(folded) if character != " "]
        self.letters = "".join(folded).replace(" ", "")
        self.cuts = sorted({0, *(bisect_left(self.places, end) for _, end in sentence_spans(text))})

    @property
    def sentences(self) -> list[str]:
        """The letters of each, without its item number."""
        return [self.letters[start:end].removeprefix(self._number_at(start)) for start, end in pairwise(self.cuts)]

    def _number_at(self, index: int) -> str:
        place = self.places[index]
        return essence(item_number(self.text[place : place + LONGEST_WORD]))

    def is_between_words(self, index: int) -> bool:
        if not 0 < index < len(self.places):
            return True
        return bool(_WORD_BREAK.search(self.text, self.places[index - 1], self.places[index]))

    def span(self, start: int, end: int) -> Span:
        """Where `letters[start:end]` stands in the text, with the brackets and quotes that cling to it."""
        first, last = self.places[start], self.places[end - 1] + 1
        while first and self.text[first - 1] in _OPENING:
            first -= 1
        closing = _CLOSING.match(self.text, last)
        return first, closing.end() if closing else last
