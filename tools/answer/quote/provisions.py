"""What is quoted: clauses, with all that they must be read with."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.document.geometry import Span
from tools.retrieval.weights import LeadRole
from tools.text.names import letters

ProvisionRole = Literal["answer", LeadRole]

ITEM_ODDS = 0.2  # against the likeliest item of a long list; a less likely one is only counted


@dataclass(frozen=True, slots=True)
class Provision:
    """`spans` are offsets into `evidence.content`, in reading order.

    `omitted` counts the items of its lists, or the paragraphs of an article asked for whole, that are not quoted.
    """

    evidence: SearchResult
    spans: tuple[Span, ...]
    role: ProvisionRole
    omitted: int = 0


def with_items(clause: Clause, room: int, chances: Mapping[Clause, float] | None = None) -> list[Clause]:
    """The clause, and as many of the items that it announces as fit in `room` letters; at least one.

    Of a list that does not fit, those that `chances` favours are shown, or else the first.
    """
    shown, items = [clause], clause.items if clause.needs_items else []
    if items and chances and length_of(clause.descendants) > room:
        items = _likeliest(items, chances)
    for item in items:
        whole = with_items(item, room, chances)
        room -= length_of(whole)
        if room < 0 and len(shown) > 1:
            break
        shown += whole
    return shown


def _likeliest(items: Sequence[Clause], chances: Mapping[Clause, float]) -> list[Clause]:
    best = {item: max(chances.get(each, 0) for each in (item, *item.descendants)) for item in items}
    least = ITEM_ODDS * max(best.values())
    return sorted((item for item in items if best[item] >= least), key=lambda item: -best[item])


def length_of(clauses: Iterable[Clause]) -> int:
    """In letters."""
    return sum(_letter_count(clause.text) for clause in clauses)


@lru_cache(maxsize=4_096)
def _letter_count(text: str) -> int:
    return len(letters(text))


def spans_of(clauses: Sequence[Clause], content: str) -> tuple[Span, ...]:
    """Sentences that follow one another on a line are one quotation."""
    spans: list[Span] = []
    for start, end in sorted({span for clause in clauses for span in clause.spans}):
        if spans and not content[spans[-1][1] : start].strip(" "):
            spans[-1] = (spans[-1][0], end)
        else:
            spans.append((start, end))
    return tuple(spans)
