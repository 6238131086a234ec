"""When to say that the documents do not answer, though they share words with the question."""

import re
from collections.abc import Sequence

from tools.answer.quote.candidates import Candidate, terms_in
from tools.answer.quote.topics import Ask, Topic
from tools.text.names import name_key

LEAST_COVERED = 0.35
STORY = 0.25
MISSING = 2.0  # what a word of the question proper weighs when the documents never use it
MISSING_IN_CASE = 1.0  # "is this covered?" names a thing, of which the terms name the kind
MISSING_IN_RIDER = 0.5  # the named rider is the subject, so such a word is only the asker's own for something in it
ENOUGH_SAID = 0.8  # the weight of words that a clause must match to be more than a coincidence
NO_FIGURE = 0.45  # what is left of the confidence when a figure is asked for and none is given
OTHER_PRODUCT = 0.3
LOOSE = 0.45  # the most confidence in an example, or in clauses that lack one of the things asked about
TELLING_SUBJECT = 0.35  # the least weight of such a thing
OWN_SUBJECT = 0.35  # a word less rare than this is what the documents are about

_EXAMPLE = re.compile(r"예시|사례|예를|example|illustration")
_PRODUCT = re.compile(r"([가-힣]{1,8}?)(?:보험|연금)(?![금료사증기계가수회나처약액])|(?<![a-z])([a-z]+) insurance\b")


def is_answered(ask: Ask, provision: Sequence[Candidate]) -> bool:
    """Lenient on a story's words: no policy names the café in which the phone was left.

    `provision` is the best clause, and then those that it must be read with.
    """
    return not ask.naming.is_unknown and _covered(ask, provision, story=STORY) >= LEAST_COVERED


def confidence_in(ask: Ask, provision: Sequence[Candidate]) -> float:
    """From 0 to 1. The story counts in full: a clause that has little of it may be about something else."""
    covered = _covered(ask, provision, story=1)
    is_loose = _lacks_a_subject(ask, provision) or _figure_is_an_example(ask, provision)
    return min(covered, LOOSE) if is_loose else covered


def _figure_is_an_example(ask: Ask, provision: Sequence[Candidate]) -> bool:
    """A worked example's sums are made up, so they answer only a question about the example."""
    stating = [each.clause for each in provision if each.figure]
    return bool(stating) and all(clause.aside == "example" for clause in stating) and not _EXAMPLE.search(ask.text)


def _lacks_a_subject(ask: Ask, provision: Sequence[Candidate]) -> bool:
    """The documents speak of a thing that the question names, and these clauses and their sections never do."""
    if ask.names(provision[0].passage):  # the named rider is the subject
        return False
    shares = map(max, zip(*(each.shares for each in provision), strict=True))
    lacking = (topic for topic, share in zip(ask.known, shares, strict=True) if not share)
    return any(topic.is_subject and topic.weight >= TELLING_SUBJECT for topic in lacking)


def _covered(ask: Ask, provision: Sequence[Candidate], story: float) -> float:
    """The share of the question that the clauses cover. `story` is what an unmatched circumstance weighs."""
    best = provision[0]
    document = terms_in((best.passage.doc_title,))
    together = map(max, zip(best.shares, *(each.own for each in provision), strict=True))
    shares = list(zip(ask.known, together, strict=True))
    # That the question names the insurer or the product says nothing for the clause.
    shares = [(topic, share) for topic, share in shares if not topic.share_in(document)] or shares
    matched = sum(topic.weight * share for topic, share in shares)
    if not matched:
        return 0
    unmatched = sum(topic.weight * (1 - share) * (story if topic.in_story else 1) for topic, share in shares)
    is_a_case = ask.wanted.about_cover and not ask.wanted.is_figure
    absent = MISSING_IN_RIDER if ask.names(best.passage) else MISSING_IN_CASE if is_a_case else MISSING
    missing = sum(topic.weight * (story if topic.in_story else absent) for topic in ask.missing)
    covered: float = matched / (matched + unmatched + missing)
    if missing:
        covered *= min(1, matched / ENOUGH_SAID)
    if ask.wanted.is_figure and not any(each.figure for each in provision):
        covered *= NO_FIGURE
    return covered * (OTHER_PRODUCT if _is_about_another_product(ask, best) else 1)


def _is_about_another_product(ask: Ask, best: Candidate) -> bool:
    """치아보험, asked of a travel policy that happens to mention teeth."""
    shown = name_key(" ".join((best.passage.doc_title, *best.passage.path, best.clause.text)))
    document = terms_in((best.passage.doc_title, *best.passage.scope))
    for product in _PRODUCT.finditer(ask.query.focus.text):
        kind = [topic for topic in ask.topics if topic.is_subject and topic.concept.word in (product[1] or product[2])]
        if kind and name_key(product[0]) not in shown and all(_is_foreign(topic, document) for topic in kind):
            return True
    return False


def _is_foreign(topic: Topic, document: frozenset[str]) -> bool:
    return topic.rarity > OWN_SUBJECT and not topic.share_in(document)
