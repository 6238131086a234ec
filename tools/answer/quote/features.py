"""What speaks for or against a clause as the answer. Each docstring's first line describes a weight in weights.toml."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from tools.answer.quote.ask import Ask
from tools.answer.quote.candidates import Candidate
from tools.domain.aspects import narrow_cases_in
from tools.domain.diseases import CODE
from tools.domain.topics import TopicKind, topics_by_name
from tools.query.intent import MONEY

WEAKEST_FIT = 0.5  # a topic is measured against the one that fits best, or against this
SHORTEST_TITLE = 3  # terms; less of a title is said by chance


def search_score(ask: Ask, each: Candidate) -> float:
    """Its passage's score in the search."""
    return each.searched


def own_words(ask: Ask, each: Candidate) -> float:
    """The question's words in the clause itself, against the clause that has most."""
    return ask.covered(each.own)


def words_in_reach(ask: Ask, each: Candidate) -> float:
    """The question's words in it, its items, its lead-ins or its headings."""
    return ask.covered(each.in_reach)


def title_said(ask: Ask, each: Candidate) -> float:
    """How much of its article's title the question says."""
    title = each.clause.setting.title
    return len(title & ask.query.terms) / max(len(title), SHORTEST_TITLE)


def rider_said(ask: Ask, each: Candidate) -> float:
    """How much of its rider's name the question says."""
    name = each.clause.setting.rider
    return len(name & ask.query.terms) / len(name) if name else 0


def standard_clause(ask: Ask, each: Candidate) -> float:
    """It is a standard clause that people ask about in such words."""
    return _against_the_best(ask, ask.fit(each.clause.topics, "clauses")) ** 2


def standard_article(ask: Ask, each: Candidate) -> float:
    """It is in a standard article that people ask about in such words."""
    return _against_the_best(ask, ask.fit(each.clause.setting.topics, "articles")) ** 2


def other_cover(ask: Ask, each: Candidate) -> float:
    """It is in a standard cover, and another fits the question better."""
    topics = each.clause.setting.topics
    is_in_a_cover = any(topics_by_name()[name].kind == "covers" for name in topics)
    return 1 - _against_the_best(ask, ask.fit(topics, "covers"), "covers") if is_in_a_cover else 0


def other_clause(ask: Ask, each: Candidate) -> float:
    """It is a standard clause, and people ask about that one in other words."""
    return 1 - _against_the_best(ask, ask.fit(each.clause.topics, "clauses")) if each.clause.topics else 0


def narrow_case(ask: Ask, each: Candidate) -> float:
    """Its rider or article is for a narrow case that is not brought up: bicycles, when a car was asked about."""
    passage = each.passage
    heading = f"{passage.contract} {passage.path[-1]}" if passage.in_rider and passage.path else ""
    return not narrow_cases_in(heading) <= narrow_cases_in(ask.query.text)


def opposite_case(ask: Ask, each: Candidate) -> float:
    """It speaks of the other one of a pair, and not of the question's: 입원 for 통원, 국내 for 해외."""
    if not ask.contrasts:
        return 0
    clause = each.clause
    texts = (clause.terms, clause.setting.title, clause.setting.above, *(lead.terms for lead in clause.leads))
    return any(
        all(map(asked.isdisjoint, texts)) and not all(map(others.isdisjoint, texts)) for asked, others in ask.contrasts
    )


def benefit(ask: Ask, each: Candidate) -> float:
    """It says what the cover that is asked about pays."""
    return _in_the_cover(ask, each) if each.passage.role == "benefit" else 0


def sum_of_cover(ask: Ask, each: Candidate) -> float:
    """It states a sum of money in the cover that is asked about, and a sum is asked for."""
    return _in_the_cover(ask, each) if ask.wanted.units >= MONEY and wanted_figure(ask, each) else 0


def exclusion(ask: Ask, each: Candidate) -> float:
    """It is an exclusion, and the question is whether something is covered."""
    return each.passage.role == "exclusion" and (ask.wanted.is_a_case or ask.wanted.about_exclusions)


def wanted_figure(ask: Ask, each: Candidate) -> float:
    """It, or an item that it announces, states a figure of the kind that is asked for."""
    clauses = (each.clause, *(each.clause.descendants if each.clause.needs_items else ()))
    return ask.wanted.is_figure and any(map(ask.wanted.is_stated_in, clauses))


def wanted_list(ask: Ask, each: Candidate) -> float:
    """It announces a list, and a list is asked for."""
    return ask.wanted.wants_a_list and each.clause.needs_items


def disease_code(ask: Ask, each: Candidate) -> float:
    """It has the question's disease code, or a range that holds it."""
    return any(CODE.fullmatch(term) for term in each.clause.terms & ask.query.terms)


def late_paragraph(ask: Ask, each: Candidate) -> float:
    """How far down its passage it stands. An article states its rule first."""
    return math.log1p(each.paragraph)


def not_binding(ask: Ask, each: Candidate) -> float:
    """It is in a guide, a printed statute, or a box that explains or gives an example."""
    is_asked_for = ask.wanted.about_an_example if each.clause.aside == "example" else ask.wanted.about_meaning
    return each.passage.section_kind in ("front_matter", "statute") or bool(each.clause.aside and not is_asked_for)


def definition(ask: Ask, each: Candidate) -> float:
    """It is a definition, and no meaning is asked for. The reverse, if one is."""
    return (each.passage.role == "definitions") * (-1 if ask.wanted.about_meaning else 1)


FEATURES: tuple[Callable[[Ask, Candidate], float], ...] = (
    search_score, own_words, words_in_reach, title_said, rider_said, standard_clause, standard_article, other_cover,
    other_clause, narrow_case, opposite_case, benefit, sum_of_cover, exclusion, wanted_figure, wanted_list,
    disease_code, late_paragraph, not_binding, definition,
)  # fmt: skip


def features_of(ask: Ask, candidates: Sequence[Candidate]) -> NDArray[np.float64]:
    """A row for each candidate, and a column for each of FEATURES."""
    table = np.array([[feature(ask, each) for feature in FEATURES] for each in candidates], np.float64)
    own = table[:, FEATURES.index(own_words)]
    own /= own.max() or 1
    return table


def _in_the_cover(ask: Ask, each: Candidate) -> float:
    return max(_against_the_best(ask, ask.fit(each.clause.setting.topics, "covers")), rider_said(ask, each))


def _against_the_best(ask: Ask, fit: float, kind: TopicKind | None = None) -> float:
    """Topics come best first."""
    if not fit:
        return 0
    best = next(fit for topic, fit in ask.query.topics.items() if kind in (None, topic.kind))
    return fit / max(best, WEAKEST_FIT)
