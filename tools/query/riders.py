"""Which riders a question names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tools.document.model import RIDER_KINDS, ContractKind
from tools.domain.contracts import RIDER_WORD, contract_stem
from tools.text.names import letters
from tools.text.tokens import Token, WordClass

Variant = tuple[str, str]  # a word, and the numeral or the bracket that follows it

MOST_NAME_WORDS = 6
PART_OF_NAME = 0.6  # the share of a word's letter pairs that a rider's name must hold

_RIDER_WORD = re.compile(rf"(?:추가\s?)?{RIDER_WORD}|\b(?:rider|endorsement)\b(?! (?:no\.? ?)?\d)")
_FILLER = re.compile(r"관련|보장|담보|보상|보험")
# Nouns and adjectives that point at a rider or ask for one, and name none.
_POINTS = re.compile(
    r"해당|전체|기타|선택|필수|의무|갱신형?|주요|일부|몇개|본|각|each|every|optional|(?:an)?other|extra|additional|separate"
    r"|under|without|needs?|add|buy"
)
_VARIANT = re.compile(
    r"(?<![가-힣])(?P<name>[가-힣]{2,}+)\s?\(?(?P<mark>(?i:[ivx]{1,4})(?![a-zA-Z])|[Ⅰ-Ⅻ]|(?<=\()[^()]{1,12}(?=\)))"
)
_NAMING_CLASSES = (WordClass.NOUN, WordClass.AFFIX, WordClass.LITERAL, WordClass.VARIANT)


@dataclass(frozen=True, slots=True)
class RiderMention:
    """The words before 특약, as letters. Unless it `is_named`, the last is grammar or only points: "이 특약"."""

    words: tuple[str, ...]
    is_named: bool
    is_add_on: bool = False


@dataclass(frozen=True, slots=True)
class NamedRiders:
    """`words` are what the question calls riders. `riders` are the names that fit, the closest first."""

    words: tuple[str, ...] = ()
    riders: tuple[str, ...] = ()

    @property
    def is_unknown(self) -> bool:
        return bool(self.words) and not self.riders


def riders_in(text: str, tokens: Sequence[Token]) -> tuple[RiderMention, ...]:
    """`text` is normalised. Its morphemes tell the 고 of 교통사고 from that of 가입하고."""
    mentions, start = [], 0
    for rider_word in _RIDER_WORD.finditer(text):
        words = [word for word in re.compile(r"\S+").finditer(text, start, rider_word.start()) if letters(word[0])]
        start = rider_word.end()
        while len(words) > 1 and _FILLER.fullmatch(letters(words[-1][0])):
            words.pop()
        if words:
            last = [token for token in tokens if words[-1].start() <= token.start < words[-1].end()][-1:]
            said = tuple(letters(word[0]) for word in words[-MOST_NAME_WORDS:])
            is_named = any(token.word_class in _NAMING_CLASSES for token in last) and not _POINTS.fullmatch(said[-1])
            mentions.append(RiderMention(said, is_named, rider_word[0].startswith("추가")))
    return tuple(mentions)


def riders_named(mentions: Sequence[RiderMention], contracts: Iterable[tuple[str, ContractKind | None]]) -> NamedRiders:
    """Match the mentions with contracts, each a name and a kind.

    People shorten names: "휴대품 특약" names 해외여행 중 휴대품손해(분실제외) 특별약관, and its 추가특별약관 too.
    """
    kinds = {name: kind for name, kind in contracts if kind in RIDER_KINDS} if mentions else {}
    said: list[str] = []
    riders: list[str] = []
    for mention in mentions:
        fits = {name: _letters_matched(mention, contract_stem(name)) for name in kinds}
        if best := max(fits.values(), default=0):
            fitting = [name for name in fits if fits[name] == best]
            if whole := [name for name in fitting if "".join(mention.words).endswith(contract_stem(name))]:
                # A name said in full means that rider, not the longer names that hold it.
                fitting = [name for name in fitting if name in whole or kinds[name] == "add_on"]
            order = {
                name: ((kinds[name] == "add_on") != mention.is_add_on, len(contract_stem(name))) for name in fitting
            }
            riders += sorted(fitting, key=order.__getitem__)
        if best or mention.is_named:
            said.append(mention.words[-1])
    return NamedRiders(tuple(said), tuple(dict.fromkeys(riders)))


def variants_in(text: str) -> frozenset[Variant]:
    return frozenset((match["name"], letters(match["mark"])) for match in _VARIANT.finditer(text))


def other_variants(said: frozenset[Variant], contracts: Iterable[str]) -> frozenset[str]:
    """The contracts that differ from one that is named only by their mark: 처리지원금(Ⅲ), for 처리지원금(Ⅰ)."""
    marked = {contract: match for contract in contracts if said and (match := _VARIANT.search(contract))}
    own = {contract: (match["name"], letters(match["mark"])) for contract, match in marked.items()}
    named = {each for each in own.values() if any(name.endswith(each[0]) and mark == each[1] for name, mark in said)}
    return frozenset(contract for contract, each in own.items() if each not in named and each[0] in dict(named))


def _letters_matched(mention: RiderMention, stem: str) -> float:
    """Count backwards from the word 특약 for as long as the words are part of this name."""
    last = mention.words[-1]
    if len(last) == 1 or not (mention.is_named or last in stem):
        return 0
    total = 0.0
    for word in reversed(mention.words):
        pairs = ["".join(pair) for pair in pairwise(word)] or [word]
        share = sum(pair in stem for pair in pairs) / len(pairs)
        if share < PART_OF_NAME:
            break
        total += share * len(word)
    return total
