"""The date of the asker's contract, and the edition that was in force on it."""

import datetime
import re
from collections.abc import Iterator, Sequence
from typing import Literal, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict

from tools.domain.products import edition_codes
from tools.text.dates import WrittenDate, find_dates, full_year

_SIGNED = (
    r"(?:가입|계약|갱신|개시|청약(?=[했한])|들었|들어\s?[놓뒀둔]|든(?=\s))\S*"
    r"(?:\s(?:고객|사람|분|건|거|계약|보험|상품)\S*)?"
)
_THEN_SIGNED = re.compile(
    rf"(?:도|자로?)?\s?(?:초|말|중순?)?(?:쯤|경|달)?에?(?P<between>(?:\s[^\s,.?]+){{0,2}}?)\s?{_SIGNED}"
)
_THEN_AS_OF = re.compile(r"\s?(?:기준|당시|시점)\S*(?:\s약관\S*)?")
_THEN_EDITION = re.compile(
    r"도?\s?(?:시행|개정)?\s?(?:판(?!매)|약관|버전|edition\b|version\b|wording\b)\S*", re.IGNORECASE
)
_SIGNED_BEFORE = re.compile(
    r"(?:(?:가입|계약|개시|청약)\s?(?:일자?|날짜|시기)|가입한\s?(?:게|건|날))[은는이가:]?\s?$"
    r"|(?:\bas of|(?:\b(?:i|we|they|he|she)\s)?"
    r"\b(?:bought|purchased|signed(?: up)?|took out|joined|enrolled)\b[^,.?]{0,25}?)"
    r"(?:\s(?:in|on))?\s$",
    re.IGNORECASE,
)
_CLOSING = re.compile(r"\.?\)\S*")
_REST_OF_WORD = re.compile(r"\S*")
# "2009년 이전에 가입한" and "2023년에 사고 났고 가입은…" do not say when the contract began.
_NOT_THEN = re.compile(r"이전|이후|(?<![가-힣])[전후]에?(?![가-힣])|까지|사고|[고데서]$")
_RELATIVE = re.compile(
    r"(?:(?P<word>재작년|작년|지난해|올해)|(?<!\d)(?P<count>\d\d?)\s?년\s?전)(?:\s?(?P<month>1[0-2]|[1-9])\s?월)?"
)
_BARE_YEAR = re.compile(
    r"(?<![\d.,/-])(?:(?P<long>(?:19|20)\d\d)(?![\d.,/-]\d|\d|\s?[년원])|(?P<short>[0-2]\d)년(?!\s?[전간동째]))"
)
_YEARS_AGO = {"올해": 0, "작년": 1, "지난해": 1, "재작년": 2}

Doubt = Literal["undated", "too_early", "changed_meanwhile", "not_chosen"]


class Dated(Protocol):
    @property
    def effective_date(self) -> datetime.date | None: ...


AnyEdition = TypeVar("AnyEdition", bound=Dated)


class ContractDate(BaseModel):
    """The days on one of which the contract began. If it `names_edition`, an edition that began then is meant."""

    model_config = ConfigDict(frozen=True)

    first: datetime.date
    last: datetime.date
    names_edition: bool = False


def read_contract_date(question: str, today: datetime.date) -> tuple[ContractDate | None, str]:
    """The date on which the question says that the contract began, and the question without those words.

    Any other date, such as an accident's, stays where it is. So do two editions, which a question would compare.
    """
    found = [each for date in _dates(question, today) if (each := _as_contract_date(date, question))]
    return found[0] if len({date for date, _ in found}) == 1 else (None, question)


def editions_named(question: str, today: datetime.date) -> tuple[ContractDate, ...]:
    """The dates that the question gives for editions. In "2024년과 2026년판" the last word holds for both."""
    dates = sorted(_dates(question, today), key=lambda date: date.start)
    ends = [date.end for date in dates if _names_edition(date.start, date.end, question)]
    named = (date for date in dates if ends and date.end <= ends[-1] and not _THEN_SIGNED.match(question, date.end))
    return tuple(ContractDate(first=date.date, last=date.last_day, names_edition=True) for date in named)


def edition_in_force(editions: Sequence[AnyEdition], when: ContractDate | None) -> AnyEdition:
    """The last edition to begin by then, or with no date the newest. Before them all, it is the oldest."""
    ordered = sorted(editions, key=lambda edition: edition.effective_date or datetime.date.min)
    if when is None:
        return ordered[-1]
    day = when.last if when.names_edition else when.first
    return next((each for each in reversed(ordered) if (each.effective_date or datetime.date.min) <= day), ordered[0])


def doubt_about(used: Dated, editions: Sequence[Dated], when: ContractDate | None) -> Doubt | None:
    """Why `used` may not be the one of a product's `editions` that applies, if it may not be."""
    dates = [edition.effective_date for edition in editions]
    if when is None:
        return "undated" if len(dates) > 1 and (None in dates or dates.count(used.effective_date) > 1) else None
    if used.effective_date is None or None in dates or dates.count(used.effective_date) > 1:
        return "undated"
    if edition_in_force(editions, when).effective_date != used.effective_date:
        return "not_chosen"
    if when.last < used.effective_date:
        return "too_early"
    began_within = sum(when.first < date <= when.last for date in dates if date)
    return "changed_meanwhile" if began_within > when.names_edition else None


def _dates(question: str, today: datetime.date) -> Iterator[WrittenDate]:
    written = list(find_dates(question))
    yield from written
    for month, code in edition_codes(question):
        if _names_edition(code.start(), code.end(), question) and not any(
            date.start == code.start() for date in written
        ):
            yield WrittenDate(month, "month", *code.span())
    for match in _RELATIVE.finditer(question):
        year = today.year - (_YEARS_AGO[match["word"]] if match["word"] else int(match["count"]))
        date = datetime.date(year, int(match["month"] or 1), 1)
        yield WrittenDate(date, "month" if match["month"] else "year", *match.span())
    for match in _BARE_YEAR.finditer(question):
        is_a_year = match["long"] or question.startswith(("에", "도", "판"), match.end())  # not the 10년 of 10년 가입
        if is_a_year and not any(date.start <= match.start() < date.end for date in written):
            yield WrittenDate(datetime.date(full_year(match["long"] or match["short"]), 1, 1), "year", *match.span())


def _names_edition(start: int, end: int, question: str) -> re.Match[str] | None:
    """The words after a date that make it an edition's: 2024년판, or the (25.01) left over from a product's name."""
    return (_CLOSING if question[:start] == "(" else _THEN_EDITION).match(question, end)


def _as_contract_date(date: WrittenDate, question: str) -> tuple[ContractDate, str] | None:
    start, kept = date.start, ""
    edition = _names_edition(date.start, date.end, question)
    if after := edition or _THEN_AS_OF.match(question, date.end):
        end = after.end()
    elif (signed := _THEN_SIGNED.match(question, date.end)) and not _NOT_THEN.search(signed["between"]):
        end, kept = signed.end(), signed["between"]
    elif before := _SIGNED_BEFORE.search(question, max(start - 60, 0), start):
        rest = _REST_OF_WORD.match(question, date.end)
        start, end = before.start(), rest.end() if rest else date.end
    else:
        return None
    words = " ".join(f"{question[:start]} {kept} {question[end:]}".split()).lstrip(",.( ")
    return ContractDate(first=date.date, last=date.last_day, names_edition=bool(edition)), words
