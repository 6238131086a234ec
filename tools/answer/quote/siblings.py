"""Provisions that match a question almost word for word, and are about another case."""

import re
from collections.abc import Iterable

from tools.text.names import name_key
from tools.text.numbering.headings import title_words

Counts = set[tuple[str, bool]]  # a paired part of the body, and whether both are meant

_VARIANT = re.compile(
    r"(?<![가-힣])(?P<name>[가-힣]{2,}+)\s?\(?(?P<mark>(?i:[ivx]{1,4})(?![a-zA-Z])|[Ⅰ-Ⅻ]|(?<=\()[^()]{1,12}(?=\)))"
)
_COUNTED = re.compile(
    r"(?<![가-힣])(?P<count>한쪽?|두|양쪽?) (?P<part>눈|귀|팔|다리|손|발)(?=[의이가을를에은는도\W]|$)"
)


def other_variants(riders: Iterable[str], question: str) -> set[str]:
    """처리지원금(Ⅲ), if the question names 처리지원금(Ⅰ) and both are among `riders`."""
    said = [_variant(match) for match in _VARIANT.finditer(question)]
    variants = {rider: variant for rider in riders if (variant := _variant_of(rider))}
    named = {own for own in variants.values() if any(name.endswith(own[0]) and mark == own[1] for name, mark in said)}
    names = {name for name, _ in named}
    return {rider for rider, own in variants.items() if own not in named and own[0] in names}


def counts_otherwise(clause: str, asked: Counts) -> bool:
    """Whether the question is about both eyes and the clause only about one, or the reverse."""
    stated = counts_in(clause) if asked else set()
    return not asked & stated and any((part, not both) in stated for part, both in asked)


def counts_in(text: str) -> Counts:
    return {(match["part"], match["count"][0] != "한") for match in _COUNTED.finditer(text)}


def _variant_of(rider: str) -> tuple[str, str] | None:
    match = _VARIANT.search(title_words(rider))
    return _variant(match) if match else None


def _variant(match: re.Match[str]) -> tuple[str, str]:
    return match["name"], name_key(match["mark"])
