"""What differs between two documents, article by article: two editions of a product, or two products."""

from collections.abc import Sequence

from tools.document.geometry import Span, lines_within
from tools.document.model import Section
from tools.structure.diff.changed_words import changed_spans
from tools.structure.diff.changes import Change, ChangeKind, Difference, Side
from tools.structure.diff.compared_sections import ComparedSection, Pair, line_up
from tools.structure.diff.concerns import concerns_of
from tools.structure.diff.essence import Essence, essence
from tools.structure.diff.moves import ChangedSpans, mark_changes

__all__ = ["Change", "Difference", "Side", "diff_sections"]


def diff_sections(old: Sequence[Section], new: Sequence[Section]) -> Difference:
    """Compare the sections of two documents, each in reading order. Neither may be empty."""
    pairs = line_up(old, new)
    changes: list[Change] = []
    for pair, marks in zip(pairs, mark_changes(pairs), strict=True):
        if change := _change(pair, *marks, order=len(changes) + 1):
            changes.append(change)
    return Difference(unchanged=len(pairs) - len(changes), changes=sorted(changes, key=_importance))


def _change(pair: Pair, old: ChangedSpans, new: ChangedSpans, order: int) -> Change | None:
    if pair.old and pair.new and not pair.changed_contract and _whole(pair.old) == _whole(pair.new):
        return None  # though the two may end the heading at different words
    removed, added = _changed_title_words(pair.old, pair.new)
    removed, added = [*removed, *_runs(old.text, old.changed)], [*added, *_runs(new.text, new.changed)]
    moved = list({essence(run): run for side in (old, new) for run in _runs(side.text, side.moved)}.values())
    kind: ChangeKind
    if not (pair.old and pair.new):
        kind = "added" if pair.new else "removed"
    elif added or removed or moved:
        kind = "changed"
    elif pair.changed_contract or pair.old.section.number != pair.new.section.number:
        kind = "renumbered"
    else:
        return None
    return Change(
        kind=kind,
        old=_side(old),
        new=_side(new),
        added=added,
        removed=removed,
        moved=moved,
        concerns=concerns_of(old, new),
        order=order,
    )


def _whole(compared: ComparedSection) -> str:
    return essence(compared.title) + compared.letters


def _changed_title_words(old: ComparedSection | None, new: ComparedSection | None) -> tuple[list[str], list[str]]:
    if not (old and new):
        return [old.title] if old and old.title else [], [new.title] if new and new.title else []
    if essence(old.name) == essence(new.name) or old.section.title == new.section.title:
        return [], []
    removed, added = changed_spans(Essence(old.name), Essence(new.name))
    return _runs(old.name, removed), _runs(new.name, added)


def _runs(text: str, spans: Sequence[Span]) -> list[str]:
    return [text[start:end] for start, end in spans]


def _side(marks: ChangedSpans) -> Side | None:
    if not marks.compared:
        return None
    section = marks.compared.section
    boxes = [line.box for span in marks.changed for line in lines_within(section.text, section.lines, *span)]
    return Side(
        path=list(section.path),
        page=boxes[0].page if boxes else section.page_start or None,
        text=section.text,
        section=marks.compared.n,
        label=section.label,
        section_kind=section.kind,
        marks=marks.changed,
        boxes=boxes,
    )


def _importance(change: Change) -> tuple[bool, ...]:
    """Summaries and printed statutes bind nobody, so they follow the terms."""
    is_beside_terms = any(side.section_kind in ("front_matter", "statute") for side in change.sides)
    return not change.concerns, not (change.added or change.removed), is_beside_terms, change.kind != "changed"
