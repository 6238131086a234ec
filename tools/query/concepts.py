"""A question as the things it asks about, each with the ways in which a document might word it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from tools.domain.glossary import find_phrases
from tools.text import stop_words
from tools.text.terms import WORD_CLASSES, pairs_in, pairs_of, terms_of
from tools.text.tokens import HANGUL, Token, WordClass

KOREAN_NOUN = re.compile("[가-힣]*[가-닣닥-힣]")  # one word that does not end in 다
MIN_COMPOUND_LETTERS = 3  # a shorter noun is a single pair, which also arises where two other nouns meet


@dataclass(frozen=True, slots=True)
class Wording:
    """A text has this wording when it has all of `terms`.

    `share` is the part of it that stands for one concept, where it replaces a phrase of several.
    """

    text: str
    terms: tuple[str, ...]
    share: float = 1.0


@dataclass(frozen=True, slots=True)
class Concept:
    """A word of a question. `own` is empty for stop words that mean something together, such as 안 되다."""

    word: str
    own: tuple[Wording, ...]
    alternatives: tuple[Wording, ...]
    is_verb: bool = False

    @property
    def is_subject(self) -> bool:
        """Whether it names a thing, and is no verb or figure."""
        return bool(self.own) and not self.is_verb and not self.word[0].isdigit()


def read_concepts(text: str, tokens: Sequence[Token]) -> tuple[tuple[Concept, ...], tuple[str, ...]]:
    """The concepts of a normalised question, and the pairs of letters in its nouns."""
    words = [token for token in tokens if token.word_class in WORD_CLASSES]
    words = [token for token in words if not _only_asks(token, text)] or words
    alternatives: dict[str, list[Wording]] = {token.term: [] for token in words}
    for phrase in find_phrases(text, tokens):
        names = [token.term for token in phrase.tokens if token in words]
        names = names or [" ".join(token.term for token in phrase.tokens)]
        for name in names:
            alternatives.setdefault(name, []).extend(
                Wording(alternative, terms, 1 / len(names))
                for alternative in phrase.alternatives
                if (terms := _terms_for(alternative))
            )
    by_term = {token.term: token for token in words}
    concepts = tuple(_concept(name, by_term.get(name), text, found) for name, found in alternatives.items())
    named = [token for token in tokens if token in words or token.word_class is WordClass.AFFIX]
    return concepts, tuple(dict.fromkeys(pairs_of(named))) if HANGUL.search(text) else ()


def _only_asks(token: Token, text: str) -> bool:
    return token.term in stop_words.ASKING or text[token.start : token.end] in stop_words.ASKING


def _concept(name: str, token: Token | None, text: str, alternatives: list[Wording]) -> Concept:
    if token is None:
        return Concept(name, (), _distinct(alternatives, []))
    word = text[token.start : token.end] if token.word_class in (WordClass.LITERAL, WordClass.VARIANT) else name
    own = [Wording(word, (name,))]
    if token.word_class is WordClass.NOUN and len(name) >= MIN_COMPOUND_LETTERS:
        own.append(Wording(word, tuple(pairs_in(name))))  # Kiwi may have split it differently in the document
    return Concept(word, tuple(own), _distinct(alternatives, own), is_verb=token.word_class is WordClass.WORD)


def _distinct(alternatives: list[Wording], own: list[Wording]) -> tuple[Wording, ...]:
    """Entries overlap, and may list the word itself."""
    by_terms = {wording.terms: wording for wording in own}
    for wording in sorted(alternatives, key=lambda wording: -wording.share):
        by_terms.setdefault(wording.terms, wording)
    return tuple(by_terms.values())[len(own) :]


@lru_cache(maxsize=4096)
def _terms_for(alternative: str) -> tuple[str, ...]:
    """Kiwi misreads a noun that stands alone, so one is taken as it is spelt."""
    if KOREAN_NOUN.fullmatch(alternative):
        return tuple(pairs_in(alternative)) if len(alternative) >= MIN_COMPOUND_LETTERS else (alternative,)
    return tuple(dict.fromkeys(terms_of(alternative).words))
