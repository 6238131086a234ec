"""How alike two provisions are worded. Insurers copy the standard terms, so like words mean the same point."""

import re
from functools import lru_cache

from tools.text.names import letters
from tools.text.numbering.grammar import ARTICLE, PARAGRAPH

_CITED_PLACE = re.compile(rf"{ARTICLE}(?:\s?\([^()]*\))?|{PARAGRAPH}")
_ITEM_NUMBER = re.compile(r"^[^\w\n]*(?:\d{1,2}|[가-하a-z])[.)](?!\d)|[①-⑳]", re.MULTILINE)


def own_words(text: str) -> str:
    """The text without its item numbers and the articles that it cites, which differ where the terms do not."""
    return _CITED_PLACE.sub(" ", _ITEM_NUMBER.sub(" ", text))


def likeness(first: str, second: str) -> float:
    """From 0 to 1: the share of letter pairs that the texts have in common. Figures are left out."""
    mine, theirs = _pairs(first), _pairs(second)
    return 2 * len(mine & theirs) / (len(mine) + len(theirs)) if mine and theirs else 0


@lru_cache(maxsize=8_192)
def _pairs(text: str) -> frozenset[str]:
    kept = re.sub(r"\d", "", letters(own_words(text)))
    return frozenset(kept[start : start + 2] for start in range(len(kept) - 1))
