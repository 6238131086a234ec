"""What the text of a cell looks like: a figure, a short value, or words."""

import re

LONGEST_VALUE = 24  # characters
MOST_LETTERS = 6  # beside the digits of a value: "30 days", "1만5천원"

_FIGURE = re.compile(r"[-–−+±<>(\[]?[$€£₩]?\d[\d,.]*(?:[-–]\d+)?%?[)\]]?[*†‡¹²³]*")
_SIGN = re.compile(r"[-–—−.…]{1,3}|[○●◯◎△×✓✔✗✘√OX†‡#*]|\(?(?:[Nn][/.]?[Aa]\.?|[Yy]es|No|Nil|None|X)\)?|없음")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b(?![,.]\d)")
_AMOUNT = re.compile(r"[-–−+$€£₩]*\d[\d,. 십백천만억]*%?")


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def is_value(text: str) -> bool:
    """Whether it is an amount, a code or a date, or a sign that stands in for one."""
    if len(text) > LONGEST_VALUE:
        return False
    return bool(_SIGN.fullmatch(text)) or (
        any(map(str.isdecimal, text)) and sum(map(str.isalpha, text)) <= MOST_LETTERS
    )


def shape_of(value: str) -> str:
    """The same for the values of one column, and different for a header such as "2024" or "1종" above them."""
    return "#" if _SIGN.fullmatch(value) else _AMOUNT.sub("#", _YEAR.sub("year", value))
