"""The clauses chosen so far, each with what it must be read with."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic

from rapidfuzz import fuzz
from typing_extensions import TypeVar

from tools.answer.placed_clauses import PlacedClause
from tools.answer.quote.candidates import Candidate
from tools.answer.quote.provisions import Provision, ProvisionRole, length_of, spans_of, with_items
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.structure.passages.clauses import words_of
from tools.text.quantities import amounts_in

ITEMS_ROOM = 350  # letters of the items under one lead-in
WHOLE_ROOM = 2_500  # of a list or an article that is asked for whole
TIED_ROOM = 230  # of a paragraph that sets the quoted one aside
SAME_WORDING = 88  # of 100

Chosen = TypeVar("Chosen", Candidate, PlacedClause, default=Candidate)


@dataclass
class _Excerpt:
    passage: SearchResult
    role: ProvisionRole
    clauses: list[Clause] = field(default_factory=list)


@dataclass
class Excerpts(Generic[Chosen]):
    whole_lists: bool = False
    chances: dict[Clause, float] = field(default_factory=dict)  # these choose among the items of a long list
    chosen: list[Chosen] = field(default_factory=list)
    _excerpts: dict[tuple[str, str, bool], _Excerpt] = field(default_factory=dict)
    _quoted: set[Clause] = field(default_factory=set)

    @property
    def provisions(self) -> tuple[Provision, ...]:
        """What answers comes first; it is kept apart from its passage's other clauses, which would bury it."""
        excerpts = sorted(self._excerpts.values(), key=lambda each: each.role != "answer")
        return tuple(
            Provision(each.passage, spans_of(each.clauses, each.passage.content), each.role, omitted)
            for each, omitted in zip(excerpts, _omissions(excerpts), strict=True)
        )

    def shows(self, clause: Clause) -> bool:
        return clause in self._quoted

    def add(self, candidate: Chosen, role: ProvisionRole, *, room: int | None = None) -> bool:
        """Quote a clause with its lead-ins, items and exceptions. False if the answer would pass `room` letters."""
        clause, passage = candidate.clause, candidate.passage
        if self.shows(clause) or any(_repeats(candidate, chosen) for chosen in self.chosen):
            return True
        key = (passage.chunk_id, passage.content, role == "answer")
        excerpt = self._excerpts.get(key) or _Excerpt(passage, role)
        unit = _unit(clause, self.chances, is_whole=self.whole_lists and role == "answer")
        new = [each for each in unit if each not in excerpt.clauses]
        if room is not None and length_of(self._quoted) + length_of(new) > room:
            return False
        excerpt.clauses += new
        self._excerpts[key] = excerpt
        self._quoted.update(new)
        self.chosen.append(candidate)
        return True


def _unit(clause: Clause, chances: Mapping[Clause, float], *, is_whole: bool) -> Iterable[Clause]:
    """The clause with all that it must be read with. If its list `is_whole`, that includes its fellow items."""
    announcing = [lead for lead in clause.leads if lead.needs_items and is_whole and not clause.needs_items]
    top = [clause, *announcing][-1]
    own = with_items(top, WHOLE_ROOM) if is_whole else with_items(top, ITEMS_ROOM, chances)
    tied = (whole for other in clause.tied if length_of(whole := with_items(other, WHOLE_ROOM)) <= TIED_ROOM)
    return dict.fromkeys((*clause.leads, clause, *own, *(each for whole in tied for each in whole)))


def _omissions(excerpts: list[_Excerpt]) -> list[int]:
    """For each excerpt, the items that no excerpt shows of the lists which it is the last to quote from."""
    lists: dict[object, tuple[int, int]] = {}  # by its place and lead-in: its last excerpt, and its length
    shown: dict[Clause, object] = {}
    for number, excerpt in enumerate(excerpts):
        for lead in (clause for clause in excerpt.clauses if clause.needs_items):
            passage = excerpt.passage
            name = (passage.source, passage.path, lead.text) if lead.items_elsewhere else lead
            lists[name] = number, len(lead.items) + lead.items_elsewhere
            shown |= {item: name for item in lead.items if item in excerpt.clauses}
    counts, omitted = Counter(shown.values()), [0] * len(excerpts)
    for each, (number, length) in lists.items():
        omitted[number] += max(0, length - counts[each])
    return omitted


def _repeats(one: Chosen, other: Chosen) -> bool:
    """The same words with other figures are news: the sources disagree."""
    if one.passage.chunk_id == other.passage.chunk_id or one.clause.items_elsewhere:
        return False
    if fuzz.ratio(one.clause.text, other.clause.text) < SAME_WORDING:
        return False
    return one.clause.text == other.clause.text or amounts_in(words_of(one.clause)) == amounts_in(
        words_of(other.clause)
    )
