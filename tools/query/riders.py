"""Which riders a question names."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from tools.text.names import contract_key, name_key

MOST_NAME_WORDS = 6
PART_OF_NAME = 0.6  # the share of a word's letter pairs that a rider's name must hold

_RIDER_WORD = re.compile(
    r"(?:추가\s*)?(?:특별\s*약관|특약)|\b(?:rider|endorsement)\b(?! (?:no\.? ?)?\d)", re.IGNORECASE
)
_FILLER = re.compile(r"관련|보장|담보|보상|보험")
# Before 특약 these point at a rider or ask for one, and name none.
_NO_NAME = re.compile(
    r"이|그|저|본|각|해당|어떤|어느|무슨|모든|다른|여러|전체|기타|선택|필수|의무|갱신형?|주요|중|때|및|일부|몇개|제|내"
    r"|.*(?:[은는을를에와과면고서도데요만된할될던든]|의|[인한]|으?로|이?랑|이나|없이|까지|부터)"
    r"|an?|the|this|that|which|what|any|my|each|every|optional|(?:an)?other|no|extra|additional|separate"
    r"|and|or|by|for|of|in|on|under|with|without|needs?|add|buy"
)


@dataclass(frozen=True, slots=True)
class Naming:
    """`words` are what the question calls riders. `riders` are the names that fit, the closest first."""

    words: tuple[str, ...] = ()
    riders: tuple[str, ...] = ()

    @property
    def is_unknown(self) -> bool:
        return bool(self.words) and not self.riders


def riders_named(question: str, contracts: Collection[str]) -> Naming:
    """People shorten names: "휴대품 특약" names 해외여행 중 휴대품손해(분실제외) 특별약관, and its 추가특별약관 too."""
    cores = {name: contract_key(name).removesuffix("특약") for name in contracts if _RIDER_WORD.search(name)}
    said: list[str] = []
    riders: list[str] = []
    start = 0
    for rider_word in _RIDER_WORD.finditer(question):
        words = [key for word in question[start : rider_word.start()].split() if (key := name_key(word))]
        start = rider_word.end()
        while len(words) > 1 and _FILLER.fullmatch(words[-1]):
            words.pop()
        if not words:
            continue
        fits = {name: _letters_matched(words[-MOST_NAME_WORDS:], core) for name, core in cores.items()}
        if best := max(fits.values(), default=0):
            is_addition = "추가" in rider_word[0]
            fitting = [name for name in fits if fits[name] == best]
            if whole := [name for name in fitting if "".join(words).endswith(cores[name])]:
                # A name said in full means that rider, not the longer names that hold it.
                fitting = [name for name in fitting if name in whole or "추가특약" in name_key(name)]
            riders += sorted(
                fitting, key=lambda name: (("추가특약" in name_key(name)) != is_addition, len(cores[name]))
            )
        if best or not _NO_NAME.fullmatch(words[-1]):
            said.append(words[-1])
    return Naming(tuple(said), tuple(dict.fromkeys(riders)))


def _letters_matched(words: list[str], core: str) -> float:
    """Reads backwards from the word 특약 for as long as the words are part of this name."""
    total = 0.0
    for word in reversed(words):
        pairs = ["".join(pair) for pair in pairwise(word)] or [word]
        share = sum(pair in core for pair in pairs) / len(pairs)
        if share < PART_OF_NAME or (not total and (len(word) == 1 or (_NO_NAME.fullmatch(word) and word not in core))):
            break
        total += share * len(word)
    return total
