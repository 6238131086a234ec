"""What changed from one edition of a product to another, with the sentences of both sides."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.compare.likeness import likeness
from tools.answer.lists.covers import fit_of, name_terms
from tools.answer.lists.entries import CitedList, ListEntry
from tools.answer.lists.phrases import ListPhrases
from tools.answer.lists.policy import Policy
from tools.answer.placed_clauses import PlacedClause
from tools.document.geometry import Span
from tools.query.concepts import Concept
from tools.structure.diff import Change, Side
from tools.text.terms import terms_of

MOST_CLAUSES = 4  # of each side of one article
LONGEST_RUNS = 60  # characters; changed words up to this long are also shown on their own
SAME_CLAUSE = 0.4  # the likeness at which an unmarked clause is what the other side's changed one came from

_ONE_SIDED = ("removed", "added")


@dataclass(frozen=True)
class ChangeLists:
    old: Policy
    new: Policy
    words: ListPhrases

    def of(self, change: Change) -> CitedList | None:
        """One article's changed clauses, before and after. None for an empty page."""
        before, after = self._clauses(self.old, change.old), self._clauses(self.new, change.new)
        removed, added = _marked(before, change.old), _marked(after, change.new)
        # Words that were only put in leave no mark on the old side, but the reader needs that sentence too.
        shown = (_with_sources(removed, added, before), _with_sources(added, removed, after))
        names = (self.words.before, self.words.after) if all(shown) else (self.words.kinds[kind] for kind in _ONE_SIDED)
        entries = [
            ListEntry((each.cite,), name)
            for name, clauses in zip(names, shown, strict=True)
            for each in clauses[:MOST_CLAUSES]
        ] or self._titles(change)
        cut = sum(len(clauses[MOST_CLAUSES:]) for clauses in shown)
        ending = self.words.more_clauses.format(count=cut) if cut else ""
        return CitedList(entries, self._caption(change), ending=ending) if entries else None

    def _titles(self, change: Change) -> list[ListEntry]:
        """For a heading that came, went or changed with no words of its own: each side's, citing what it heads."""
        sides = ((self.old, change.old, self.words.before), (self.new, change.new, self.words.after))
        return [
            ListEntry(tuple(policy.openings_of([section])), f"{name}: {section.title}", is_quoted=False)
            for policy, side, name in sides
            if side and (section := policy.sections[side.section - 1]).passages
        ]

    def _caption(self, change: Change) -> str:
        concerns = ", ".join(self.words.concerns[concern] for concern in change.concerns)
        caption = f"{self.words.kinds[change.kind]}{f' ({concerns})' if concerns else ''}: {change.sides[-1].label}"
        runs = " → ".join(", ".join(map(str.strip, side)) for side in (change.removed, change.added))
        return f"{caption}: {runs}" if change.removed and change.added and len(runs) <= LONGEST_RUNS else caption

    @staticmethod
    def _clauses(policy: Policy, side: Side | None) -> dict[PlacedClause, Span]:
        """The section's own clauses, each with where it stands in the section's text."""
        if side is None:
            return {}
        placed, cursor = {}, 0
        for each in policy.clauses_of([policy.sections[side.section - 1]]):
            quote = each.passage.content[slice(*each.span)]
            if (
                list(each.passage.path) == side.path
                and (start := side.text.find(quote.partition("\n")[0], cursor)) >= 0
            ):
                placed[each], cursor = (start, start + len(quote)), start + 1
        return placed


def speaks_of(change: Change, subject: Sequence[Concept]) -> float:
    """How many of the subject's words its titles and its changed lines have."""
    lines = (
        side.text[side.text.rfind("\n", 0, a) + 1 : b] + side.text[b:].partition("\n")[0]
        for side in change.sides
        for a, b in side.marks
    )
    titles = (name_terms(side.label) for side in change.sides)
    return fit_of(subject, terms_of("\n".join(dict.fromkeys(lines))).distinct.union(*titles))


def _marked(clauses: dict[PlacedClause, Span], side: Side | None) -> list[PlacedClause]:
    marks = side.marks if side else ()
    return [each for each, (start, end) in clauses.items() if any(start < b and a < end for a, b in marks)]


def _with_sources(
    marked: Sequence[PlacedClause], other_side: Sequence[PlacedClause], clauses: dict[PlacedClause, Span]
) -> list[PlacedClause]:
    """One side's marked clauses and those that the other side's resemble, in reading order."""
    wanted = set(marked)
    for changed in other_side[:MOST_CLAUSES] if clauses else ():
        alike = {each: likeness(each.clause.text, changed.clause.text) for each in clauses}
        closest = max(alike, key=alike.__getitem__)
        wanted |= {closest} if alike[closest] >= SAME_CLAUSE else set()
    return [each for each in clauses if each in wanted]
