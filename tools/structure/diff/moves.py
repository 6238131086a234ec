"""Sentences that stand in another place of the same contract, and so are neither added nor removed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tools.document.geometry import Span
from tools.structure.diff.changed_words import changed_spans
from tools.structure.diff.compared_sections import ComparedSection, Pair
from tools.structure.diff.essence import Essence, essence, item_number, sentence_spans

SHORTEST_MOVE = 12  # letters; shorter phrases recur by themselves
SHORTEST_PIECE = 30  # for a part of a sentence, which may mean something else in another one
LEAST_CHANGED = 0.5  # of a sentence, for it to be looked for elsewhere


@dataclass
class ChangedSpans:
    """Spans of one side's text: those that the other side lacks, and those that it has in another place."""

    compared: ComparedSection | None
    changed: list[Span] = field(default_factory=list)
    moved: list[Span] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.compared.section.text if self.compared else ""


def mark_changes(pairs: Sequence[Pair]) -> list[tuple[ChangedSpans, ChangedSpans]]:
    """The old and the new side of each pair."""
    sides = [(ChangedSpans(pair.old), ChangedSpans(pair.new)) for pair in pairs]
    contracts: dict[int, list[tuple[ChangedSpans, ChangedSpans]]] = {}
    for pair, marks in zip(pairs, sides, strict=True):
        if not (pair.old and pair.new and pair.old.letters == pair.new.letters):
            _compare(*marks)
            contracts.setdefault(pair.contract, []).append(marks)
    for differing in contracts.values():
        _find_moves(differing)
        for old, new in differing:
            if old.moved or new.moved:
                _compare(old, new)
            if _find_moved_pieces(old, new):
                _compare(old, new)
    return sides


def _compare(old: ChangedSpans, new: ChangedSpans) -> None:
    old.changed, new.changed = changed_spans(Essence(old.text, old.moved), Essence(new.text, new.moved))


def _find_moves(sides: Sequence[tuple[ChangedSpans, ChangedSpans]]) -> None:
    """A sentence that goes into or out of the exclusions changes the cover, and is no mere move."""
    left: dict[tuple[str, bool], list[tuple[ChangedSpans, Span]]] = {}
    for old, _ in sides:
        for key, span in _changed_sentences(old):
            left.setdefault(key, []).append((old, span))
    for _, new in sides:
        for key, span in _changed_sentences(new):
            if left.get(key):
                old, source = left[key].pop(0)
                old.moved.append(source)
                new.moved.append(span)


def _find_moved_pieces(old: ChangedSpans, new: ChangedSpans) -> bool:
    """Whether any were found. Where a page breaks a table, the parts of a cell may be read in another order."""
    before = len(old.moved)
    if old.changed and new.changed:
        for own, other in ((old, new), (new, old)):
            unmatched = Essence(other.text, [*_between(other.changed, len(other.text)), *other.moved])
            pieces = Essence(own.text, [*_between(own.changed, len(own.text)), *own.moved])
            rest = unmatched.letters
            for start, end in pairwise(pieces.cuts):
                if end - start >= SHORTEST_PIECE and (found := rest.find(pieces.letters[start:end])) >= 0:
                    spans = pieces.span(start, end), unmatched.span(found, found + end - start)
                    if essence(own.text[slice(*spans[0])]) == essence(other.text[slice(*spans[1])]):  # unbroken
                        own.moved.append(spans[0])
                        other.moved.append(spans[1])
                        rest = rest[:found] + " " * (end - start) + rest[found + end - start :]
    return len(old.moved) > before


def _between(spans: Sequence[Span], length: int) -> list[Span]:
    return list(zip([0, *(end for _, end in spans)], [*(start for start, _ in spans), length], strict=True))


def _changed_sentences(marks: ChangedSpans) -> Iterator[tuple[tuple[str, bool], Span]]:
    """Those that are mostly changed, each under its letters and whether it stands among exclusions."""
    excludes = bool(marks.compared and marks.compared.section.role == "exclusion")
    is_changed = bytearray(len(marks.text))
    for start, end in marks.changed:
        is_changed[start:end] = b"\1" * (end - start)
    for start, end in sentence_spans(marks.text):
        sentence = marks.text[start:end]
        is_mostly_changed = is_changed.count(1, start, end) >= LEAST_CHANGED * (end - start)
        if is_mostly_changed and len(letters := essence(sentence.removeprefix(item_number(sentence)))) >= SHORTEST_MOVE:
            yield (letters, excludes), (start, end)
