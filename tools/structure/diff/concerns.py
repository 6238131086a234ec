"""Whether a change touches what a claim turns on: an amount, a period or an exclusion."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import zip_longest

from tools.document.geometry import Span
from tools.structure.diff.changes import Concern
from tools.structure.diff.moves import ChangedSpans
from tools.text.quantities import AGE, ARTICLE, BARE, DATE, find_quantities

AROUND = 20  # characters beside a changed run that may belong to its figure or its negation

_PERIOD_UNITS = ("business day", "month", "day", "minute", "second", AGE)
_EXCLUDES = re.compile(
    r"(?:보상|보장|지급)(?:하|되|해\s?드리|하여\s?드리)지\s?(?:않|아니)|제외|면책"
    r"|\bnot (?:be )?(?:cover|pay|paid|insure|liable)|\bexclu(?:de|sion)",
    re.IGNORECASE,
)


def concerns_of(old: ChangedSpans, new: ChangedSpans) -> list[Concern]:
    units = {
        figure[1]
        for pair in zip_longest(_figures(old), _figures(new))
        if pair[0] != pair[1]
        for figure in pair
        if figure
    }
    touched: dict[Concern, bool] = {
        "amount": bool(units.difference(_PERIOD_UNITS)),
        "period": bool(units.intersection(_PERIOD_UNITS)),
        "exclusion": any(map(_touches_exclusion, (old, new))),
    }
    return [concern for concern, is_touched in touched.items() if is_touched]


def _figures(marks: ChangedSpans) -> Iterator[tuple[Fraction, str]]:
    """Those in the changed words. A bare number is an amount in a table, and elsewhere mostly numbers an item."""
    for text, run, in_table in (_with_surroundings(marks.text, span) for span in marks.changed):
        for figure in find_quantities(text) if any(map(str.isdecimal, text)) else ():
            counts = figure.unit not in (ARTICLE, DATE) and not figure.unit.startswith("code")
            if counts and (in_table or figure.unit != BARE) and _overlap((figure.start, figure.end), [run]):
                yield figure.value, figure.unit


def _with_surroundings(text: str, span: Span) -> tuple[str, Span, bool]:
    start = max(0, span[0] - AROUND)
    in_table = text.startswith("|", text.rfind("\n", 0, span[0]) + 1)
    return text[start : span[1] + AROUND], (span[0] - start, span[1] - start), in_table


def _touches_exclusion(marks: ChangedSpans) -> bool:
    if marks.changed and marks.compared and marks.compared.section.role == "exclusion":
        return True
    return any(_overlap(words.span(), marks.changed) for words in _EXCLUDES.finditer(marks.text))


def _overlap(span: Span, others: Sequence[Span]) -> bool:
    return any(span[0] < end and start < span[1] for start, end in others)
