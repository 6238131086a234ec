"""Let search follow mentions: a question about a film's director shares no word with the director's own record."""

import numpy as np

from tools.knowledge.edges import Title
from tools.knowledge.maps import MOST_NAMESAKES, wholes_mentioned, wholes_of
from tools.search.catalog import Scores
from tools.search.scope import Scope
from tools.store.edges import read_texts

SEEDS = 3  # the best passages, whose mentions are followed
NAMED = 0.5  # what a record gains when the question names it, as a share of the best score
NAMED_SHARE = 0.3  # of the best score, which a record must reach by itself to count as named
PASSED_ON = 0.6  # the share of its score that a passage gives to the first record that it mentions
LATER_MENTION = 0.93  # each further mention gets this share of the one before: texts begin with what matters most
OWN_WORDS = 0.3  # the share of its own score that a mentioned record keeps on top


def follow_mentions(scope: Scope, question: str, scores: Scores) -> Scores:
    """`scores`, raised for the records and documents that the question names, and for those that the best hits name.

    A passage never rises above the one that mentions it. Call it while the scope is open.
    """
    wholes, allowed = wholes_of(scope), scores * scope.allowed
    top = float(allowed.max(initial=0))
    if not top:
        return scores
    raised = scores.copy()
    for mention in wholes.mentioned_in(question):
        position = max((_best_position(scope, title, allowed) for title in mention.named), key=allowed.__getitem__)
        if len(mention.named) <= MOST_NAMESAKES and allowed[position] >= NAMED_SHARE * top:
            raised[position] = scores[position] + NAMED * top

    seeds = {
        scope.catalog.key(seed): float(raised[seed])
        for seed in np.argsort(-raised * scope.allowed, kind="stable")[:SEEDS]
        if allowed[seed]
    }
    for (document_id, ordinal), (_, _, text) in read_texts(scope.connection, list(seeds)).items():
        seed, places = seeds[document_id, ordinal], {}
        for mention, title in wholes_mentioned(text, wholes):
            if title.document_id != document_id or ordinal not in title.passages:
                position = _best_position(scope, title, allowed)
                given = seed * PASSED_ON * LATER_MENTION ** places.setdefault(mention.key, len(places))
                raised[position] = max(raised[position], min(given + OWN_WORDS * scores[position], 0.99 * seed))
    return raised


def _best_position(scope: Scope, title: Title, scores: Scores) -> int:
    ends = [(title.document_id or 0, title.passages.start), (title.document_id or 0, title.passages.stop)]
    first, end = scope.catalog.positions(ends)
    return int(first + scores[first:end].argmax())
