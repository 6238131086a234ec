"""The kind of answer that a question's wording asks for."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from tools.text.quantities import BARE, COUNT, MEASURES, PERCENT, find_quantities

MONEY = frozenset({"won", "dollar", "euro", "pound", "rupee", "yen"})
PERIOD = frozenset({"day", "business day", "month", "minute", "second"})
RATE = frozenset({PERCENT})
NUMBER = frozenset({COUNT, BARE, *MEASURES})

_AT_END = r"(?=\S{0,2}(?:\s얼마|\s몇|\s어떻게|\W*$))"
# The first that fits decides. What a pattern consumes only asks, and is not looked for in the documents.
_FIGURES = tuple(
    (re.compile(pattern), units)
    for pattern, units in (
        (r"몇\s?(?:%|퍼센트|프로)|what percent\w*", RATE),
        (r"며칠|몇\s?(?:일|년|개월|달|주|시간|분|초)|언제까지|얼마\s?(?:동안|만에)", PERIOD),
        (r"how (?:long|old|soon)|how many (?:days|weeks|months|years|hours|minutes)|how much (?=notice|time)", PERIOD),
        (r"몇\s?(?:번|회|리터|킬로\S*|미터|센티|그램|인치)|how many", NUMBER),
        (r"몇\s?달러", MONEY),
        (r"how often", NUMBER | PERIOD),
        (r"몇\s?(?P<counter>[a-z]+|[가-힣])", frozenset[str]()),
        (rf"(?<=[율률]){_AT_END}|(?<=금리){_AT_END}", RATE),
        (rf"(?:(?<=기간)|(?<=시효)|(?<=기한)){_AT_END}|^(?=what is the [\w\- ]*period)|(?<=period)(?=\W*$)", PERIOD),
        (r"얼마나", MONEY | RATE | PERIOD | NUMBER),
        (r"얼마|(?:(?<=한도)|(?<=금액))(?=\S?(?:\W*$|\s어떻게\s[되돼]))|how much", MONEY | RATE),
        (r"^(?=what.{0,40}\b(?:limit|maximum|discount|deductible|excess|ratio|rate)\b)", MONEY | RATE),
    )
)  # fmt: skip
_KINDS_OF_FIGURE = frozenset(
    "기간 기한 한도 금액 비율 최대 최고 횟수 limit period amount maximum rate percentage deadline".split()  # noqa: SIM905
)
# Policies often leave a sum to the holder's own schedule, or give a formula. That is their answer.
_SUM_BY_REFERENCE = re.compile(
    r"가입\s?금액|증권에\s?(?:기재|명기|정한|적힌)|증권에서\s?정한|곱한|×|전액|(?i:sum insured|schedule|in full)"
)
_RATE_BY_NAME = re.compile(r"이율을?\s?(?:적용|연단위)|[율률]을\s?곱")
_ABOUT_COVER = re.compile(
    r"보[상장]\S{0,20}\s?(?:[되돼받해하]|가능)|보[상장][되돼받]|받을\s?수|나[오와올]|지급[되돼]|[되돼]\S?요|되나|[주줘]나?요|청구\S{0,20}\s?(?:수|가능)"
    r"|\bcover(?:ed|s)?\b|\bpay(?:s|able)?\b|\bpaid\b|\bclaim for\b|reimburs"
)
_ABOUT_EXCLUSIONS = re.compile(
    r"(?:보상|보장|지급)\S{0,20}\s?(?:않|안\s?[되돼해하]|못)|면책\s?(?:사|조)|exclusion|not covered"
)
_ABOUT_MEANING = re.compile(r"뜻|정의|의미|(?:란|[이가는은]\s?(?:뭐|뭔|무엇))\S*\W*$|\bmean(?:s|ing)?\b|\bdefin")


@dataclass(frozen=True, slots=True)
class Intent:
    """A figure in one of `units`, or counted in `counter` as in 몇 장. `asking` is the words that ask for it."""

    units: frozenset[str] = frozenset()
    counter: str = ""
    asking: str = ""
    given: frozenset[tuple[Fraction, str]] = frozenset()  # the question's own figures, which answer nothing
    about_cover: bool = False
    about_exclusions: bool = False
    about_meaning: bool = False

    @property
    def is_figure(self) -> bool:
        return bool(self.units or self.counter)

    def is_named_by(self, word: str) -> bool:
        """A clause that gives a period need not say "기간"."""
        return self.is_figure and word in _KINDS_OF_FIGURE

    def is_stated_in(self, text: str, *, in_table: bool = False) -> bool:
        """A table gives its unit once, in the header, so there any number will do."""
        if not self.is_figure:
            return False
        if self.counter and re.search(rf"\d\s?{_spellings(self.counter)}", unicodedata.normalize("NFKC", text)):
            return True
        units = {unit for _, unit in _figures_in(text) - self.given}
        return bool(units & self.units) or (in_table and BARE in units)

    def is_referred_to_in(self, text: str) -> bool:
        by_name = self.units >= RATE and _RATE_BY_NAME.search(text)
        return bool(by_name or (self.units >= MONEY and _SUM_BY_REFERENCE.search(text)))


@lru_cache(maxsize=4096)  # an item is read for itself, and for each lead-in above it
def _figures_in(text: str) -> frozenset[tuple[Fraction, str]]:
    return frozenset((figure.value, figure.unit) for figure in find_quantities(text))


def _spellings(counter: str) -> str:
    """5G is not five grams, but 5Km is five kilometres."""
    return "[세살]" if counter in "세살" else counter if len(counter) == 1 else f"(?i:{counter})"


def intent_of(question: str) -> Intent:
    """`question` is normalised."""
    match, units = next(
        ((m, units) for pattern, units in _FIGURES if (m := pattern.search(question))), (None, frozenset[str]())
    )
    return Intent(
        units,
        counter=match.groupdict().get("counter", "") if match else "",
        asking=match[0] if match else "",
        given=_figures_in(question),
        about_cover=bool(_ABOUT_COVER.search(question)),
        about_exclusions=bool(_ABOUT_EXCLUSIONS.search(question)),
        about_meaning=bool(_ABOUT_MEANING.search(question)),
    )
