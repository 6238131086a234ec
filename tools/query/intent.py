"""The kind of answer that a question's wording asks for."""

import re
import unicodedata
from dataclasses import dataclass

from tools.document.clauses import Clause
from tools.domain.sums import RATE_BY_REFERENCE, SUM_BY_REFERENCE
from tools.text.quantities import BARE, COUNT, MEASURES, PERCENT

MONEY = frozenset({"won", "dollar", "euro", "pound", "rupee", "yen"})
PERIOD = frozenset({"day", "business day", "month", "minute", "second"})
YEARS = frozenset({"month"})  # quantities count years in months
RATE = frozenset({PERCENT})
NUMBER = frozenset({COUNT, BARE, *MEASURES})

_AT_END = r"(?=\S{0,2}(?:\s얼마|\s몇|\s어떻게|\W*$))"
# The first that fits decides. What a pattern consumes only asks, and is not looked for in the documents.
_FIGURES = tuple(
    (re.compile(pattern), units)
    for pattern, units in (
        (r"몇\s?(?:%|퍼센트|프로)|what percent\w*", RATE),
        (r"몇\s?년|how many years", YEARS),
        (r"며칠|몇\s?(?:일|개월|달|주|시간|분|초)|언제까지|얼마\s?(?:동안|만에)", PERIOD),
        (r"how (?:long|old|soon)|how many (?:days|weeks|months|hours|minutes)|how much (?=notice|time)", PERIOD),
        (r"몇\s?(?:번|회|리터|킬로\S*|미터|센티|그램|인치)|how many", NUMBER),
        (r"몇\s?달러", MONEY),
        (r"how often", NUMBER | PERIOD),
        (r"몇\s?(?P<counter>[a-z]+|[가-힣])", frozenset[str]()),
        (rf"(?<=[율률]){_AT_END}|(?<=금리){_AT_END}", RATE),
        (rf"(?:(?<=기간)|(?<=시효)|(?<=기한)){_AT_END}|^(?=what is the [\w\- ]*period)|(?<=period)(?=\W*$)", PERIOD),
        (r"얼마나", MONEY | RATE | PERIOD | NUMBER),
        (r"얼마|(?:(?<=한도|금액)|(?<=부담금))(?=\S?요?(?<!란)(?:\W*$|\s어떻게\s[되돼]))|how much", MONEY | RATE),
        (r"^(?=what.{0,40}\b(?:limit|maximum|discount|deductible|excess|ratio|rate)\b)", MONEY | RATE),
    )
)  # fmt: skip
_KINDS_OF_FIGURE = frozenset(
    "기간 기한 한도 금액 비율 최대 최고 횟수 limit period amount maximum rate percentage deadline".split()  # noqa: SIM905
)
_ABOUT_COVER = re.compile(
    r"보[상장]\S{0,20}\s?(?:[되돼받해하]|가능)|보[상장][되돼받]|받을\s?수|나[오와올]|지급[되돼]|[되돼]\S?요|되나|[주줘]나?요|청구\S{0,20}\s?(?:수|가능)"
    r"|\bcover(?:ed|s)?\b|\bpay(?:s|able)?\b|\bpaid\b|\bclaim for\b|reimburs"
)
_ABOUT_EXCLUSIONS = re.compile(
    r"(?:보상|보장|지급)\S{0,20}\s?(?:않|안\s?[되돼해하]|못)|면책\s?(?:사|조)|exclusion|not covered"
)
_ABOUT_MEANING = re.compile(r"뜻|정의|의미|(?:란|[이가는은]\s?(?:뭐|뭔|무엇))\S*\W*$|\bmean(?:s|ing)?\b|\bdefin")
_ABOUT_AN_EXAMPLE = re.compile(r"예시|사례|예를|example|illustration")
_WANTS_A_LIST = re.compile(
    r"뭐\s?뭐|누구누구|어디어디|전부|모두|(?<!\S)다\s(?:알려|뭐|말|보여)|서류|준비물|어떤\s?(?:것|게|경우)|종류|항목|목록"
    r"|\ball the\b|\blist\b|\b(?:what|which) (?:documents|papers|are the)\b"
)
# Terms are the same for every holder on every day: they have no quote, balance, status, contact or advice.
_ABOUT_RECORDS = re.compile(
    r"(?<!\S)(?:지금|현재|오늘|올해|이번\s?달|요즘|20\d\d년).{0,20}(?:얼마|몇|어디|누구)"
    r"|(?<![가-힣])보험료[가는]?\s?(?:얼마|몇|어느\s?정도)|(?:전화|팩스|센터|직통)\s?번호[가는를]?\s?(?:좀|알려|뭐|몇|어떻게|\W*$)"
    r"|담당자|추천|제휴|[제내]\s.{0,15}(?:가입\s?금액|진행\s?상[황태]|잔액)"
    r"|\bhow much (?:would|will) .{0,40}\bcost\b|\b(?:currently|today's|recommend)\b"
)


@dataclass(frozen=True, slots=True)
class Intent:
    """A figure in one of `units`, or counted in `counter` as in 몇 장. `asking` is the words that ask for it."""

    units: frozenset[str] = frozenset()
    counter: str = ""
    asking: str = ""
    about_cover: bool = False
    about_exclusions: bool = False
    about_meaning: bool = False
    about_an_example: bool = False
    about_records: bool = False  # what only the insurer's own systems know
    wants_a_list: bool = False

    @property
    def is_figure(self) -> bool:
        return bool(self.units or self.counter)

    @property
    def is_a_case(self) -> bool:
        """Whether it asks if something is covered, and not for how much."""
        return self.about_cover and not self.is_figure

    def is_asked_with(self, word: str) -> bool:
        return all(part in self.asking for part in word.split())

    def is_named_by(self, word: str) -> bool:
        """A clause that gives a period need not say "기간"."""
        return self.is_figure and word in _KINDS_OF_FIGURE

    def is_stated_in(self, clause: Clause) -> bool:
        """A table gives its unit once, in the header, so there any number will do."""
        if self.counter and re.search(rf"\d\s?{_spellings(self.counter)}", unicodedata.normalize("NFKC", clause.text)):
            return True
        return bool(clause.units & self.units) or (self.is_figure and clause.is_row and BARE in clause.units)

    def is_referred_to_in(self, clause: Clause) -> bool:
        by_name = self.units >= RATE and RATE_BY_REFERENCE in clause.units
        return by_name or (self.units >= MONEY and SUM_BY_REFERENCE in clause.units)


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
        about_cover=bool(_ABOUT_COVER.search(question)),
        about_exclusions=bool(_ABOUT_EXCLUSIONS.search(question)),
        about_meaning=bool(_ABOUT_MEANING.search(question)),
        about_an_example=bool(_ABOUT_AN_EXAMPLE.search(question)),
        about_records=bool(_ABOUT_RECORDS.search(question)),
        wants_a_list=not match and bool(_WANTS_A_LIST.search(question)),
    )
