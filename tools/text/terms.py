"""The terms under which a text is indexed: its words, and in Korean the pairs of letters in its nouns."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tools.text.tokens import HANGUL, Token, WordClass, normalize, tokens_of_each

PAIR_MARK = "~"  # no word begins with it
WORD_CLASSES = (WordClass.NOUN, WordClass.WORD, WordClass.LITERAL, WordClass.VARIANT)
NOUN_CLASSES = (WordClass.NOUN, WordClass.AFFIX)


@dataclass(frozen=True, slots=True)
class Terms:
    """In reading order, with repeats."""

    words: list[str]
    pairs: list[str]

    @property
    def distinct(self) -> frozenset[str]:
        return frozenset((*self.words, *self.pairs))


def terms_of(text: str) -> Terms:
    return next(terms_of_each([text]))


def terms_of_each(texts: Iterable[str]) -> Iterator[Terms]:
    """Much faster than one text at a time."""
    normalized = [normalize(text) for text in texts]
    for text, tokens in zip(normalized, tokens_of_each(normalized), strict=True):
        words = [token.term for token in tokens if token.word_class in WORD_CLASSES]
        yield Terms(words, pairs_of(tokens) if HANGUL.search(text) else [])


def pairs_of(tokens: Iterable[Token]) -> list[str]:
    """Bigrams over the nouns run together; a number or an English word counts as one letter.

    Korean compounds are spaced and split in many ways. 해지환급금, 해지 환급금 and 해지의 환급금 have the same pairs.
    """
    letters: list[str] = []
    for term, word_class, _, _ in tokens:
        if word_class in NOUN_CLASSES:
            letters += term
        elif word_class is WordClass.LITERAL:
            letters.append(term)
    return pairs_in(letters)


def pairs_in(letters: Sequence[str]) -> list[str]:
    return [f"{PAIR_MARK}{first}{second}" for first, second in pairwise(letters)]
