"""Provisions that match a question almost word for word, and are about another case."""

import re
from collections.abc import Collection

from tools.text.names import name_key, without_numbering

_VARIANT = re.compile(
    r"(?P<name>[가-힣]{2,})\s?\(?(?P<mark>(?i:[ivx]{1,4})(?![a-zA-Z])|[Ⅰ-Ⅻ]|(?<=\()[^()]{1,12}(?=\)))"
)
_COUNTED = re.compile(
    r"(?<![가-힣])(?P<count>한쪽?|두|양쪽?) (?P<part>눈|귀|팔|다리|손|발)(?=[의이가을를에은는도\W]|$)"
)


def is_other_variant(rider: str, riders: Collection[str], question: str) -> bool:
    """Whether the question names 처리지원금(Ⅰ), which is among `riders`, and this is 처리지원금(Ⅲ)."""
    own, said = _variant_of(rider), [_variant(match) for match in _VARIANT.finditer(question)]
    named = {
        variant
        for variant in filter(None, map(_variant_of, riders))
        if any(name.endswith(variant[0]) and mark == variant[1] for name, mark in said)
    }
    return own is not None and own not in named and any(name == own[0] for name, _ in named)


def counts_otherwise(clause: str, question: str) -> bool:
    """Whether the question is about both eyes and the clause only about one, or the reverse."""
    asked, stated = _counts(question), _counts(clause)
    return not asked & stated and any((part, not both) in stated for part, both in asked)


def _variant_of(rider: str) -> tuple[str, str] | None:
    match = _VARIANT.search(without_numbering(rider))
    return _variant(match) if match else None


def _variant(match: re.Match[str]) -> tuple[str, str]:
    return match["name"], name_key(match["mark"])


def _counts(text: str) -> set[tuple[str, bool]]:
    return {(match["part"], match["count"][0] != "한") for match in _COUNTED.finditer(text)}
