"""Text as tokens: Korean by morpheme, English by stem, and codes, amounts and article numbers whole."""

import enum
import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

import Stemmer

from tools.text import stop_words
from tools.text.hanja import in_hangul
from tools.text.korean import Morpheme, morphemes_of_each
from tools.text.numbering.grammar import APPENDIX_NUMBER, APPENDIX_WORD, ARTICLE, DIVISION, numbered
from tools.text.numerals import value_of


class WordClass(enum.Enum):
    NOUN = enum.auto()  # Korean
    AFFIX = enum.auto()  # of a Korean noun: 비 in 비급여 and in 병원비
    WORD = enum.auto()  # a Korean verb, adjective or adverb
    LITERAL = enum.auto()  # an English stem, a number, a code, an amount or an article number
    VARIANT = enum.auto()  # another spelling of the tokens at its place: wifi for Wi-Fi, t61 for T61.1
    STOP = enum.auto()
    GRAMMAR = enum.auto()  # a particle or an ending


class Token(NamedTuple):
    """`start` and `end` count in the normalised text. A Korean verb's term is its dictionary form."""

    term: str
    word_class: WordClass
    start: int
    end: int


MAX_TERM_LENGTH = 64  # anything longer is data, and would not fit an index
WORD_CLASS_OF_TAG = {
    **dict.fromkeys(("NNG", "NNP", "NNB", "NR", "XR", "IC"), WordClass.NOUN),  # IC is mostly a misread noun
    **dict.fromkeys(("XPN", "XSN"), WordClass.AFFIX),
    **dict.fromkeys(("VV", "VA", "MAG"), WordClass.WORD),
    **dict.fromkeys(("VX", "VCN", "XSV", "XSA", "NP", "MM", "MAJ"), WordClass.STOP),
}
VERB_TAGS = ("V", "XSV", "XSA")
# Auxiliaries are stop words, but this one is all that tells an exclusion from a benefit.
NEGATIONS = ("않다", "아니하다")
# Kiwi calls it a noun in one sentence and a pronoun in the next, and it begins terms such as 자기부담금.
NOUN_AND_PRONOUN = "자기"

HANGUL = re.compile("[가-힣]")
# Item numbers such as ① would turn into digits, and ㆍ into a vowel. Kiwi cannot take the rest.
NOT_TEXT = re.compile("[\x00\u2460-\u24ff\u2776-\u2793\u3251-\u32bfㆍ\u119e\ud800-\udfff\U00010000-\U0010ffff]")
ACCENTED = re.compile("[\u00c0-\u024f\u1e00-\u1eff]")
NUMBER = r"\d{1,15}(?:,\d{3}){0,5}(?:\.\d{1,6})?"
LETTER = r"[^\W_가-힣]"
REFERENCE = rf"{ARTICLE}|{DIVISION}(?<=관)|{APPENDIX_WORD}{APPENDIX_NUMBER}"
SCALED = rf"{NUMBER} ?[십백천만억조]{{1,3}} ?"
AMOUNT = rf"(?:(?:{SCALED}){{1,4}}(?:{NUMBER})?|{NUMBER}|(?<![가-힣])[십백천][만억] ?)원"
SHEET_ROW = r"\d{1,7}행(?![가-힣])|row \d{1,7}\b"  # whole, or a question about age 40 would find row 40
LITERAL = re.compile(
    rf"(?P<reference>{REFERENCE})|(?P<amount>{AMOUNT})|{SHEET_ROW}"
    rf"|{LETTER}+(?:(?<=\d),\d{{3}}(?!\d))*(?:(?<=\d)\.\d+)*"
)
HYPHENATED = re.compile(r"(?<![a-z0-9])([a-z]+)-([a-z]+|\d+)(?![a-z0-9])")
SUBCODE = re.compile(r"(?<![a-z0-9])([a-z]\d\d)\.\d+")

_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


def normalize(text: str) -> str:
    """Lower case, composed Hangul, also for Hanja, and plain digits and letters in place of wide or accented ones."""
    text = unicodedata.normalize("NFKC", in_hangul(NOT_TEXT.sub(" ", text))).lower().replace("\u0307", "")
    return ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], text)


def tokens_of_each(texts: Sequence[str]) -> Iterator[list[Token]]:
    """`texts` are normalised. Kiwi loads only if one of them holds Hangul."""
    korean = morphemes_of_each([text for text in texts if HANGUL.search(text)])
    for text in texts:
        tokens = literal_tokens(text)
        if HANGUL.search(text):
            tokens += _korean_tokens(next(korean), taken=tokens)
        yield sorted([*tokens, *_variants(text)], key=attrgetter("start"))


def literal_tokens(text: str) -> list[Token]:
    """All the tokens that need no knowledge of Korean."""
    tokens = []
    for match in LITERAL.finditer(text):
        word = match[0]
        if match.lastgroup == "amount":
            term = f"{value_of(word)}원"  # 1천만원, 1,000만 원 and 10,000,000원 are one amount
        elif match.lastgroup == "reference":
            term = numbered(match).number.spelling
        else:
            term = stem(word.replace(",", "")[:MAX_TERM_LENGTH])
        word_class = WordClass.STOP if word in stop_words.ENGLISH else WordClass.LITERAL
        tokens.append(Token(term[:MAX_TERM_LENGTH], word_class, *match.span()))
    return tokens


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    if not word.isalpha():
        return word
    with _stemming:
        return str(_stemmer.stemWord(word))


def _korean_tokens(morphemes: Iterable[Morpheme], taken: Sequence[Token]) -> list[Token]:
    covered = {position for token in taken for position in range(token.start, token.end)}
    tokens = []
    for morpheme in morphemes:
        start = morpheme.start
        if start not in covered and (reading := _reading(morpheme.form, morpheme.tag)):
            tokens.append(Token(*reading, start, morpheme.end))
    return tokens


@lru_cache(maxsize=65_536)
def _reading(form: str, tag: str) -> tuple[str, WordClass] | None:
    tag = tag.partition("-")[0]
    if tag.startswith(("S", "W")):  # punctuation, and what `literal_tokens` has read
        return None
    term = f"{form}다" if tag.startswith(VERB_TAGS) else form[:MAX_TERM_LENGTH]
    word_class = WordClass.NOUN if term == NOUN_AND_PRONOUN else WORD_CLASS_OF_TAG.get(tag, WordClass.GRAMMAR)
    if term in NEGATIONS:
        return NEGATIONS[0], WordClass.WORD
    return term, WordClass.STOP if word_class in (
        WordClass.NOUN,
        WordClass.WORD,
    ) and term in stop_words.KOREAN else word_class


def _variants(text: str) -> Iterator[Token]:
    for match in HYPHENATED.finditer(text):
        yield Token(stem((match[1] + match[2])[:MAX_TERM_LENGTH]), WordClass.VARIANT, *match.span())
    for match in SUBCODE.finditer(text):
        yield Token(match[1], WordClass.VARIANT, *match.span())
