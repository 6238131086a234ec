"""Everyday words, and the words that documents use for them. GAKJU_GLOSSARY names a file that adds more."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from tools.core.errors import InputError
from tools.core.settings import get_settings
from tools.text.plain_text import read_text
from tools.text.tokens import Token, WordClass, literal_tokens, normalize

BUILT_IN = Path(__file__).with_name("glossaries")
MAX_PHRASE_TOKENS = 7
INTENSIFIERS = ("많이", "너무", "좀", "조금", "자꾸", "계속", "아직", "전혀", "다", "잘", "그냥")  # may split a phrase


@dataclass(frozen=True, slots=True)
class _Glossary:
    alternatives: dict[str, tuple[str, ...]]  # by a phrase's key
    openings: frozenset[str]  # every start of a key


@dataclass(frozen=True, slots=True)
class Phrase:
    """Tokens of a question that the glossary has other words for."""

    tokens: tuple[Token, ...]
    alternatives: tuple[str, ...]


def find_phrases(text: str, tokens: Sequence[Token]) -> Iterator[Phrase]:
    """`text` is normalised, and `tokens` are its own. Phrases may overlap."""
    glossary = _load(get_settings().gakju_glossary)
    tokens = [token for token in tokens if token.word_class is not WordClass.VARIANT]
    for start, first in enumerate(tokens):
        if first.word_class is WordClass.GRAMMAR:
            continue
        for end in range(start + 1, min(start + MAX_PHRASE_TOKENS, len(tokens)) + 1):
            run = tuple(tokens[start:end])
            openings = _openings_of(text, run)
            if glossary.openings.isdisjoint(openings):
                break
            if found := [word for key in _keys_of(openings, run[-1]) for word in glossary.alternatives.get(key, ())]:
                yield Phrase(run, tuple(dict.fromkeys(found)))


class _Openings(NamedTuple):
    """The ways in which an entry may spell a phrase up to its last word."""

    as_written: str  # 물에 빠지다
    without_particles: str  # 술 마시다
    as_one_verb: str  # 돌아가다 + 시


def _openings_of(text: str, run: Sequence[Token]) -> _Openings:
    before = run[:-1]
    inner = [
        token for token in before[1:] if token.word_class is not WordClass.GRAMMAR and token.term not in INTENSIFIERS
    ]
    return _Openings(
        _key(text[run[0].start : run[-1].start]),
        "".join(token.term for token in (*before[:1], *inner)),
        "".join(token.term.removesuffix("다") for token in before),
    )


def _keys_of(openings: _Openings, last: Token) -> tuple[str, str]:
    """An entry's last word is a dictionary form."""
    if last.word_class is WordClass.GRAMMAR:
        return openings.as_written + last.term, f"{openings.as_one_verb}{last.term.removesuffix('다')}다"
    return openings.as_written + last.term, openings.without_particles + last.term


@lru_cache(maxsize=8_192)
def _key(phrase: str) -> str:
    """English words as stems, and no spaces or punctuation."""
    for token in reversed(literal_tokens(phrase)):
        phrase = phrase[: token.start] + token.term + phrase[token.end :]
    return re.sub(r"[\W_]", "", phrase)


@cache
def _load(own_file: Path | None) -> _Glossary:
    glossary: dict[str, tuple[str, ...]] = {}
    for path in [*sorted(BUILT_IN.glob("*.txt")), *filter(None, [own_file])]:
        for phrases, alternatives in _entries(path):
            for key in filter(None, map(_key, phrases)):
                glossary[key] = (*glossary.get(key, ()), *alternatives)
    return _Glossary(glossary, frozenset(key[:end] for key in glossary for end in range(len(key) + 1)))


def _entries(path: Path) -> Iterator[tuple[list[str], list[str]]]:
    """`a, b => c, d` leads one way, and `a, b, c` every way."""
    text = read_text(path, "Check GAKJU_GLOSSARY.")
    for number, line in enumerate(text.split("\n"), 1):
        if not (entry := normalize(line.partition("#")[0]).strip()):
            continue
        sides = [[word.strip() for word in side.split(",") if word.strip()] for side in entry.split("=>")]
        if len(sides) > 2 or not all(sides) or sum(map(len, sides)) < 2:
            raise InputError(f"{path.name} line {number} is not an entry. Write it as: 핸드폰, 폰 => 휴대전화")
        yield sides[0], sides[-1]
