"""Numbers as Korean and English write them: 1억 5천만, 오백만, 2.5 million, thirty-five."""

import re
from fractions import Fraction

_SINO_DIGITS = {digit: value for value, digit in enumerate("일이삼사오육칠팔구", 1)}
_SMALL_POWERS = {"십": 10, "백": 100, "천": 1_000, "hundred": 100}
_LARGE_POWERS = {
    "만": 10**4, "억": 10**8, "조": 10**12,
    "k": 10**3, "m": 10**6, "bn": 10**9,
    "thousand": 10**3, "lakh": 10**5, "lac": 10**5, "million": 10**6, "crore": 10**7, "billion": 10**9,
}  # fmt: skip
_NATIVE = {
    "한": 1, "두": 2, "세": 3, "석": 3, "네": 4, "넉": 4, "다섯": 5, "여섯": 6, "일곱": 7, "여덟": 8, "아홉": 9,
    "열": 10, "스무": 20, "스물": 20, "서른": 30,
}  # fmt: skip
_ONES = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: n for n, word in enumerate(_ONES.split(), 1)} | {w: 10 * n for n, w in enumerate(_TENS.split(), 2)}
_WORDS = _SINO_DIGITS | _NATIVE | _ENGLISH


def _any_of(words: dict[str, int]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


# Bounded, so that a long run of digits is quick to read and never too long for int().
DIGITS = r"(?:\d{1,3}(?:,\d\d(?=,)){0,12}(?:,\d{3}){1,12}(?!\d)|\d{1,40}+)(?:\.\d{1,40})?"
_ENGLISH_POWER = r"(?:hundred|thousand|lakh|lac|million|crore|billion)s?\b"
# 조 is a power only in an amount (1조 2천억); elsewhere it is an article or a set.
_POWERS = r"(?:[십백천]?(?:만|억|조(?=\s?원|\s?[\d,]+[십백천]?억))|[십백천])"
_POWERS_AFTER_DIGITS = rf"(?:{_POWERS}|\s{_POWERS}(?=\s?(?:원|달러)))"
# After a space, digits go on with the same number only if they too have a power or a currency: 1만 5천, 1만 500원.
IN_DIGITS = (
    rf"{DIGITS}(?:{_POWERS_AFTER_DIGITS}(?:\s?{DIGITS}{_POWERS_AFTER_DIGITS})*(?:\s?{DIGITS}(?=\s?원))?"
    rf"|(?:\s{_ENGLISH_POWER})*)"
)
# After a currency sign only: €5m is money, and 5m a length.
IN_DIGITS = rf"(?:(?<=[$€£₩₹]){DIGITS}(?:k|m|bn)\b|{IN_DIGITS})"
# "Within a month" is a deadline; "$5 a month" is not.
AS_AN_ARTICLE = (
    rf"\ban?\s{_ENGLISH_POWER}|(?:(?<=within\s)|(?<=for\s)|(?<=after\s)|(?<=than\s)|(?<=to\s)|(?<=have\s))"
    r"an?(?=\s(?:hour|day|week|month|year)\b)"
)
IN_SINO_KOREAN = r"(?:(?<![가-힣])|(?<=최[대소고])|(?<=[약총수]))[일이삼사오육칠팔구십백천만억]+?"
IN_NATIVE_KOREAN = rf"(?<![가-힣])(?:열|스물|서른)?(?:{_any_of(_NATIVE)})"
IN_ENGLISH = rf"\b(?:{_any_of(_ENGLISH)})\b(?:[-\s](?:(?:{_any_of(_ENGLISH)})\b|{_ENGLISH_POWER}(?:\sand(?=\s))?))*"

_PIECE = re.compile(rf"{DIGITS}|{_any_of(_WORDS | _SMALL_POWERS | _LARGE_POWERS)}")


def value_of(numeral: str) -> Fraction:
    """`numeral` is what one of the patterns above matched."""
    total = group = pending = Fraction(0)
    for piece in _PIECE.findall(numeral.casefold()) or ["1"]:  # "a" and "an"
        if piece in _SMALL_POWERS:
            group, pending = group + (pending or 1) * _SMALL_POWERS[piece], Fraction(0)
        elif piece in _LARGE_POWERS:
            total += (group + pending or 1) * _LARGE_POWERS[piece]
            group = pending = Fraction(0)
        else:
            pending += _WORDS.get(piece) or Fraction(piece.replace(",", ""))
    return total + group + pending
