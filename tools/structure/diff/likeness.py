"""Pairing the items of two lists, such as riders or articles, by their names and texts."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

NAME_WEIGHT = 0.4  # and the rest is the text's
LEAST_LIKENESS = 0.42  # so that neither a name nor a third of the text is enough by itself
SAME_NUMBER = 0.1  # what it adds to the likeness
RUN = 4  # letters of text that make a feature
SAMPLED_LETTERS = 6_000  # from the start of a text
MOST_OWNERS = 40  # a feature that more items have is boilerplate, and finds no candidates
CANDIDATES = 5


class Traits(NamedTuple):
    """`name` and `text` are essences."""

    name: str
    text: str
    number: Hashable = None


def pair_up(old: Sequence[Traits], new: Sequence[Traits], *, least: float = LEAST_LIKENESS) -> dict[int, int]:
    """The position in `old` of each new item's counterpart.

    Equal items pair first, then those whose name each list has once, then those that are alike. With a higher `least`
    likeness, a name is not enough.
    """
    pairs: dict[int, int] = {}

    def unpaired() -> tuple[dict[int, Traits], dict[int, Traits]]:
        taken = set(pairs.values())
        olds = {index: item for index, item in enumerate(old) if index not in taken}
        return olds, {index: item for index, item in enumerate(new) if index not in pairs}

    pairs.update(_equal(*unpaired(), lambda item: item))
    pairs.update(_equal(*unpaired(), lambda item: (item.name, item.text)))
    if least <= LEAST_LIKENESS:
        pairs.update(_equal(*unpaired(), lambda item: item.name, only_if_single=True))
    pairs.update(_alike(*unpaired(), least))
    return pairs


def _equal(
    old: dict[int, Traits], new: dict[int, Traits], key: Callable[[Traits], Hashable], *, only_if_single: bool = False
) -> Iterator[tuple[int, int]]:
    groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((new, old)):
        for index, item in items.items():
            groups[key(item)][side].append(index)
    for news, olds in groups.values():
        if not only_if_single or len(news) == len(olds) == 1:
            yield from zip(news, olds, strict=False)


class _Features(NamedTuple):
    name: frozenset[str]
    text: frozenset[str]
    number: Hashable

    @classmethod
    def of(cls, item: Traits) -> "_Features":
        return cls(_runs(item.name, 2), _runs(item.text[:SAMPLED_LETTERS], RUN), item.number)

    def likeness(self, other: "_Features") -> float:
        name = _shared(self.name, other.name) if self.name or other.name else _shared(self.text, other.text)
        text = _shared(self.text, other.text) if self.text or other.text else name
        bonus = SAME_NUMBER if self.number and self.number == other.number else 0
        return NAME_WEIGHT * name + (1 - NAME_WEIGHT) * text + bonus


def _alike(old: dict[int, Traits], new: dict[int, Traits], least: float) -> Iterator[tuple[int, int]]:
    """The most alike first. Only items that share rare features are compared, which keeps the cost linear."""
    if not (old and new):
        return
    olds = {index: _Features.of(item) for index, item in old.items()}
    owners = defaultdict(list)
    for index, features in olds.items():
        for feature in features.name | features.text:
            owners[feature].append(index)
    rare = {feature: indexes for feature, indexes in owners.items() if len(indexes) <= MOST_OWNERS}
    scored = []
    for index, features in zip(new, map(_Features.of, new.values()), strict=True):
        sharing = [
            Counter(other for feature in sorted(own) for other in rare.get(feature, ()))
            for own in (features.name, features.text)
        ]
        candidates = {other for counts in sharing for other, _ in counts.most_common(CANDIDATES)}
        scored += [(-features.likeness(olds[other]), index, other) for other in candidates]
    new_taken, old_taken = set(), set()
    for score, index, other in sorted(scored):
        if -score >= least and index not in new_taken and other not in old_taken:
            new_taken.add(index)
            old_taken.add(other)
            yield index, other


def _runs(letters: str, size: int) -> frozenset[str]:
    return frozenset(letters[start : start + size] for start in range(max(len(letters) - size + 1, bool(letters))))


def _shared(one: frozenset[str], other: frozenset[str]) -> float:
    return 2 * len(one & other) / (len(one) + len(other))
