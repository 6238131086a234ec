"""Notices when two documents say the same thing with different figures."""

from collections.abc import Sequence
from itertools import combinations

from rapidfuzz.fuzz import ratio

from tools.answer.citations import Citation
from tools.answer.claims import Statement
from tools.text.quantities import amounts_in

SAME_WORDING = 80


def find_disagreement(statements: Sequence[Statement]) -> list[Citation]:
    """The citations at odds, by the writer's word or by their own; empty unless two documents are involved."""
    cites = [cite for statement in statements for cite in statement.cites if cite.kind == "document"]
    at_odds = [cite for statement in statements if statement.disputed for cite in statement.cites if cite in cites]
    at_odds += [cite for pair in combinations(cites, 2) if _differ_in_figures(*pair) for cite in pair]
    return at_odds if len({cite.document for cite in at_odds}) > 1 else []


def newest(cites: Sequence[Citation]) -> Citation | None:
    """None unless every date is known and they differ."""
    dates = {cite.date for cite in cites}
    return max(cites, key=lambda cite: cite.date or "") if None not in dates and len(dates) > 1 else None


def newest_first(statements: Sequence[Statement]) -> list[Statement]:
    """Moves the newer of two disagreeing sources to the front; otherwise keeps the order."""
    newer = newest(find_disagreement(statements))
    return sorted(statements, key=lambda statement: newer not in statement.cites)


def _differ_in_figures(first: Citation, second: Citation) -> bool:
    if first.document == second.document or ratio(first.quote, second.quote) < SAME_WORDING:
        return False
    mine, theirs = amounts_in(first.quote), amounts_in(second.quote)
    return bool(mine - theirs and theirs - mine)
