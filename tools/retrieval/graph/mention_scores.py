"""Let search follow mentions: a question about a film's director shares no word with the director's own record."""

from tools.document.edges import Title
from tools.query.query import Query
from tools.retrieval.catalog import Scores
from tools.retrieval.graph.maps import MOST_NAMESAKES, wholes_mentioned, wholes_of
from tools.retrieval.legs import best_positions
from tools.retrieval.snapshot import Snapshot
from tools.store.graph.edges import read_texts

SEEDS = 3  # the best passages, whose mentions are followed
NAMED = 0.5  # what a record gains when the question names it, as a share of the best score
NAMED_SHARE = 0.3  # of the best score, which a record must reach by itself to count as named
PASSED_ON = 0.6  # the share of its score that a passage gives to a record that it mentions
OWN_WORDS = 0.3  # the share of its own score that a mentioned record keeps on top
JUST_BELOW = 0.99


def follow_mentions(snapshot: Snapshot, question: Query, scores: Scores) -> Scores:
    """`scores`, raised for the records and documents that the question names, and for those that the best hits name.

    A passage never rises above the one that mentions it. Call it while the snapshot is open.
    """
    wholes, allowed = wholes_of(snapshot), scores * snapshot.allowed
    top = float(allowed.max(initial=0))
    if not top or len(wholes) < 2:  # a lone document has nothing to be told from
        return scores
    raised = scores.copy()
    for mention in wholes.mentioned_in(question.text):
        position = max((_best_position(snapshot, title, allowed) for title in mention.named), key=allowed.__getitem__)
        if len(mention.named) <= MOST_NAMESAKES and allowed[position] >= NAMED_SHARE * top:
            raised[position] = scores[position] + NAMED * top

    best = best_positions(raised * snapshot.allowed, snapshot.catalog, SEEDS)[:SEEDS]
    seeds = {snapshot.catalog.key(position): float(raised[position]) for position in best}
    for (document_id, ordinal), (_, _, text) in read_texts(snapshot.connection, list(seeds)).items():
        seed = seeds[document_id, ordinal]
        for _, title in wholes_mentioned(text, wholes):
            if title.document_id != document_id or ordinal not in title.passages:
                position = _best_position(snapshot, title, allowed)
                given = min(PASSED_ON * seed + OWN_WORDS * scores[position], JUST_BELOW * seed)
                raised[position] = max(raised[position], given)
    return raised


def _best_position(snapshot: Snapshot, title: Title, scores: Scores) -> int:
    ends = [(title.document_id or 0, title.passages.start), (title.document_id or 0, title.passages.stop)]
    first, end = snapshot.catalog.positions(ends)
    return int(first + scores[first:end].argmax())
