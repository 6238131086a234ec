"""The clauses chosen so far, within the room of a short answer."""

from dataclasses import dataclass, field

from rapidfuzz import fuzz

from tools.answer.quote.candidates import Candidate
from tools.answer.quote.provisions import Provision, ProvisionRole, length_of, spans_of, with_items
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.structure.passages.clauses import words_of
from tools.text.quantities import amounts_in

ROOM = 1_800  # characters of quotation in one answer
ITEMS_ROOM = 450  # of the items under one lead-in
PARAGRAPH_ROOM = 300  # a paragraph this short answers whole
TIED_ROOM = 300  # of a paragraph that sets the quoted one aside
MOST_PROVISIONS = 6
SAME_WORDING = 88  # of 100


@dataclass
class _Excerpt:
    passage: SearchResult
    role: ProvisionRole
    clauses: list[Clause] = field(default_factory=list)
    lists: list[Clause] = field(default_factory=list)  # lead-ins that were quoted for the sake of all their items

    @property
    def provision(self) -> Provision:
        omitted = {item for lead in self.lists for item in lead.items if item not in self.clauses}
        return Provision(self.passage, spans_of(self.clauses, self.passage.content), self.role, len(omitted))


class Excerpts:
    def __init__(self) -> None:
        self._excerpts: dict[tuple[str, bool], _Excerpt] = {}
        self.chosen: list[Candidate] = []

    @property
    def provisions(self) -> tuple[Provision, ...]:
        """What answers comes first; it is kept apart from its passage's other clauses, which would bury it."""
        return tuple(each.provision for each in sorted(self._excerpts.values(), key=lambda each: each.role != "answer"))

    def holds(self, candidate: Candidate) -> bool:
        """Whether it is quoted already, or its words are."""
        chunk_id = candidate.passage.chunk_id
        quoted = (each for each in self._excerpts.values() if each.passage.chunk_id == chunk_id)
        return any(candidate.clause in each.clauses for each in quoted) or any(
            _repeats(candidate, chosen) for chosen in self.chosen
        )

    def add(self, candidate: Candidate, role: ProvisionRole, *, items_room: int = ITEMS_ROOM) -> bool:
        """False if there is no room. The first always has room."""
        if self.holds(candidate):
            return True
        clause, key = candidate.clause, (candidate.passage.chunk_id, role == "answer")
        # An item reads best under the lead-in that the answer has shown.
        answer = self._excerpts.get((key[0], True))
        key = (key[0], True) if answer and clause.lead in answer.clauses else key
        excerpt = self._excerpts.get(key) or _Excerpt(candidate.passage, role)
        own = with_items(clause, items_room)
        if role == "answer" and length_of(clause.paragraph) <= PARAGRAPH_ROOM:
            own += [each for each in clause.paragraph if not (each is clause or each.needs_items)]
        tied = [
            each for other in clause.tied if length_of(whole := with_items(other, ROOM)) <= TIED_ROOM for each in whole
        ]
        new = [each for each in dict.fromkeys((*clause.leads, *own, *tied)) if each not in excerpt.clauses]
        used = sum(length_of(each.clauses) for each in self._excerpts.values())
        is_one_too_many = key not in self._excerpts and len(self._excerpts) >= MOST_PROVISIONS
        if self.chosen and (used + length_of(new) > ROOM or is_one_too_many):
            return False
        excerpt.clauses += new
        excerpt.lists += [each for each in own if each.needs_items]
        self._excerpts[key] = excerpt
        self.chosen.append(candidate)
        return True


def _repeats(one: Candidate, other: Candidate) -> bool:
    """The same words with other figures are news: the sources disagree."""
    mine, theirs = words_of(one.clause), words_of(other.clause)
    if one.passage.chunk_id == other.passage.chunk_id or fuzz.ratio(mine, theirs) < SAME_WORDING:
        return False
    return amounts_in(mine) == amounts_in(theirs)
