"""Catches the worst misreading: an exclusion, quoted as if it were a benefit."""

import re
from collections.abc import Sequence

from tools.knowledge.roles import role_of

_PAYS = re.compile(
    r"(?:보상|보장|지급)(?:합니다|됩니다|해\s?드립니다|하여\s?드립니다|받을\s?수\s?있|이?\s?가능)"
    r"|\b(?:is|are|be) (?:covered|paid|payable)\b|\bwill (?:pay|cover)\b|\bcovers\b",
    re.IGNORECASE,
)
_DOES_NOT_PAY = re.compile(
    r"(?:보상|보장|지급)(?:하|되|해\s?드리|하여\s?드리)지\s?(?:않|아니)|\bnot (?:be )?(?:cover|pay|paid)|\bexcluded\b",
    re.IGNORECASE,
)
# With one of these a sentence may be an exception to an exclusion, which only a reader can judge.
_QUALIFIED = re.compile(
    r"않|아니|없|못|제외|예외|다만|그러나|\b단,|\b(?:not|no|never|nor|unless|except|however|but|other than|only)\b",
    re.IGNORECASE,
)


def reverses_an_exclusion(sentence: str, quoted: Sequence[tuple[str, str]]) -> bool:
    """`quoted` has each quote's section title, and the whole sentences that it comes from."""
    promises = _PAYS.search(sentence) and not _QUALIFIED.search(sentence)
    return bool(promises and quoted) and all(_only_excludes(title, words) for title, words in quoted)


def _only_excludes(title: str, words: str) -> bool:
    rest, denials = _DOES_NOT_PAY.subn(" ", words)
    return bool(denials or role_of(title) == "exclusion") and not (_PAYS.search(rest) or _QUALIFIED.search(rest))
