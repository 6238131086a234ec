"""The words by which two texts differ. Spacing, line breaks, case and punctuation are no difference."""

from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from tools.document.geometry import Span
from tools.structure.diff.essence import LONGEST_WORD, Essence

SHORTEST_MATCH = 3  # letters; fewer agree by chance
LONG_SEQUENCE = 3_000  # past this, items that are everywhere anchor nothing, which keeps matching linear


class _Gap(NamedTuple):
    """Ranges of the old and the new sequence that do not match."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def changed_spans(old: Essence, new: Essence) -> tuple[list[Span], list[Span]]:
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


def _as_whole_words(gaps: Sequence[_Gap], old: Essence, new: Essence) -> Iterator[_Gap]:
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


def _without_equal_words(gap: _Gap, old: Essence, new: Essence) -> _Gap:
    """A word that is inserted before one that starts alike was matched from its middle, and widened too far."""
    a, b, c, d = gap
    same = Prefix.similarity(old.letters[a:b], new.letters[c:d])
    head = max((n for n in range(same + 1) if old.is_between_words(a + n) and new.is_between_words(c + n)), default=0)
    a, c = a + head, c + head
    same = Postfix.similarity(old.letters[a:b], new.letters[c:d])
    tail = max((n for n in range(same + 1) if old.is_between_words(b - n) and new.is_between_words(d - n)), default=0)
    return _Gap(a, b - tail, c, d - tail)
