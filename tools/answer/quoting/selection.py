"""Fill a short answer: the deciding clause, what limits it, and then the next best."""

from collections.abc import Sequence

from tools.answer.quoting.asking import Ask
from tools.answer.quoting.clauses import Clause
from tools.answer.quoting.provisions import Provision, ProvisionRole, in_full, length_of, spans_of
from tools.answer.quoting.scoring import Candidate
from tools.evidence import SearchResult
from tools.knowledge.leads import Lead

ROOM = 1_800
ITEMS_ROOM = 450
MOST_PROVISIONS = 5


class Selection:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._chosen: dict[str, tuple[SearchResult, ProvisionRole, list[Clause]]] = {}

    def of_place(self, candidates: Sequence[Candidate]) -> tuple[Provision, ...]:
        for candidate in sorted(candidates, key=lambda c: (c.passage.page or 0, c.clause.spans)):
            self._add(candidate, "answer")
        return self._provisions()

    def of_answer(self, ranked: Sequence[Candidate], leads: Sequence[Lead]) -> tuple[Provision, ...]:
        self._add(ranked[0], "answer")
        for candidate in ranked[1:]:
            if candidate.score > 0.75 * ranked[0].score:
                self._add(candidate, "detail")
        return self._provisions()

    def _add(self, candidate: Candidate, role: ProvisionRole) -> None:
        passage = candidate.passage
        known = self._chosen.get(passage.chunk_id, (passage, role, []))
        new = [clause for clause in in_full(candidate.clause, ITEMS_ROOM) if clause not in known[2]]
        used = sum(length_of(clauses) for _, _, clauses in self._chosen.values())
        if not used or (used + length_of(new) <= ROOM and (known[2] or len(self._chosen) < MOST_PROVISIONS)):
            known[2].extend(new)
            self._chosen[passage.chunk_id] = known

    def _provisions(self) -> tuple[Provision, ...]:
        return tuple(Provision(p, spans_of(clauses, p.content), role) for p, role, clauses in self._chosen.values())
