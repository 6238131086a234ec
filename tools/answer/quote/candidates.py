"""How well each clause of a passage answers a question."""

import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from tools.answer.quote.siblings import counts_in, counts_otherwise, other_variants
from tools.answer.quote.topics import Ask
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult
from tools.document.model import Role
from tools.domain.contracts import core_name
from tools.structure.passages.clauses import words_of
from tools.text.names import name_key
from tools.text.terms import terms_of_each

# What a word of the question counts for, by where it stands in relation to the clause.
IN_LEAD = 0.8
IN_TITLE = 0.8
NEARBY = 0.45

# What is added to the share of the question that a clause covers.
PHRASE = 0.2  # for the question's letter pairs, which show words side by side
SEARCH = 0.4  # for the search's own score
UNSCORED = 0.5  # the search score of a passage that an edge or a caller supplied
WANTED_FIGURE = 0.2
FITTING_ROLE = 0.1
DEFINES = 0.7  # of that is lost by a definition, which has a term's words and decides nothing
NAMED_SECTION = 0.15
UNNAMED_RIDER = -0.02  # riders repeat the main terms, which bind everyone
UNSAID_NAME = -0.006  # for each letter of a rider's name that the question lacks
MOST_UNSAID = 8
NARROWER_RIDER = -0.15
FIGURE_ELSEWHERE = 0.5
ASIDE = -0.1
LENGTH = -0.08  # for each LONG_CLAUSE characters, which hold words by chance
LONG_CLAUSE = 400
SHORTEST_NAME = {"ko": 4, "en": 10}  # letters; a shorter title is said by chance

_BRACKETS = re.compile(r"(?<=[^\s조])\([^()]*\)|[Ⅰ-Ⅻ]")
_CONTENTS_LINE = re.compile(r"[·.…]{6}")


@dataclass(frozen=True, eq=False)
class Candidate:
    """`shares` says how far the clause, in its setting, has each known topic; `own`, how far its own words do."""

    passage: SearchResult
    clause: Clause
    shares: tuple[float, ...]
    own: tuple[float, ...]
    figure: float  # 1 if it states a figure of the kind asked for; less if it says where to find one
    score: float


def title_terms(passage: SearchResult) -> frozenset[str]:
    return terms_in((passage.doc_title, *passage.path, passage.caption))


def rank_clauses(ask: Ask, evidence: Sequence[SearchResult]) -> list[Candidate]:
    """Best first, without the clauses of a rider other than the one named."""
    top = max((passage.score or 0 for passage in evidence), default=0)
    riders = {_rider_name(passage) for passage in evidence} - {""}
    siblings = other_variants({passage.scope[-1] for passage in evidence if passage.scope}, ask.text)
    evidence = [passage for passage in evidence if siblings.isdisjoint(passage.scope[-1:])]
    candidates = [
        replace(candidate, score=candidate.score + NARROWER_RIDER * _is_narrower(passage, riders, ask))
        for passage in filter(ask.allows, evidence)
        for candidate in candidates_in(passage, ask, passage.score / top if passage.score and top > 0 else UNSCORED)
    ]
    return sorted(candidates, key=lambda candidate: -candidate.score)


def candidates_in(passage: SearchResult, ask: Ask, searched: float) -> list[Candidate]:
    """`searched` is the passage's score in the search, against 1 for the best hit."""
    terms = {clause: clause.terms for clause in ask.clauses.of(passage)}
    titles = title_terms(passage)
    setting = _shares(ask, (titles, IN_TITLE), (_union(terms.values()), NEARBY))
    standing = SEARCH * searched + _standing(passage, ask)
    counted = counts_in(ask.text)
    candidates = []
    for clause, words in terms.items():
        if (
            _CONTENTS_LINE.search(clause.text)
            or clause.dangles
            or counts_otherwise(clause.text, counted)
            or (clause.is_label and not (clause.lead or clause.items) and len(terms) > 1)
        ):
            continue
        leads = _union(terms[lead] for lead in clause.leads)
        items = clause.descendants if clause.needs_items else []
        is_stated = ask.wanted.is_stated_in(words_of(clause), in_table=clause.is_row)
        in_items = any(ask.wanted.is_stated_in(words_of(item), in_table=item.is_row) for item in items)
        figure = 1 if is_stated else FIGURE_ELSEWHERE * (in_items or ask.wanted.is_referred_to_in(clause.text))
        own = _shares(ask, (words, 1))
        implied = (IN_LEAD * is_stated * ask.wanted.is_named_by(topic.concept.word) for topic in ask.known)
        shares = tuple(map(max, own, implied, _shares(ask, (leads, IN_LEAD)), setting))
        coverage = weighted_mean(ask, shares)
        phrase = len(ask.pairs & (words | leads | titles)) / len(ask.pairs) if ask.pairs else coverage
        score = coverage + standing + PHRASE * phrase + WANTED_FIGURE * figure + LENGTH * len(clause.text) / LONG_CLAUSE
        score += ASIDE * (bool(clause.aside) and not ask.wanted.about_meaning)
        candidates.append(Candidate(passage, clause, shares, own, figure, score))
    return candidates


def weighted_mean(ask: Ask, shares: Sequence[float]) -> float:
    total = sum(topic.weight for topic in ask.known)
    return sum(topic.weight * share for topic, share in zip(ask.known, shares, strict=True)) / total if total else 0


@lru_cache(maxsize=2048)
def terms_in(texts: tuple[str, ...]) -> frozenset[str]:
    return _union(terms.distinct for terms in terms_of_each(texts))


def _rider_name(passage: SearchResult) -> str:
    return core_name(_BRACKETS.sub("", passage.contract)) if passage.in_rider else ""


def _is_narrower(passage: SearchResult, riders: Set[str], ask: Ask) -> bool:
    """Whether its rider is a special case of another, as 자전거사고 벌금 is of 벌금, and not the asker's case."""
    name = _rider_name(passage)
    cases = (name.replace(other, "") for other in riders if other != name and other in name)
    return any(case[:2] not in name_key(ask.text) for case in cases)


def _standing(passage: SearchResult, ask: Ask) -> float:
    """What the passage's place in its document says."""
    said = name_key(ask.text)
    names = [core_name(_BRACKETS.sub("", title)) for title in (*passage.scope[-1:], *passage.path[-1:])]
    is_named = ask.names(passage) or any(
        len(name) >= SHORTEST_NAME["en" if name.isascii() else "ko"] and name in said for name in names
    )
    place = NAMED_SECTION * is_named
    if passage.in_rider:
        unsaid = sum(names[0][n : n + 2] not in said for n in range(len(names[0]) - 1))
        place += UNNAMED_RIDER * (not is_named) + UNSAID_NAME * min(unsaid, MOST_UNSAID)
    return place + FITTING_ROLE * _fits(ask, passage.role)


def _fits(ask: Ask, role: Role | None) -> float:
    wanted = ask.wanted
    if wanted.about_exclusions:
        return role == "exclusion"
    if wanted.about_meaning:
        return role == "definitions"
    if role == "definitions":
        return -DEFINES
    if wanted.is_figure and not wanted.about_cover:
        return (role in ("benefit", "detail")) / 2
    return wanted.about_cover and (role == "benefit" or (role == "exclusion" and not wanted.is_figure))


def _shares(ask: Ask, *places: tuple[frozenset[str], float]) -> tuple[float, ...]:
    return tuple(max(worth * topic.share_in(terms) for terms, worth in places) for topic in ask.known)


def _union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset[str]().union(*sets)
