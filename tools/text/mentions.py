"""Find the known names that a text mentions."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Generic, TypeVar

from tools.text.names import name_key

Named = TypeVar("Named")

_WORD = re.compile(r"[^\W_]+")
_PARTICLES = re.compile(
    r"(?:들)?(?:[은는이가을를의에와과도만로란인나랑]|으로|에서|에게|부터|까지|보다|이?[라란랑나며고야]|입니다|이다|상의?){1,3}"
)
LONGEST_PARTICLES = 5
LONGEST_NAME_WORDS = 8
MOST_WORDS = 100
LONG_OPENING, SHORT_OPENING = 8, 2  # letters by which a name is looked up

_word_key = lru_cache(maxsize=65_536)(name_key)


@dataclass(frozen=True, slots=True)
class Mention(Generic[Named]):
    """`text[start:end]` is the name of each of `named`."""

    start: int
    end: int
    key: str
    named: list[Named]


class Names(Generic[Named]):
    """Spacing, punctuation and case do not count, and a Korean name may carry a particle."""

    def __init__(self, entries: Iterable[tuple[str, Named]]) -> None:
        self._named: dict[str, list[Named]] = defaultdict(list)
        for name, named in entries:
            if len(key := name_key(name)) > 1 and not key.isdigit():
                self._named[key].append(named)
        self._lengths: dict[str, list[int]] = {}  # of the names with an opening, the longest first
        for opening, length in sorted({(_opening(key), len(key)) for key in self._named}, reverse=True):
            self._lengths.setdefault(opening, []).append(length)

    def __len__(self) -> int:
        return len(self._named)

    def called(self, name: str) -> list[Named]:
        return self._named.get(name_key(name), [])

    def mentioned_in(self, text: str) -> Iterator[Mention[Named]]:
        """In reading order. Of names that overlap, the first and longest counts."""
        keys, letters, starts = _run_together(text)
        openings = self._lengths
        likely = [
            (first, at)
            for first, at in enumerate(starts)
            if letters[at : at + LONG_OPENING] in openings or letters[at : at + SHORT_OPENING] in openings
        ]
        words: list[re.Match[str]] = []  # most texts mention nothing, and need no offsets
        free = 0
        for first, start in likely:
            for key in self._names_at(letters, start) if first >= free else ():
                last = bisect_left(starts, start + len(key)) - 1
                cut = starts[last + 1] - start - len(key)
                if cut in _endings(keys[last]):
                    words = words or list(_WORD.finditer(text))
                    yield Mention(words[first].start(), words[last].end() - cut, key, self._named[key])
                    free = last + 1
                    break

    def _names_at(self, letters: str, start: int) -> list[str]:
        """The longest first."""
        long, short = letters[start : start + LONG_OPENING], letters[start : start + SHORT_OPENING]
        lengths = self._lengths.get(long, []) + self._lengths.get(short, [])
        return [key for length in lengths if (key := letters[start : start + length]) in self._named]


def possible_names(text: str) -> set[str]:
    """The keys of all that a short text might mention, for looking names up without loading them all."""
    words = [_word_key(word) for word in _WORD.findall(text)[:MOST_WORDS]]
    return {
        "".join(words[first:last]) + words[last][: len(words[last]) - cut]
        for last in range(len(words))
        for first in range(max(0, last + 1 - LONGEST_NAME_WORDS), last + 1)
        for cut in _endings(words[last])
    }


@lru_cache(maxsize=64)  # an answer looks for several kinds of name in the same passages
def _run_together(text: str) -> tuple[list[str], str, list[int]]:
    """The keys of the text's words, all their letters, and where each word starts in those."""
    keys = list(map(_word_key, _WORD.findall(text)))
    return keys, "".join(keys), [0, *accumulate(map(len, keys))]


def _opening(key: str) -> str:
    return key[: LONG_OPENING if len(key) >= LONG_OPENING else SHORT_OPENING]


def _endings(word: str) -> Iterator[int]:
    """How many of the word's last letters may be particles."""
    yield 0
    if not word.isascii():
        yield from (cut for cut in range(1, min(len(word), LONGEST_PARTICLES + 1)) if _PARTICLES.fullmatch(word[-cut:]))
