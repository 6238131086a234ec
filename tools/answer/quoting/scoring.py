"""How well each clause of a passage answers a question."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from tools.answer.quoting.asking import Ask
from tools.answer.quoting.clauses import Clause, clauses_of
from tools.evidence import SearchResult
from tools.knowledge.roles import Role, role_of
from tools.text.figures import find_figures
from tools.text.terms import terms_of_each

# What a word of the question counts for, by where it stands in relation to the clause.
IN_LEAD = 0.8
IN_TITLE = 0.8
IN_ITEMS = 0.6
NEARBY = 0.35

PHRASE = 0.2  # for the question's letter pairs, which show words side by side
SEARCH = 0.3  # for the search's own score
WANTED_FIGURE = 0.2
FITTING_ROLE = 0.1
LENGTH = 0.08  # lost for each LONG_CLAUSE characters, which hold words by chance
LONG_CLAUSE = 400
AUTHORITY = {"front_matter": 0.85, "statute": 0.7, "addendum": 0.9}


@dataclass(frozen=True)
class _Read:
    clause: Clause
    terms: frozenset[str]
    units: frozenset[str]


@dataclass(frozen=True, eq=False)
class Candidate:
    """`shares` says how far the clause, in its setting, has each known topic; `own`, how far its own words do."""

    passage: SearchResult
    clause: Clause
    shares: tuple[float, ...]
    own: tuple[float, ...]
    coverage: float
    has_wanted_figure: bool
    score: float


def role_in(passage: SearchResult) -> Role | None:
    titles = passage.path[len(passage.scope) :]
    return next(filter(None, map(role_of, reversed(titles))), None)


def candidates_in(passage: SearchResult, ask: Ask, searched: float) -> list[Candidate]:
    """`searched` is the passage's score in the search, against 1 for the best hit."""
    reads = {read.clause: read for read in _read(passage.own_words)}
    titles = _title_terms((*passage.path, passage.caption) if passage.path else (passage.doc_title, passage.caption))
    whole = frozenset().union(*(read.terms for read in reads.values()))
    setting = _best(ask, (titles, IN_TITLE), (whole, NEARBY))
    role = role_in(passage)
    candidates = []
    for clause, read in reads.items():
        leads = frozenset().union(*(reads[lead].terms for lead in clause.leads))
        shown = [reads[item] for item in clause.descendants] if clause.needs_items else []
        items = frozenset().union(*(item.terms for item in shown))
        own = _best(ask, (read.terms, 1))
        shares = tuple(map(max, own, _best(ask, (leads, IN_LEAD), (items, IN_ITEMS)), setting))
        coverage = weighted_mean(ask, shares)
        has_figure = any(ask.units & each.units for each in (read, *shown)) or _has_bare_figure(ask, read, clause)
        phrase = len(ask.pairs & (read.terms | leads | titles)) / len(ask.pairs) if ask.pairs else coverage
        score = (
            coverage
            + PHRASE * phrase
            + SEARCH * searched
            + WANTED_FIGURE * has_figure
            + FITTING_ROLE * _fits(ask, role)
            - LENGTH * len(clause.text) / LONG_CLAUSE
        )
        score *= AUTHORITY.get(passage.section_kind, 1)
        if not clause.is_label or clause.lead or clause.items or len(reads) == 1:
            candidates.append(Candidate(passage, clause, shares, own, coverage, has_figure, score))
    return candidates


def weighted_mean(ask: Ask, shares: Sequence[float]) -> float:
    total = sum(topic.weight for topic in ask.known)
    return sum(topic.weight * share for topic, share in zip(ask.known, shares, strict=True)) / total if total else 0


def _best(ask: Ask, *places: tuple[Set[str], float]) -> tuple[float, ...]:
    return tuple(max(worth * topic.share_in(terms) for terms, worth in places) for topic in ask.known)


def _has_bare_figure(ask: Ask, read: _Read, clause: Clause) -> bool:
    """A table gives its unit once, in the header."""
    return bool(ask.units) and clause.is_row and "" in read.units


def _fits(ask: Ask, role: Role | None) -> bool:
    if ask.about_exclusions:
        return role == "exclusion"
    if ask.about_meaning:
        return role == "definitions"
    return ask.about_cover and (role == "benefit" or (role == "exclusion" and not ask.units))


@lru_cache(maxsize=512)
def _read(content: str) -> list[_Read]:
    clauses = clauses_of(content)
    return [
        _Read(clause, terms.distinct, _units_in(clause.text))
        for clause, terms in zip(clauses, terms_of_each(clause.text for clause in clauses), strict=True)
    ]


def _units_in(text: str) -> frozenset[str]:
    """An item's own number is no figure."""
    return frozenset(figure.unit for figure in find_figures(text) if figure.unit or figure.start > len("| (1"))


@lru_cache(maxsize=2048)
def _title_terms(titles: tuple[str, ...]) -> frozenset[str]:
    return frozenset().union(*(terms.distinct for terms in terms_of_each(titles)))
