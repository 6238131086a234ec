"""The day from which a document applies. Its text is full of other dates, so only some places count."""

import datetime
import re
from collections.abc import Iterable, Iterator

from tools.domain.products import edition_codes
from tools.structure.identity.clues import Clues
from tools.text.dates import WrittenDate, find_dates
from tools.text.names import letters

LONGEST_DATE = 30  # characters

_IN_FORCE = r"시행|적용|판매\s?(?:개시|시작)?|책임\s?개시|발효"
_IN_FORCE_EN = r"effective(?: date| from| as of| on)?|with effect from|in force from|valid from"
_REVISED = r"개정|제정|기준|변경"
_REVISED_EN = r"revised(?: on)?|as (?:of|on|at)|edition"
_OF_SOMETHING_ELSE = re.compile(r"(?:법|법률|령|이율|금리|요율)[」』]?\s*(?:시행|개정|적용|기준)|심의|확인필|유효기간")
_POLICY_ADDENDUM = re.compile(r"이\s*+(?:보통|개정)?\s*약관은")
_ANY_ADDENDUM = re.compile(r"(?:이|본)\s*+(?:개정)?\s*(?:약관|규정|규칙|학칙|정관|회칙|지침|세칙|고시|법|영)[은는]")
_STARTS = re.compile(r"\W*부터\s*(?:시행|적용)")
_TIME_OF_DAY = re.compile(r"[\sT_-](?:[01]\d|2[0-3])[.:_-]?[0-5]\d(?:[.:_-]?[0-5]\d)?(?!\d)")
_SHORT_DAY = re.compile(r"(?<!\d)[12]\d[01]\d[0-3]\d(?!\d)")


def find_effective_date(clues: Clues, title: str) -> datetime.date | None:
    """From the surest place that has a date. Of several there, as in a list of revisions, it is the latest."""
    lines = [*clues.cover, *clues.imprint.running_heads]
    places = (
        _labelled(lines, _IN_FORCE, _IN_FORCE_EN),
        [*_in_addenda(clues), *_labelled(lines, _REVISED, _REVISED_EN)],
        _in_name(title, is_coded=clues.is_policy),
        (date.date for date in _alone(clues.cover)),
        # A day at the edge of every page is the day on which it was printed.
        (date.date for date in _alone(clues.imprint.running_heads) if date.precision == "month"),
        _in_file_name(clues),
    )
    return next(filter(None, (max(dates, default=None) for dates in places)), None)


def _dates(text: str) -> Iterator[WrittenDate]:
    return (date for date in find_dates(text) if date.precision != "year")


def _labelled(lines: Iterable[str], korean: str, english: str) -> Iterator[datetime.date]:
    before = re.compile(rf"(?:(?:{korean})\s*(?:일자?|시기|년월일?)?|\b(?:{english}))[\s:：|('‘’]*$", re.IGNORECASE)
    after = re.compile(rf"[\s.)]*(?:부터|이후|자)?\s*(?:일부|전부)?(?:{korean})")
    for line in lines:
        for date in () if _OF_SOMETHING_ELSE.search(line) else _dates(line):
            if before.search(line, 0, date.start) or after.match(line, date.end):
                yield date.date


def _in_addenda(clues: Clues) -> Iterator[datetime.date]:
    """A policy prints statutes, whose addenda are not its own."""
    for subject in (_POLICY_ADDENDUM if clues.is_policy else _ANY_ADDENDUM).finditer(clues.text):
        rest = clues.text[subject.end() : subject.end() + 2 * LONGEST_DATE].lstrip()
        yield from (date.date for date in _dates(rest) if not date.start and _STARTS.match(rest, date.end))


def _in_name(name: str, *, is_coded: bool) -> list[datetime.date]:
    written = [date.date for date in _dates(name)]
    return written or [month for month, _ in edition_codes(name) if is_coded]


def _alone(lines: Iterable[str]) -> Iterator[WrittenDate]:
    """Dates that have a line to themselves. Digits with no stops between them are more often a serial number."""
    for line in lines:
        if not line.isdecimal():
            yield from (date for date in _dates(line) if not letters(line[: date.start] + line[date.end :]))


def _in_file_name(clues: Clues) -> list[datetime.date]:
    """Terms are filed under their date. Any other file, and any with a time of day, under when it was saved."""
    stem = _SHORT_DAY.sub(lambda day: day[0] if day[0].startswith("20") else f"20{day[0]}", clues.file_stem)
    if not (clues.is_policy or clues.first_contract) or any(_TIME_OF_DAY.match(stem, d.end) for d in _dates(stem)):
        return []
    dates = set(_in_name(stem, is_coded=clues.is_policy))
    return list(dates) if len(dates) == 1 else []
