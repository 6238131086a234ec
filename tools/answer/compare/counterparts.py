"""The clauses of one document that say what given clauses of another say, in the same or nearly the same words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import mean

from tools.answer.compare.points import Point, point_of
from tools.answer.compare.wording import likeness
from tools.answer.placed_clauses import PlacedClause, clauses_in
from tools.answer.quote import Provision
from tools.document.evidence import SearchResult

ALIKE = 0.55  # the least likeness of two clauses on the same point
# Riders repeat one another word for word, so among equals the place decides.
SAME_POINT = 0.1
RIDERS_NAME = 0.05


@dataclass(frozen=True, slots=True)
class Counterpart:
    provision: Provision
    likeness: float


def deciding_clauses(provision: Provision, collection: str) -> list[PlacedClause]:
    """The provision's clauses without their lead-ins, which are the same for every item under them."""
    quoted = [
        each
        for each in clauses_in([provision.evidence], collection)
        if any(start < each.span[1] and each.span[0] < end for start, end in provision.spans)
    ]
    leads = {each.clause.lead for each in quoted}
    return [each for each in quoted if each.clause not in leads]


def find_counterpart(
    wanted: Sequence[PlacedClause], passages: Sequence[SearchResult], collection: str
) -> Counterpart | None:
    """The closest in the binding terms among `passages`, if it is close at all and is not about another cover."""
    point = point_of(wanted[0].passage)
    eligible = [each for each in passages if each.section_kind != "front_matter" and _may_be_on(point, point_of(each))]
    found = [
        _closest(wanted, list(clauses))
        for _, clauses in groupby(clauses_in(eligible, collection), lambda each: each.passage.chunk_id)
    ]

    def merit(counterpart: Counterpart) -> float:
        own = point_of(counterpart.provision.evidence)
        return counterpart.likeness + SAME_POINT * point.is_same(own) + RIDERS_NAME * likeness(point.rider, own.rider)

    return max((each for each in found if each.likeness >= ALIKE), key=merit, default=None)


def _may_be_on(point: Point, other: Point) -> bool:
    """Main terms list "전쟁, 폭동" as a rider does, but they are not that rider's cover."""
    return not point.is_other_cover(other) and (point.is_same(other) or not point.covers)


def _closest(wanted: Sequence[PlacedClause], clauses: Sequence[PlacedClause]) -> Counterpart:
    """`clauses` are one passage's."""
    matches = [
        max(((likeness(one.clause.text, each.clause.text), each) for each in clauses), key=lambda match: match[0])
        for one in wanted
    ]
    spans = sorted({part.span for alike, each in matches if alike >= ALIKE for part in each.in_full})
    return Counterpart(Provision(clauses[0].passage, tuple(spans), "answer"), mean(alike for alike, _ in matches))
