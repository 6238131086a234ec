"""Find the known names that a text mentions."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from tools.knowledge.names import name_key

Named = TypeVar("Named")

_WORD = re.compile(r"[^\W_]+")
_PARTICLES = re.compile(
    r"(?:들)?(?:[은는이가을를의에와과도만로란인나랑]|으로|에서|에게|부터|까지|보다|이?[라란랑나며고야]|입니다|이다|상의?){1,3}"
)
LONGEST_PARTICLES = 5
LONGEST_NAME_WORDS = 8
MOST_WORDS = 100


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
        self._keys = sorted(self._named)

    def __len__(self) -> int:
        return len(self._keys)

    def called(self, name: str) -> list[Named]:
        return self._named.get(name_key(name), [])

    def mentioned_in(self, text: str) -> Iterator[Mention[Named]]:
        """In reading order. Of names that overlap, the first and longest counts."""
        words = [(name_key(word[0]), *word.span()) for word in _WORD.finditer(text)]
        taken = 0
        for first, (_, start, _) in enumerate(words):
            if start >= taken and (mention := self._longest_from(words, first)):
                taken = mention.end
                yield mention

    def _longest_from(self, words: list[tuple[str, int, int]], first: int) -> Mention[Named] | None:
        found, so_far = None, ""
        for index in range(first, len(words)):
            word, _, end = words[index]
            for cut in _endings(word):
                if (key := so_far + word[: len(word) - cut]) in self._named:
                    found = Mention(words[first][1], end - cut, key, self._named[key])
                    break
            so_far += word
            following = bisect_left(self._keys, so_far)
            if following == len(self._keys) or not self._keys[following].startswith(so_far):
                break
        return found


def possible_names(text: str) -> set[str]:
    """The keys of all that a short text might mention, for looking names up without loading them all."""
    words = [name_key(word) for word in _WORD.findall(text)[:MOST_WORDS]]
    return {
        "".join(words[first:last]) + words[last][: len(words[last]) - cut]
        for last in range(len(words))
        for first in range(max(0, last + 1 - LONGEST_NAME_WORDS), last + 1)
        for cut in _endings(words[last])
    }


def _endings(word: str) -> Iterator[int]:
    """How many of the word's last letters may be particles."""
    yield 0
    if not word.isascii():
        yield from (cut for cut in range(1, min(len(word), LONGEST_PARTICLES + 1)) if _PARTICLES.fullmatch(word[-cut:]))
