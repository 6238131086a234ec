"""Catches the worst misreading: an exclusion quoted as a benefit, or a benefit as an exclusion."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tools.document.model import Role

_PAYS = re.compile(
    r"(?<![무부미])(?:보상|보장|지급|보험금)[이을은도]?\s?(?:합니다|됩니다|해\s?드립니다|하여\s?드립니다"
    r"|받을\s?수\s?있|받습니다|가능|대상입니다|나옵니다)"
    r"|\b(?:is|are|be) (?:covered|insured|paid|payable)\b|\bwill (?:pay|cover)\b|\bcovers\b|\bcan claim\b",
    re.IGNORECASE,
)
_DOES_NOT_PAY = re.compile(
    r"(?:(?:보상|보장|지급|포함)(?:하|되|해\s?드리|하여\s?드리)|으?로 보)지\s?(?:않|아니)"
    r"|(?:보상|보험금)[을은도]?\s?받을\s?수\s?없"
    r"|(?:\bnot|\bcannot|n['’]t) (?:be )?(?:cover|pay|paid|insure|liable)|\bexcluded\b",
    re.IGNORECASE,
)
# With one of these a sentence may be an exception to an exclusion, which only a reader can judge.
_QUALIFIED = re.compile(
    r"않|아[니닙닌님]|없(?!이)|못|불가|안\s?[되됩돼]|어렵|제외|예외|면책|빼[고면]|다만|그러나|\b단,"
    r"|n['’]t\b|\b(?:not|cannot|no|none|nothing|neither|never|nor"
    r"|unless|except|exclu\w+|however|but|other than|only)\b",
    re.IGNORECASE,
)
# From a benefit with one of these, it follows that something else is not paid.
_LIMITED = re.compile(
    r"경우|때|[으하되]면|한도|한하|까지|이내|이상|초과|\d|만\s|\b(?:if|when|up to|within|provided)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Quoted:
    """`words` are whole sentences. `lead_in` introduces the list that they are an item of, if any."""

    role: Role | None
    lead_in: str
    words: str


def reverses_the_terms(sentence: str, quoted: Sequence[Quoted]) -> bool:
    if _PAYS.search(sentence) and not _QUALIFIED.search(sentence):
        return bool(quoted) and all(map(_only_excludes, quoted))
    if _DOES_NOT_PAY.search(sentence) and not _PAYS.search(sentence):
        return bool(quoted) and all(_only_pays(each.words) for each in quoted)
    return False


def _only_excludes(quoted: Quoted) -> bool:
    rest, denials = _DOES_NOT_PAY.subn(" ", quoted.words)
    # A list under "다만, 다음은 보상합니다" is paid, whatever the article's title.
    is_listed = _DOES_NOT_PAY.search(quoted.lead_in) or (
        quoted.role == "exclusion" and not (_PAYS.search(quoted.lead_in) or "그러하지" in quoted.lead_in)
    )
    if denials and (_PAYS.search(quoted.words) or "그러하지" in quoted.words):
        return False
    return bool(denials or is_listed) and not (_PAYS.search(rest) or _QUALIFIED.search(rest))


def _only_pays(words: str) -> bool:
    return bool(_PAYS.search(words)) and not (_QUALIFIED.search(words) or _LIMITED.search(words))
