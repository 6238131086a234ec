"""The terms under which a text is indexed: its words, and in Korean the pairs of letters in its nouns."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from tools.text.negation import reversed_words
from tools.text.tokens import HANGUL, Token, WordClass, normalize, tokens_of_each

Part = Sequence[tuple[int, int]]  # spans of a text

PAIR_MARK = "~"  # no word begins with it
WORD_CLASSES = (WordClass.NOUN, WordClass.WORD, WordClass.LITERAL, WordClass.VARIANT)
NOUN_CLASSES = (WordClass.NOUN, WordClass.AFFIX)


@dataclass(frozen=True, slots=True)
class Terms:
    """In reading order, with repeats."""

    words: list[str]
    pairs: list[str]
    reversed: frozenset[str] = frozenset()  # of a part only: the words that it negates or doubles

    @property
    def distinct(self) -> frozenset[str]:
        return frozenset((*self.words, *self.pairs))


def terms_of(text: str) -> Terms:
    return next(terms_of_each([text]))


def terms_of_each(texts: Iterable[str]) -> Iterator[Terms]:
    """Much faster than one text at a time."""
    return (whole for whole, _ in terms_with_parts((text, ()) for text in texts))


def terms_with_parts(texts: Iterable[tuple[str, Sequence[Part]]]) -> Iterator[tuple[Terms, list[Terms]]]:
    """The terms of each text, and from the same reading those of each of its parts."""
    given = list(texts)
    normalized = [normalize(text) for text, _ in given]
    for (original, parts), text, tokens in zip(given, normalized, tokens_of_each(normalized), strict=True):
        is_korean, starts = bool(HANGUL.search(text)), [token.start for token in tokens]
        at = {cut: bisect_left(starts, moved) for cut, moved in _normalized_offsets(original, text, parts).items()}
        runs = ([token for start, end in part for token in tokens[at[start] : at[end]]] for part in parts)
        yield _terms(tokens, is_korean), [_terms(run, is_korean, reversed_words(run)) for run in runs]


def _terms(tokens: Sequence[Token], is_korean: bool, reversed: frozenset[str] = frozenset()) -> Terms:
    words = [token.term for token in tokens if token.word_class in WORD_CLASSES]
    return Terms(words, pairs_of(tokens) if is_korean else [], reversed)


def _normalized_offsets(original: str, normalized: str, parts: Sequence[Part]) -> dict[int, int]:
    """Where the ends of the spans stand in the normalised text, in which ㈜ and Ⅲ are longer."""
    cuts = sorted({0, *(offset for part in parts for span in part for offset in span)})
    if len(original) == len(normalized):
        return {cut: cut for cut in cuts}
    lengths = (len(normalize(original[start:end])) for start, end in pairwise(cuts))
    return dict(zip(cuts, accumulate(lengths, initial=0), strict=True))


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
