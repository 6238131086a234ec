"""Dates as people write them: 2026.04.01, 2026년 4월, '26. 4. 1., 1 April 2026."""

import calendar
import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tools.core.errors import InputError

FIRST_SHORT_YEAR = 70  # '70 is 1970, and '69 is 2069

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WIDE = str.maketrans("０１２３４５６７８９．／－年月日", "0123456789./-년월일")
_YEAR, _MONTH, _DAY = r"(?P<year>(?:19|20)\d\d)", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
_ANY_YEAR = r"(?P<year>(?:19|20)?\d\d)"
_NAMED_MONTH = (
    r"\b(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_ORDINAL = rf"{_DAY}(?:st|nd|rd|th)?"
_STOP = r" ?[./-] ?"
# Where two begin at one place, the earlier in this list is read.
_SPELLINGS = [
    re.compile(rf"(?<!\d)(?<!\d[.,/-]){spelling}(?!\d|[./-]\d)", re.IGNORECASE)
    for spelling in (
        rf"{_ANY_YEAR}\s*년\s*{_MONTH}\s*월(?:\s*{_DAY}\s*일)?",
        rf"{_YEAR}{_STOP}{_MONTH}{_STOP}{_DAY}",
        rf"(?P<year>\d\d)\. ?{_MONTH}\. ?{_DAY}",
        rf"(?P<one>\d\d?){_STOP}(?P<other>\d\d?){_STOP}{_YEAR}",
        rf"{_ORDINAL}(?: day)?(?: of)?[ -]{_NAMED_MONTH},?[ -]{_YEAR}",
        rf"{_NAMED_MONTH} (?:{_ORDINAL},? )?{_YEAR}",
        rf"{_YEAR}(?P<month>[01]\d)(?P<day>[0-3]\d)?(?! ?[원개명])",
        rf"{_YEAR}{_STOP}{_MONTH}(?! ?[%원])",
        rf"{_MONTH}/{_YEAR}",
        rf"['‘’`](?P<year>\d\d)\. ?{_MONTH}(?:\. ?{_DAY})?",
        rf"{_YEAR}\s*년",
    )
]


@dataclass(frozen=True, slots=True)
class WrittenDate:
    """`date` is the first day of a month or a year that is written without its day."""

    date: datetime.date
    precision: Literal["day", "month", "year"]
    start: int
    end: int

    @property
    def last_day(self) -> datetime.date:
        if self.precision == "day":
            return self.date
        month = self.date.month if self.precision == "month" else 12
        return self.date.replace(month=month, day=calendar.monthrange(self.date.year, month)[1])


def find_dates(text: str) -> Iterator[WrittenDate]:
    """The dates that have a year, in order. Left out are those that do not exist, and 03/04/2026, which may be two."""
    text = text.translate(_WIDE)
    matches = (match for spelling in _SPELLINGS for match in spelling.finditer(text))
    taken = 0
    for match in sorted(matches, key=lambda match: match.start()):
        if match.start() >= taken:
            taken = match.end()
            if found := _date_of(match):
                yield found


def read_date(text: str, what: str) -> datetime.date:
    """The one date in a field or a flag, which `what` names for the error. A month with no day is its first day."""
    found = list(find_dates(" ".join(text.split())))
    if len(found) != 1 or found[0].precision == "year":
        raise InputError(
            f"{what} is {text[:40]!r}, which is not one clear date. Write it as 2026-04-01 or 2026년 4월.",
            code="bad_date",
            text=text[:40],
        )
    return found[0].date


def full_year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (1900 if year >= FIRST_SHORT_YEAR else 2000)


def _date_of(match: re.Match[str]) -> WrittenDate | None:
    parts = match.groupdict()
    month, day = parts.get("month"), parts.get("day")
    if "one" in parts:
        month, day = sorted((parts["one"], parts["other"]), key=int)
        if int(month) < int(day) <= 12:
            return None
    number = 1 if not month else int(month) if month.isdecimal() else _MONTHS.index(month[:3].casefold()) + 1
    try:
        date = datetime.date(full_year(parts["year"]), number, int(day or 1))
    except ValueError:
        return None  # digits that only look like a date
    return WrittenDate(date, "day" if day else "month" if month else "year", *match.span())
