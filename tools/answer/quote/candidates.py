"""The clauses that may answer a question, once those that cannot have been ruled out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from tools.answer.quote.ask import Ask, Shares
from tools.answer.quote.pool import Pool
from tools.document.clauses import Clause
from tools.document.evidence import SearchResult

UNSCORED = 0.5  # the search score of a passage that an edge or a caller supplied
TELLING = 0.45  # the weight of a word that picks one clause out of an article
TWINS = 0.6  # the share of their words that two clauses for opposite cases have in common


@dataclass(frozen=True, eq=False, slots=True)
class Candidate:
    passage: SearchResult
    clause: Clause
    searched: float  # its passage's score in the search, against 1 for the best
    paragraph: int  # how many of its passage's paragraphs come before its own
    own: Shares  # the question's words in the clause itself
    in_reach: Shares  # in it, in the items that it announces, in its lead-ins or in its headings


def candidates_for(ask: Ask, pool: Pool) -> list[Candidate]:
    return [candidate for passage in pool if ask.allows(passage) for candidate in candidates_in(ask, passage, pool)]


def candidates_in(ask: Ask, passage: SearchResult, pool: Pool) -> Iterator[Candidate]:
    clauses = pool.clauses_of(passage)
    searched = passage.score / pool.best_score if passage.score and pool.best_score > 0 else UNSCORED
    paragraph = -1
    opposite = {clause for clause in clauses if _is_for_the_opposite_case(ask, clause, clauses)}
    for clause in clauses:
        leads = clause.leads
        paragraph += not leads
        is_bare_label = clause.is_label and not (clause.lead or clause.items) and len(clauses) > 1
        if clause.dangles or is_bare_label or clause in opposite or not opposite.isdisjoint(clause.items):
            continue
        own = ask.shares(clause.terms)
        in_items = _anywhere(ask, [item.terms for item in clause.descendants] if clause.needs_items else [])
        around = _anywhere(ask, [clause.setting.title, clause.setting.above, *(lead.terms for lead in leads)])
        if ask.wanted.is_stated_in(clause):
            around = np.maximum(around, ask.said_by_a_figure)
        in_reach = np.maximum(np.maximum(own, in_items), around)
        yield Candidate(passage, clause, searched, paragraph, own, in_reach)


def news_in(ask: Ask, candidate: Candidate, shown: Sequence[Candidate] = ()) -> float:
    """The weight of the most telling word of the question that the clause has, and its headings and `shown` lack."""
    headings = (
        terms for each in (candidate, *shown) for terms in (each.clause.setting.title, each.clause.setting.above)
    )
    said = ask.shares(frozenset[str]().union(*headings, *(each.clause.terms for each in shown)))
    own = zip(ask.words, ask.weights * candidate.own * (said == 0), strict=True)
    return max((worth for word, worth in own if word.is_subject or word.alternatives), default=0)


def _anywhere(ask: Ask, texts: Sequence[frozenset[str]]) -> Shares:
    return reduce(np.maximum, map(ask.shares, texts or [frozenset()]))


def _is_for_the_opposite_case(ask: Ask, clause: Clause, beside: Sequence[Clause]) -> bool:
    """Whether it turns a word of the question round, and has a twin that does not: 잠근, for 안 잠근."""
    asked = ask.query.reversed_terms
    turned = (clause.reversed_terms ^ asked) & clause.terms & ask.query.terms
    return bool(turned) and any(
        turned <= other.terms and turned.isdisjoint(other.reversed_terms ^ asked) and _are_twins(clause, other)
        for other in beside
    )


def _are_twins(one: Clause, other: Clause) -> bool:
    """They have nearly the same words. Their figures are what differs."""
    mine, theirs = ({term for term in each.terms if term.isalpha()} for each in (one, other))
    return len(mine & theirs) >= TWINS * max(len(mine), len(theirs))
