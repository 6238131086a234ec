"""The articles, covers and clauses that recur in Korean policies, which follow the regulator's standard terms."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

from tools.text.names import letters
from tools.text.numbering.headings import title_words

TopicKind = Literal["articles", "covers", "clauses"]

LISTS = Path(__file__).with_name("topic_lists")


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    """`name` is unique, and the same at every insurer. `asked` are everyday ways to ask about it."""

    name: str
    kind: TopicKind
    asked: tuple[str, ...]
    pattern: re.Pattern[str]
    unless: re.Pattern[str] | None = None

    def matches(self, text: str) -> bool:
        """`text` is letters and digits only."""
        return bool(self.pattern.search(text)) and not (self.unless and self.unless.search(text))


@cache
def topics_of_kind(kind: TopicKind) -> tuple[Topic, ...]:
    rows = tomllib.loads((LISTS / f"{kind}.toml").read_text(encoding="utf-8"))["topic"]
    return tuple(
        Topic(
            row["name"],
            kind,
            tuple(row["asked"]),
            re.compile(row["pattern"], re.IGNORECASE),
            re.compile(row["unless"], re.IGNORECASE) if "unless" in row else None,
        )
        for row in rows
    )


@lru_cache(maxsize=16_384)
def article_topics(title: str) -> tuple[Topic, ...]:
    """The standard articles that a section of this title is. The title may have its number."""
    return _matching("articles", title_words(title))


@lru_cache(maxsize=16_384)
def cover_topics(name: str) -> tuple[Topic, ...]:
    """The kinds of cover that a rider or a chapter of this name gives."""
    return _matching("covers", title_words(name))


def clause_topics(text: str) -> tuple[Topic, ...]:
    """The standard clauses that this text states."""
    return _matching("clauses", text)


def _matching(kind: TopicKind, text: str) -> tuple[Topic, ...]:
    key = letters(text)
    return tuple(topic for topic in topics_of_kind(kind) if topic.matches(key))
