"""Policies often leave a sum to the holder's own schedule, or give a formula. That is their answer to "how much"."""

import re

SUM_BY_REFERENCE = "sum by reference"
RATE_BY_REFERENCE = "rate by reference"

_PATTERNS = {
    SUM_BY_REFERENCE: re.compile(
        r"가입\s?금액|증권에\s?(?:기재|명기|정한|적힌)|증권에서\s?정한|곱한|×|전액|(?i:sum insured|schedule|in full)"
    ),
    RATE_BY_REFERENCE: re.compile(r"이율을?\s?(?:적용|연단위)|[율률]을\s?곱"),
}


def units_by_reference(text: str) -> frozenset[str]:
    """The kinds of figure that the text says where to find."""
    return frozenset(unit for unit, pattern in _PATTERNS.items() if pattern.search(text))
