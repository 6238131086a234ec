"""When to say that the documents do not answer, though they share words with the question."""

import re
from collections.abc import Sequence

from tools.answer.quoting.asking import Ask, Topic
from tools.answer.quoting.scoring import Candidate, terms_in
from tools.knowledge.names import name_key

LEAST_CONFIDENCE = 0.3
STORY = 0.25  # what an unmatched circumstance weighs: no policy names the café in which the phone was left
MISSING = 1.5  # and a word of the question proper that the documents never use
ENOUGH_SAID = 0.8  # the weight of words that a clause must match to be more than a coincidence
NO_FIGURE = 0.5  # what is left of the confidence when a figure is asked for and none is given
OTHER_PRODUCT = 0.3
OWN_SUBJECT = 0.35  # a word less rare than this is what the documents are about
CONTENDERS = 0.85  # of the best score

_PRODUCT = re.compile(r"([가-힣]{1,8}?)(?:보험|연금)(?![금료사증기계가수회나처약액])|([a-z]+) insurance\b")


def confidence_in(ask: Ask, ranked: Sequence[Candidate]) -> float:
    """How much of the question the best clauses cover, from 0 to 1."""
    return max(
        _confidence(ask, each)
        for each in ranked[:3]
        if each.score >= min(ranked[0].score, CONTENDERS * ranked[0].score)
    )


def _confidence(ask: Ask, best: Candidate) -> float:
    document = terms_in((best.passage.doc_title,))
    # That the question names the insurer or the product says nothing for the clause.
    shares = [
        (topic, share) for topic, share in zip(ask.known, best.shares, strict=True) if not topic.share_in(document)
    ]
    shares = shares or list(zip(ask.known, best.shares, strict=True))
    matched = sum(topic.weight * share for topic, share in shares)
    unmatched = sum(topic.weight * (1 - share) * (STORY if topic.in_story else 1) for topic, share in shares)
    missing = sum(topic.weight * (STORY if topic.in_story else MISSING) for topic in ask.missing)
    if not matched:
        return 0
    confidence = matched / (matched + unmatched + missing)
    if missing:
        confidence *= min(1, matched / ENOUGH_SAID)
    if ask.wanted.is_figure and not best.has_wanted_figure:
        confidence *= NO_FIGURE
    return confidence * (OTHER_PRODUCT if _is_about_another_product(ask, best) else 1)


def _is_about_another_product(ask: Ask, best: Candidate) -> bool:
    """치아보험, asked of a travel policy that happens to mention teeth."""
    shown = name_key(" ".join((best.passage.doc_title, *best.passage.path, best.clause.text)))
    document = terms_in((best.passage.doc_title, *best.passage.scope))
    for product in _PRODUCT.finditer(ask.focus):
        kind = [topic for topic in ask.topics if topic.is_subject and topic.concept.word in (product[1] or product[2])]
        if kind and name_key(product[0]) not in shown and all(_is_foreign(topic, document) for topic in kind):
            return True
    return False


def _is_foreign(topic: Topic, document: frozenset[str]) -> bool:
    return topic.rarity > OWN_SUBJECT and not topic.share_in(document)
