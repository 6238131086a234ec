"""The few clauses that set a comparison's point: those which the documents, taken together, make likeliest."""

from collections.abc import Sequence
from dataclasses import dataclass

from tools.answer.compare.counterparts import likeness_as_counterparts
from tools.answer.placed_clauses import PlacedClause
from tools.answer.quote import Quoting
from tools.answer.quote.provisions import length_of

ROOM = 300  # letters; the first clause always has room
LEAST_ODDS = 0.3  # of the first clause's support, for another to stand beside it
OUTSIDE_THE_TERMS = 0.5  # what is left of the support for a clause of a summary or an appendix


@dataclass(frozen=True, slots=True)
class Anchors:
    """`clauses` are of one article. `confidence` is the best among the documents that chose the first."""

    clauses: Sequence[PlacedClause]
    confidence: float


def choose_anchors(quotings: Sequence[Quoting]) -> Anchors | None:
    """Each document votes with its chances, and a vote for a clause counts for its counterparts too."""
    likely = [(each, chance * quoting.confidence) for quoting in quotings for each, chance in quoting.likely]
    if not likely:
        return None

    def support(anchor: PlacedClause) -> float:
        standing = 1 if anchor.passage.section_kind == "body" else OUTSIDE_THE_TERMS
        return standing * sum(vote for each, vote in likely if _bears_out(each, anchor))

    supports = [round(support(each), 2) for each, _ in likely]
    # Among twins the main terms come first, since they bind everyone, and then the clause with the greatest vote.
    order = sorted(range(len(likely)), key=lambda n: (-supports[n], likely[n][0].passage.in_rider, -likely[n][1]))
    first, *others = (likely[n][0] for n in order if supports[n] >= LEAST_ODDS * max(supports))
    clauses = [first]
    for each in others:
        shown = {part.clause for chosen in (*clauses, each) for part in chosen.in_full}
        if _in_one_article(first, each) and length_of(shown) <= ROOM:
            clauses.append(each)
    sure = (each.confidence for each in quotings if any(_bears_out(own, first) for own, _ in each.likely[:1]))
    return Anchors(clauses, max(sure, default=max(vote for each, vote in likely if each is first)))


def _bears_out(clause: PlacedClause, anchor: PlacedClause) -> bool:
    """Two items of one list are alike too, so within the anchor's own article only the anchor counts."""
    return clause is anchor if _in_one_article(clause, anchor) else bool(likeness_as_counterparts(clause, anchor))


def _in_one_article(one: PlacedClause, other: PlacedClause) -> bool:
    return (one.passage.source, one.passage.path) == (other.passage.source, other.passage.path)
