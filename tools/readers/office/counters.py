"""The numbers that a word processor or a browser puts before paragraphs. They are cited, but are not in the text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase, ascii_uppercase

from tools.text.numbering.list_markers import KOREAN_ORDER

BULLET = "•"
_ROMAN = [
    tens + ones
    for tens in ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")
    for ones in ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
][1:]
# Each series under its first numeral, by which the readers name it.
SERIES = {
    series[0]: series
    for series in (
        [chr(code) for code in (*range(0x2460, 0x2474), *range(0x3251, 0x3260), *range(0x32B1, 0x32C0))],  # ① to ㊿
        _ROMAN,
        [numeral.upper() for numeral in _ROMAN],
        [f"{number:02}" for number in range(1, 10)],
        *map(list, (ascii_lowercase, ascii_uppercase, KOREAN_ORDER, "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ")),
        *map(list, ("㉮㉯㉰㉱㉲㉳㉴㉵㉶㉷㉸㉹㉺㉻", "㉠㉡㉢㉣㉤㉥㉦㉧㉨㉩㉪㉫㉬㉭", "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇")),
        *([chr(ord(first) + offset) for offset in range(26)] for first in "ⓐⒶ"),
    )
}
_PLACEHOLDER = re.compile(r"[%^](\d)")


def numeral(number: int, series: str) -> str:
    """Write a number in the series that starts with `series`, or in digits if that has no such numeral."""
    numerals = SERIES.get(series, [])
    return numerals[number - 1] if 0 < number <= len(numerals) else str(number)


@dataclass(frozen=True, slots=True)
class Level:
    """In `pattern`, such as 제%1조 or ^1.^2, a digit stands for the count at that level, from 1."""

    pattern: str
    series: str = "1"
    start: int = 1


@dataclass(slots=True)
class ListCounter:
    """Counts the paragraphs of one list. Depths start at 0."""

    counts: dict[int, int] = field(default_factory=dict)

    def next_label(self, levels: Mapping[int, Level], depth: int) -> str:
        def count_at(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            level = levels.get(at, Level(""))
            return numeral(self.counts.get(at, level.start), level.series)

        if depth not in levels:
            return ""
        count = self.counts.get(depth, levels[depth].start - 1) + 1
        self.counts = {above: kept for above, kept in self.counts.items() if above < depth} | {depth: count}
        return _PLACEHOLDER.sub(count_at, levels[depth].pattern)
