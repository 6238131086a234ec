"""When to say that the documents do not answer."""

from collections.abc import Sequence

from tools.answer.quoting.asking import Ask
from tools.answer.quoting.scoring import Candidate

LEAST_CONFIDENCE = 0.35


def confidence_in(ask: Ask, ranked: Sequence[Candidate]) -> float:
    """The share of the question that the best clause covers, counting the words that the documents lack."""
    known = sum(topic.weight for topic in ask.known)
    missing = sum(topic.weight for topic in ask.missing)
    return ranked[0].coverage * known / (known + missing) if known else 0
