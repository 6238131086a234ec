"""Reads a mistyped question in the words that the documents have."""

import math
from collections import defaultdict
from heapq import nlargest

from tools.document.filters import SearchFilter
from tools.query.query import Query
from tools.query.spellings import in_korean_layout, respellings
from tools.retrieval.keyword.bm25 import load_bm25
from tools.retrieval.snapshot import open_snapshot
from tools.text.korean import fluency

MOST_SUSPECTS = 2
LONGEST_WORD = 20
MOST_JUDGED = 12
MORE_FLUENT = 8.0  # in log probability; 아이폰 is a word, so it is not a slip for 아이콘


def other_reading(query: Query, collection: str, filter: SearchFilter | None) -> str | None:
    """The question in the Korean layout, or with one letter of an unknown word mended. None if nothing suggests it."""
    with open_snapshot(collection, filter) as snapshot:
        if not snapshot.catalog.sides["english"].all() and (korean := in_korean_layout(query)):
            return korean
        concepts = query.focus.concepts  # a story is full of words that no policy has
        known = load_bm25(snapshot, query.focus.terms)
        unknown = [each.word for each in concepts if not known.occurring((*each.own, *each.alternatives))]
        suspects = [word for word in unknown if len(word) <= LONGEST_WORD][:MOST_SUSPECTS]
        options = [each for word in suspects for each in respellings(query, word)]
        bm25 = load_bm25(snapshot, {each.term for each in options})
    support = defaultdict[str, float](float)  # a letter that fits both of its neighbours is far likelier
    for each in options:
        support[each.text] += math.log1p(len(bm25.matches([each.term]).positions))
    texts = [text for text in nlargest(MOST_JUDGED, support, key=support.__getitem__) if support[text]]
    if not texts or query.language == "en":
        return next(iter(texts), None)
    score, best = max((fluency(text), text) for text in texts)
    return best if score >= fluency(query.text) + MORE_FLUENT else None
