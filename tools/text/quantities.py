"""The amounts, periods, percentages, dates and codes in a text, whatever their spelling."""

import calendar
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from tools.text.numbering.grammar import (
    APPENDIX_NUMBER,
    APPENDIX_WORD,
    ARTICLE_AFTER_JE,
    DIVISION,
    ENGLISH,
    PARAGRAPH,
)
from tools.text.numerals import AS_AN_ARTICLE, DIGITS, IN_DIGITS, IN_ENGLISH, IN_NATIVE_KOREAN, IN_SINO_KOREAN, value_of


@dataclass(frozen=True, slots=True)
class Quantity:
    """`value` is in `unit`: three years are 36 of "month". `number` is as written: 3. A bare number has no unit."""

    value: Fraction
    unit: str
    number: Fraction
    start: int
    end: int

    def is_stated_by(self, other: "Quantity") -> bool:
        if self.unit == BARE:
            return self.number == other.number and other.unit not in _NAMES
        if self.unit in (COUNT, AGE):
            return self.value == other.value and other.unit in (self.unit, BARE)
        if self.unit in MEASURES and other.unit == BARE:  # a table gives its unit once
            return self.number == other.number
        if self.unit == other.unit == DATE:
            # 2025년 3월 is true of 2025년 3월 1일; a part that is left out is 0.
            pairs = zip(date_parts(self.value), date_parts(other.value), strict=True)
            return all(mine in (0, theirs) for mine, theirs in pairs)
        return (self.value, self.unit) == (other.value, other.unit)

    def is_among(self, others: "Iterable[Quantity]") -> bool:
        return any(map(self.is_stated_by, others))


AGE, BARE, COUNT, DATE, PERCENT, ARTICLE = "age", "", "count", "date", "percent", "article"
_NAMES = (DATE, ARTICLE)
MEASURES = frozenset({"km/h", "millimetre", "milligram", "millilitre", "inch", "degree", "megabyte", "watt", "volt"})

# (unit, how many of it, spellings). The first that fits wins.
_UNITS = (
    ("won", 1, r"원(?!칙|인(?:[이은을으에]|\s*미상)|래)|won\b|krw\b"),
    ("dollar", 1, r"달러|불(?![가-힣])|(?:us )?dollars?\b|usd\b"),
    ("euro", 1, r"유로|euros?\b|eur\b"),
    ("pound", 1, r"파운드|pounds?\b|gbp\b"),
    ("rupee", 1, r"루피|rupees?\b|inr\b"),
    ("yen", 1, r"엔(?![가-힣])|엔화|yen\b|jpy\b"),
    (PERCENT, 1, r"[%％]|퍼센트|프로(?!그램|세스)|per ?cent\b"),
    ("business day", 1, r"영업일|(?:business|working) days?\b"),
    (AGE, 1, r"세(?!대)|살|years?[-\s](?:old|of age)\b"),
    ("month", 12, r"개?년|해(?![가-힣])|years?\b|yrs?\b"),
    ("month", 1, r"개월|달|months?\b"),
    ("day", 7, r"주일?(?!행)|weeks?\b"),
    ("day", 1, r"일|(?:(?:calendar|consecutive|continuous) )?days?\b"),
    ("km/h", 1, r"km/h|kph\b"),
    ("millimetre", 10**6, r"km(?![a-z])|㎞|킬로미터|kilomet(?:er|re)s?\b"),
    ("millimetre", 10, r"cm(?![a-z])|㎝|센티(?:미터)?|centimet(?:er|re)s?\b"),
    ("millimetre", 1, r"mm(?![a-z])|㎜|밀리미터|millimet(?:er|re)s?\b"),
    ("millimetre", 1_000, r"(?-i:m)(?![a-z²])|미터|met(?:er|re)s?\b"),
    ("milligram", 10**9, r"톤|tonnes?\b|tons?\b"),
    ("milligram", 10**6, r"kg(?![a-z])|㎏|킬로그램|kilo(?:gram)?s?\b"),
    ("milligram", 1, r"mg(?![a-z])|㎎|밀리그램"),
    ("milligram", 1_000, r"(?-i:g)(?![a-z])|그램|grams?\b"),
    ("millilitre", 1, r"(?:ml|cc)(?![a-z])|㏄|밀리리터"),
    ("millilitre", 1_000, r"l(?![a-z])|ℓ|리터|lit(?:er|re)s?\b"),
    ("inch", 1, r"인치|inch(?:es)?\b"),
    ("degree", 1, r"°c?|℃|degrees?\b"),
    ("megabyte", 1_024, r"gb(?![a-z])"),
    ("megabyte", 1, r"mb(?![a-z])"),
    ("watt", 1, r"(?-i:W)(?![a-z])|와트|watts?\b"),
    ("volt", 1, r"(?-i:V)(?![a-z])|볼트|volts?\b"),
    ("minute", 60, r"시간|(?:consecutive )?hours?\b|hrs?\b"),
    ("minute", 1, r"분(?!의|기|류)|minutes?\b|mins?\b"),
    ("second", 1, r"초(?!과)|seconds?\b"),
    (COUNT, 1, r"개|회|번|명|박|건|배|촌|times\b|nights?\b"),
)
_SIGNS = {
    "₩": "won", "￦": "won", "krw": "won", "$": "dollar", "us$": "dollar", "usd": "dollar", "€": "euro", "eur": "euro",
    "£": "pound", "gbp": "pound", "₹": "rupee", "inr": "rupee", "rs": "rupee", "rs.": "rupee", "¥": "yen",
}  # fmt: skip
_SET_PHRASES = {
    "이틀": (2, "day"), "사흘": (3, "day"), "나흘": (4, "day"), "닷새": (5, "day"), "열흘": (10, "day"),
    "보름": (15, "day"), "반년": (6, "month"), "절반": (50, PERCENT), "half": (50, PERCENT),
    "하루 안": (1, "day"), "하루 이내": (1, "day"), "하루 만": (1, "day"),
}  # fmt: skip
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_abbr) if name}

_UNIT = "|".join(f"(?P<unit{index}>{spellings})" for index, (_, _, spellings) in enumerate(_UNITS))
_SIGN = r"(?<![a-z])(?:us\$|krw|usd|eur|gbp|inr|rs\.?)|[₩￦$€£₹¥]"
_MONTH = (
    r"(?P<name>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_YEAR, _DAY = r"(?P<year>(?:19|20)\d\d)(?!\d)", r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_DATES = [
    re.compile(rf"(?<![\d,.]){pattern}", re.IGNORECASE)
    for pattern in (
        rf"{_YEAR}\s?[-./]\s?(?P<month>\d\d?)\s?[-./]\s?(?P<day>\d\d?)(?!\d)",
        rf"(?:{_YEAR}\s?년\s?)?(?P<month>\d\d?)\s?월(?:\s?(?P<day>\d\d?)\s?일)?",
        rf"(?P<day>[0-2]?\d|3[01])/(?P<month>0?\d|1[0-2])/{_YEAR}",
        rf"(?P<month>0?\d|1[0-2])/(?P<day>\d\d)/{_YEAR}",
        rf"{_DAY} (?:of )?{_MONTH}(?:,? {_YEAR})?",
        rf"\b{_MONTH} (?=\d)(?:{_DAY},?)? ?(?:{_YEAR})?",
        rf"{_YEAR}\s?년",
    )
]
_ARTICLE = re.compile(
    rf"(?:제\s?|(?<=약관 )|(?<=법 )){ARTICLE_AFTER_JE}|\b(?=article){ENGLISH}(?:-\d+)?", re.IGNORECASE
)
# These number a place in the text and say nothing about cover.
_PLACES = re.compile(
    rf"{PARAGRAPH}|{DIVISION}|{APPENDIX_WORD}{APPENDIX_NUMBER}|제\s?\d+\s?[호목자]|(?<=조) \d+항|(?<!\d)\d+\s?페이지"
    r"|\b(?:paragraph|item|appendix|section|clause|page) \d+(?:\.\d+)*",
    re.IGNORECASE,
)
_CODE = re.compile(r"(?<![A-Za-z\d])(?!KRW|USD|EUR|GBP|INR)([A-Z]{1,3})(\d{2,}(?:\.\d+)?)(?![\d,]\d)")
_FRACTION = re.compile(
    rf"(?P<whole>{DIGITS})\s?분의\s?(?P<part>{DIGITS})|(?<![\d/.])(?P<top>\d{{1,3}})/(?P<bottom>[2-5]|100)(?![\d/]|,\d)"
)
_SET_PHRASE = re.compile(rf"(?<![가-힣a-z])(?:{'|'.join(_SET_PHRASES)})(?![a-z])", re.IGNORECASE)
_QUANTITY = re.compile(
    rf"""(?:(?P<sign>{_SIGN})\s?)?
    (?P<numeral>{IN_DIGITS}|{IN_ENGLISH}|{AS_AN_ARTICLE}
      | {IN_SINO_KOREAN}(?<=[십백천만억])(?=\s?원)
      | {IN_SINO_KOREAN}(?=년|개월|주일|퍼센트|(?<=[십백])일|(?<=십.)일)
      | {IN_NATIVE_KOREAN}(?=\s?(?:달(?!러)|시간)|\s(?:주|살|번|명|배|개|해)(?:$|[^가-힣]|[은는이가을를까만에의간]))
    )
    (?:\s?\(\d+\))?(?:[\s-]?(?:{_UNIT.replace(" ", "[ ]")}))?""",
    re.IGNORECASE | re.VERBOSE,
)
_OF_AGE = re.compile(r"\baged?\b", re.IGNORECASE)
_RANGE_SIGN = re.compile(r"\s?(?:[~∼～–-]|to|and|or|내지|에서)\s?")


def find_quantities(text: str) -> list[Quantity]:
    """In reading order."""
    quantities: list[Quantity] = []
    rest = _PLACES.sub(lambda match: "\0" * len(match[0]), text)
    for finder in (_articles, _dates, _codes, _fractions, _set_phrases, _measures):
        for quantity in list(finder(rest)):
            if "\0" not in rest[quantity.start : quantity.end]:
                quantities.append(quantity)
                rest = rest[: quantity.start] + "\0" * (quantity.end - quantity.start) + rest[quantity.end :]
    return _share_range_units(_join_periods(sorted(quantities, key=lambda quantity: quantity.start), text), text)


def amounts_in(text: str) -> set[tuple[Fraction, str]]:
    """The values and units by which two wordings of a provision may disagree."""
    return {
        (quantity.value, quantity.unit) for quantity in find_quantities(text) if quantity.unit not in (BARE, ARTICLE)
    }


def _quantity(match: re.Match[str], value: Fraction | int, unit: str) -> Quantity:
    return Quantity(Fraction(value), unit, Fraction(value), *match.span())


def _articles(text: str) -> Iterator[Quantity]:
    for match in _ARTICLE.finditer(text):
        parts = map(int, re.findall(r"\d+", match[0]))
        if value := sum(Fraction(part, 1000**depth) for depth, part in enumerate(parts)):
            yield _quantity(match, value, ARTICLE)


def _dates(text: str) -> Iterator[Quantity]:
    for pattern in _DATES:
        for match in pattern.finditer(text):
            parts = match.groupdict()
            month = _MONTHS[parts["name"][:3].casefold()] if parts.get("name") else int(parts.get("month") or 0)
            yield _quantity(match, int(parts["year"] or 0) * 10_000 + month * 100 + int(parts.get("day") or 0), DATE)


def date_parts(value: Fraction) -> tuple[int, int, int]:
    return value // 10_000, value // 100 % 100, int(value % 100)


def _codes(text: str) -> Iterator[Quantity]:
    return (_quantity(match, Fraction(match[2]), f"code {match[1]}") for match in _CODE.finditer(text))


def _fractions(text: str) -> Iterator[Quantity]:
    for match in _FRACTION.finditer(text):
        if whole := value_of(match["whole"] or match["bottom"]):
            yield _quantity(match, 100 * value_of(match["part"] or match["top"]) / whole, PERCENT)


def _set_phrases(text: str) -> Iterator[Quantity]:
    return (_quantity(match, *_SET_PHRASES[match[0].casefold()]) for match in _SET_PHRASE.finditer(text))


def _measures(text: str) -> Iterator[Quantity]:
    for match in _QUANTITY.finditer(text):
        unit, size = next(((u, s) for n, (u, s, _) in enumerate(_UNITS) if match[f"unit{n}"]), (BARE, 1))
        if match["sign"]:
            unit, size = _SIGNS[match["sign"].casefold()], 1
        number = value_of(match["numeral"])
        if (unit, size) == ("month", 12) and _OF_AGE.search(text, max(0, match.start() - 20), match.start()):
            unit, size = AGE, 1
        # "One of the riders", "한 번" and "two-wheeled" are idiom more often than arithmetic.
        is_idiom = (number == 1 and unit in (BARE, COUNT)) or (unit == BARE and text.startswith("-", match.end()))
        if not is_idiom or match["numeral"].isdigit():
            yield Quantity(number * size, unit, number, *match.span())


def _join_periods(quantities: list[Quantity], text: str) -> list[Quantity]:
    """5시간 30분 and 1년 6개월 are one quantity each."""
    joined: list[Quantity] = []
    for quantity in quantities:
        last = joined[-1] if joined else None
        is_smaller_part = (
            last and last.unit == quantity.unit and last.value > last.number and quantity.value == quantity.number
        )
        if last and is_smaller_part and not text[last.end : quantity.start].strip(" "):
            joined[-1] = replace(last, value=last.value + quantity.value, end=quantity.end)
        else:
            joined.append(quantity)
    return joined


def _share_range_units(quantities: list[Quantity], text: str) -> list[Quantity]:
    """In 10~15일 the ten is days too, and in 10~20만원 it is 100,000 won."""
    for index, (first, second) in enumerate(pairwise(tuple(quantities))):
        joined = _RANGE_SIGN.fullmatch(text[first.end : second.start])
        if joined and first.unit == BARE and second.unit not in (BARE, *_NAMES) and text[second.start].isdigit():
            suffix = re.sub(rf"^{DIGITS}", "", text[second.start : second.end])
            if shared := find_quantities(text[first.start : first.end] + suffix):
                quantities[index] = replace(shared[0], start=first.start, end=first.end)
    return quantities
