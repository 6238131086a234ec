"""Fill a short answer: the deciding clause, what limits it, and what else the question needs."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from tools.answer.quoting.asking import Ask
from tools.answer.quoting.clauses import Clause
from tools.answer.quoting.provisions import Provision, ProvisionRole, in_full, length_of, spans_of
from tools.answer.quoting.scoring import Candidate, candidates_in, role_in, title_terms
from tools.evidence import SearchResult
from tools.knowledge.leads import Lead
from tools.text.figures import ARTICLE, BARE, find_figures

ROOM = 1_700  # characters of quotation in one answer
ITEMS_ROOM = 450  # of the items under one lead-in
MOST_PROVISIONS = 5
CLOSE_SECOND = 0.85  # of the best score, when the answer is sure
OPEN_SECOND = 0.6  # and when it is not
NEW_TOPIC = 1.0  # what a clause gains for the share of the question that only it speaks of
SAME_PASSAGE = 0.05
SAME_WORDING = 88  # of 100
TELLING = 0.3  # the weight of words by which an item or row is picked from its list

_DECIDING = ("exclusion", "inherited_exclusion", "cited_exclusion", "benefit", "table", "detail")


@dataclass
class _Quoted:
    passage: SearchResult
    role: ProvisionRole
    clauses: list[Clause] = field(default_factory=list)


class Selection:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._quoted: dict[str, _Quoted] = {}
        self._chosen: list[Candidate] = []

    @property
    def provisions(self) -> tuple[Provision, ...]:
        return tuple(
            Provision(q.passage, spans_of(q.clauses, q.passage.content), q.role) for q in self._quoted.values()
        )

    def add(self, candidate: Candidate, role: ProvisionRole) -> bool:
        """False if there is no room, or it says again what is quoted already."""
        passage = candidate.passage
        quoted = self._quoted.get(passage.chunk_id) or _Quoted(passage, role)
        new = [clause for clause in in_full(candidate.clause, ITEMS_ROOM) if clause not in quoted.clauses]
        used = sum(length_of(each.clauses) for each in self._quoted.values())
        is_full = used + length_of(new) > ROOM or (not quoted.clauses and len(self._quoted) >= MOST_PROVISIONS)
        if self._chosen and (is_full or any(_repeats(candidate, chosen) for chosen in self._chosen)):
            return False
        quoted.clauses += new
        self._quoted[passage.chunk_id] = quoted
        self._chosen.append(candidate)
        return True

    def add_limits(self, leads: Sequence[Lead]) -> None:
        """What the edges from the deciding clause lead to, where it bears on the question."""
        about_cover = self._ask.wanted.about_cover and not self._ask.wanted.is_figure
        offers = []
        for lead in leads:
            candidates = candidates_in(lead.passage, self._ask, lead.relevance)
            if not candidates or lead.passage.section_kind == "front_matter" or not self._may_quote(lead):
                continue
            telling = max(candidates, key=lambda c: (self._news_in(c), c.score))
            if self._news_in(telling) >= TELLING * (1 if lead.way in _DECIDING else 2):
                offers.append((1 + self._news_in(telling), telling, lead))
            elif about_cover and lead.way in ("exclusion", "inherited_exclusion", "benefit"):
                offers.append((lead.way == "benefit", candidates[0], lead))
        for _, candidate, lead in sorted(offers, key=lambda offer: -offer[0]):
            self.add(candidate, lead.role)

    def _may_quote(self, lead: Lead) -> bool:
        """Another rider's terms bind the named one only where that one cites or follows them."""
        return self._ask.allows(lead.passage) or lead.role in ("inherited", "exclusion", "table", "definition")

    def add_runners_up(self, ranked: Sequence[Candidate], confidence: float) -> None:
        least = ranked[0].score * (OPEN_SECOND + (CLOSE_SECOND - OPEN_SECOND) * confidence)
        waiting = [candidate for candidate in ranked[:60] if candidate not in self._chosen]
        while waiting:
            candidate = max(waiting, key=self._worth)
            if self._worth(candidate) < least:
                return
            waiting.remove(candidate)
            self.add(candidate, _role_of(candidate))

    def _worth(self, candidate: Candidate) -> float:
        total = sum(topic.weight for topic in self._ask.known) or 1
        return (
            candidate.score
            + NEW_TOPIC * self._news_in(candidate) / total
            + SAME_PASSAGE * (candidate.passage.chunk_id in self._quoted)
        )

    def _news_in(self, candidate: Candidate) -> float:
        """The weight of the question's words that this clause has and nothing chosen has."""
        return sum(
            topic.weight * max(0, candidate.own[index] - max(chosen.shares[index] for chosen in self._chosen))
            for index, topic in enumerate(self._ask.known)
            if topic.is_subject or topic.concept.alternatives
        )


def whole_place(ask: Ask, candidates: Sequence[Candidate]) -> tuple[Provision, ...]:
    """An article from its start, as far as there is room."""
    selection = Selection(ask)
    for candidate in sorted(
        candidates, key=lambda c: (c.passage.page or 0, c.passage.page_end or 0, c.passage.chunk_id, c.clause.spans)
    ):
        if not selection.add(candidate, "answer"):
            break
    return selection.provisions


def is_picked_out(ask: Ask, candidate: Candidate) -> bool:
    """Whether the question has telling words that this clause has and its titles lack."""
    titles = title_terms(candidate.passage)
    beyond = (
        t.weight * own
        for t, own in zip(ask.known, candidate.own, strict=True)
        if t.is_subject and not t.share_in(titles)
    )
    return max(beyond, default=0) >= 1.5 * TELLING


def _role_of(candidate: Candidate) -> ProvisionRole:
    role = role_in(candidate.passage)
    if role == "exclusion":
        return role
    return "definition" if role == "definitions" else "table" if candidate.clause.is_row else "detail"


def _repeats(one: Candidate, other: Candidate) -> bool:
    """The same words with other figures are news: the sources disagree, or they are rows of a table."""
    mine, theirs = one.clause.words, other.clause.words
    if one.passage.chunk_id == other.passage.chunk_id or fuzz.ratio(mine, theirs) < SAME_WORDING:
        return False
    return _figures_in(mine) == _figures_in(theirs)


def _figures_in(text: str) -> set[tuple[object, str]]:
    return {(figure.value, figure.unit) for figure in find_figures(text) if figure.unit not in (BARE, ARTICLE)}
