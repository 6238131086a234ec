"""The articles, covers and clauses that recur in Korean policies, which follow the regulator's standard terms."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, get_args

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

    @property
    def term(self) -> str:
        """Its passages are indexed under this. No word begins so."""
        return f"#{self.name}"

    def matches(self, text: str) -> bool:
        """`text` is lower-case letters and digits only."""
        return bool(self.pattern.search(text)) and not (self.unless and self.unless.search(text))


@cache
def topics_of_kind(kind: TopicKind) -> tuple[Topic, ...]:
    rows = tomllib.loads((LISTS / f"{kind}.toml").read_text(encoding="utf-8"))["topic"]
    return tuple(
        Topic(
            row["name"],
            kind,
            tuple(row["asked"]),
            re.compile(row["pattern"], re.MULTILINE),
            re.compile(row["unless"]) if "unless" in row else None,
        )
        for row in rows
    )


@cache
def topics_by_name() -> dict[str, Topic]:
    return {topic.name: topic for kind in get_args(TopicKind) for topic in topics_of_kind(kind)}


@lru_cache(maxsize=16_384)
def article_topics(title: str) -> tuple[Topic, ...]:
    """The standard articles that a section of this title is. The title may have its number."""
    return _matching("articles", title_words(title))


@lru_cache(maxsize=16_384)
def cover_topics(name: str) -> tuple[Topic, ...]:
    """The kinds of cover that a rider or a chapter of this name gives."""
    return _matching("covers", title_words(name))


def topics_of_clauses(texts: Sequence[str]) -> list[tuple[Topic, ...]]:
    """The standard clauses that each of a passage's clauses states. One search rules most topics out for all."""
    keys = [letters(text) for text in texts]
    together = "\n".join(keys)
    present = [] if together.isascii() else [t for t in topics_of_kind("clauses") if t.pattern.search(together)]
    return [tuple(topic for topic in present if topic.matches(key)) for key in keys]


def _matching(kind: TopicKind, text: str) -> tuple[Topic, ...]:
    key = letters(text)
    return tuple(topic for topic in topics_of_kind(kind) if topic.matches(key))
