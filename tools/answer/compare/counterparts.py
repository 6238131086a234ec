"""The clause of one document that says what a clause of another says, in the same or nearly the same words."""

from collections.abc import Iterable

from tools.answer.compare.likeness import likeness
from tools.answer.compare.points import point_of
from tools.answer.placed_clauses import PlacedClause
from tools.answer.quote import Quoting
from tools.text.quantities import amounts_in

ALIKE = 0.55  # the least likeness of two clauses on the same point
# Riders repeat one another word for word, so among equals the place decides.
SAME_POINT = 0.1
SAME_RIDER = 0.05  # times the likeness of the two riders' names
BOTH_MAIN_TERMS = 0.3
LIKELY = 0.3  # times the clause's chance of answering the question in its own document


def likeness_as_counterparts(one: PlacedClause, other: PlacedClause) -> float:
    """Their likeness, or 0 if that is too little, or if their places show them to be about different things.

    Main terms list "전쟁, 폭동" as a rider does, but that is not the rider's exclusion.
    """
    alike = max(likeness(one.clause.text, other.clause.text), likeness(_rule(one), _rule(other)))
    if alike < ALIKE or _count_other_things(one.clause.text, other.clause.text):
        return 0
    mine, theirs = point_of(one.passage), point_of(other.passage)
    return alike if mine.is_same(theirs) or not (mine.covers or theirs.covers) else 0


def find_counterpart(wanted: PlacedClause, clauses: Iterable[PlacedClause], own: Quoting) -> PlacedClause | None:
    """The closest of a document's `clauses` in its binding terms, if any is close. `own` is that document's answer."""
    point, chances = point_of(wanted.passage), {each.place: chance for each, chance in own.likely}

    def merit(each: PlacedClause) -> float:
        theirs = point_of(each.passage)
        contract = SAME_RIDER * likeness(point.rider, theirs.rider) if point.rider or theirs.rider else BOTH_MAIN_TERMS
        place = SAME_POINT * point.is_same(theirs) + contract
        return likeness_as_counterparts(wanted, each) + place + LIKELY * chances.get(each.place, 0)

    binding = (each for each in clauses if each.passage.section_kind != "front_matter")
    return max((each for each in binding if likeness_as_counterparts(wanted, each)), key=merit, default=None)


def _rule(each: PlacedClause) -> str:
    """The clause without its provisos, in which insurers differ most."""
    return each.passage.content[slice(*each.clause.spans[0])]


def _count_other_things(one: str, other: str) -> bool:
    """Both give figures, in no common unit: 15 days to withdraw, and 3 business days to refund."""
    mine, theirs = ({unit for _, unit in amounts_in(text)} for text in (one, other))
    return bool(mine and theirs) and mine.isdisjoint(theirs)
