"""Which of a policy's contracts cover a thing, by their names and their benefit articles."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from functools import lru_cache

from tools.answer.lists.policy import Policy
from tools.answer.placed_clauses import PlacedClause
from tools.document.model import Contract, Section
from tools.domain.topics import cover_topics
from tools.query.concepts import Concept
from tools.text.terms import terms_of

BY_GLOSSARY = 0.9  # the glossary's word for a thing, against the asker's own

_LEFT_OUT = re.compile(r"[^\s(),]+\s?(?:제외|부담보|부보장)")  # 휴대품손해(분실제외) does not cover 분실


@dataclass(frozen=True, slots=True)
class Cover:
    """`fit` and `name_fit` count the subject's words that it has, in all and in its name alone."""

    contract: Contract
    benefit: PlacedClause | None
    fit: float
    name_fit: float

    @property
    def is_named(self) -> bool:
        return self.name_fit >= self.fit


def covers_of(policy: Policy, subject: Sequence[Concept]) -> list[Cover]:
    """The contracts that have most of the subject's words, in reading order. It is empty if none has any."""
    covers = []
    benefits = {contract: policy.articles(contract, is_benefit) for contract in filter(None, policy.terms)}
    for contract, clauses in zip(benefits, policy.clauses_of_each(list(benefits.values())), strict=True):
        if not benefits[contract] and policy.articles(contract, is_exclusion):
            continue  # it only takes cover away
        name = name_terms(contract.name) if contract.is_rider else frozenset()
        fits = [(fit_of(subject, name | each.clause.terms), each) for each in clauses]
        fit, benefit = max(fits, key=lambda pair: pair[0], default=(fit_of(subject, name), None))
        if not contract.is_rider:  # main terms are named for no cover, so all their benefits stand in for a name
            fit = fit_of(subject, frozenset[str]().union(*(each.clause.terms for each in clauses)))
        covers.append(Cover(contract, benefit, fit, fit_of(subject, name)))
    best = max((cover.fit for cover in covers), default=0)
    return [cover for cover in covers if cover.fit and cover.fit >= BY_GLOSSARY * best]


def telling_words(subject: Sequence[Concept], title: str) -> list[Concept]:
    """Those that can tell one contract from another: not the product's name, nor a verb that the glossary lacks."""
    product = name_terms(title)
    return [each for each in subject if (each.alternatives or not each.is_verb) and not fit_of([each], product)]


def has_all(cover: Cover, subject: Sequence[Concept]) -> bool:
    return cover.fit > len(subject) - 1


def fit_of(subject: Sequence[Concept], terms: Set[str]) -> float:
    def share(concept: Concept) -> float:
        if any(terms >= set(wording.terms) for wording in concept.own):
            return 1
        return BY_GLOSSARY * any(terms >= set(wording.terms) for wording in concept.alternatives)

    return sum(map(share, subject))


@lru_cache(maxsize=8_192)
def name_terms(name: str) -> frozenset[str]:
    """With the English names of its kinds of cover, so that an English question finds a Korean rider."""
    kinds = " ".join(topic.name.replace("_", " ") for topic in cover_topics(name))
    return terms_of(_LEFT_OUT.sub(" ", name)).distinct | terms_of(kinds).distinct


def is_benefit(section: Section) -> bool:
    return section.role == "benefit"


def is_exclusion(section: Section) -> bool:
    return section.role == "exclusion"
