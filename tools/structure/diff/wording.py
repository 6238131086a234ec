"""The words by which two texts differ. Spacing, line breaks, case and punctuation are no difference."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from tools.document.geometry import Span
from tools.text.numbering.list_markers import COUNTED, ENCLOSED_SERIES

SHORTEST_MATCH = 3  # letters; fewer agree by chance
LONGEST_WORD = 12  # letters; some PDFs hold no blanks at all
LONG_SEQUENCE = 3_000  # past this, items that are everywhere anchor nothing, which keeps matching linear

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


class Wording:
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


class _Gap(NamedTuple):
    """Ranges of the old and the new sequence that do not match."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def changed_spans(old: Wording, new: Wording) -> tuple[list[Span], list[Span]]:
    """The runs of words that only the old text has, and those that only the new has.

    Sentences are matched first and then letters, since the two texts may be spaced differently.
    """
    gaps = [
        gap
        for a, b, c, d in _gaps(old.sentences, new.sentences)
        for gap in _letter_gaps(old.letters, new.letters, _Gap(old.cuts[a], old.cuts[b], new.cuts[c], new.cuts[d]))
    ]
    words = list(_as_whole_words(gaps, old, new))
    return [old.span(a, b) for a, b, _, _ in words if a < b], [new.span(c, d) for _, _, c, d in words if c < d]


def _matcher(old: Sequence[Hashable], new: Sequence[Hashable]) -> SequenceMatcher[Hashable]:
    return SequenceMatcher(None, old, new, autojunk=len(new) > LONG_SEQUENCE)


def _gaps(old: Sequence[str], new: Sequence[str]) -> Iterator[_Gap]:
    return (_Gap(*ranges) for tag, *ranges in _matcher(old, new).get_opcodes() if tag != "equal")


def _letter_gaps(old: str, new: str, within: _Gap) -> Iterator[_Gap]:
    a, b, c, d = _narrowed(old, new, within)
    old_at, new_at = a, c
    for old_start, new_start, size in _matcher(_runs(old[a:b]), _runs(new[c:d])).get_matching_blocks()[:-1]:
        # Neighbouring runs share letters, so a match may begin inside the one before it.
        overlap = max(0, old_at - a - old_start, new_at - c - new_start)
        old_from, new_from = a + old_start + overlap, c + new_start + overlap
        yield from _if_any(_narrowed(old, new, _Gap(old_at, old_from, new_at, new_from)))
        length = size + SHORTEST_MATCH - 1 - overlap
        old_at, new_at = old_from + length, new_from + length
    yield from _if_any(_narrowed(old, new, _Gap(old_at, b, new_at, d)))


def _runs(letters: str) -> list[str]:
    return [letters[start : start + SHORTEST_MATCH] for start in range(len(letters) - SHORTEST_MATCH + 1)]


def _narrowed(old: str, new: str, gap: _Gap) -> _Gap:
    """Without the letters with which both sides begin and end."""
    a, b, c, d = gap
    head = Prefix.similarity(old[a:b], new[c:d])
    tail = Postfix.similarity(old[a + head : b], new[c + head : d])
    return _Gap(a + head, b - tail, c + head, d - tail)


def _if_any(gap: _Gap) -> list[_Gap]:
    return [gap] if gap.old_start < gap.old_end or gap.new_start < gap.new_end else []


def _as_whole_words(gaps: Sequence[_Gap], old: Wording, new: Wording) -> Iterator[_Gap]:
    """Widen each gap over the equal letters beside it to the ends of its words, and join gaps that then meet."""

    def reach(old_at: int, new_at: int, step: int, room: int) -> int:
        steps = range(min(room, LONGEST_WORD) + 1)
        ends = (n for n in steps if old.is_between_words(old_at + n * step) and new.is_between_words(new_at + n * step))
        return next(ends, steps[-1])

    joined: list[_Gap] = []
    for (a, b, c, d), limit in zip(gaps, [*(gap.old_start for gap in gaps[1:]), len(old.letters)], strict=False):
        floor = joined[-1].old_end if joined else 0
        back, on = reach(a, c, -1, a - floor), reach(b, d, 1, limit - b)
        if joined and a - back == floor:
            joined[-1] = joined[-1]._replace(old_end=b + on, new_end=d + on)
        else:
            joined.append(_Gap(a - back, b + on, c - back, d + on))
    return (_without_equal_words(gap, old, new) for gap in joined)


def _without_equal_words(gap: _Gap, old: Wording, new: Wording) -> _Gap:
    """A word that is inserted before one that starts alike was matched from its middle, and widened too far."""
    a, b, c, d = gap
    same = Prefix.similarity(old.letters[a:b], new.letters[c:d])
    head = max((n for n in range(same + 1) if old.is_between_words(a + n) and new.is_between_words(c + n)), default=0)
    a, c = a + head, c + head
    same = Postfix.similarity(old.letters[a:b], new.letters[c:d])
    tail = max((n for n in range(same + 1) if old.is_between_words(b - n) and new.is_between_words(d - n)), default=0)
    return _Gap(a, b - tail, c, d - tail)
