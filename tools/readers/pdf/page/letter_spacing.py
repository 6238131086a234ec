"""Spaces and gaps that lie inside words, and part none. Distances are in ems."""

from __future__ import annotations

import re
from itertools import pairwise
from statistics import median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tools.readers.pdf.page.words import Word

NO_GAP = 0.02
LETTER_SPACED_SHARE = 0.7
SPACED_LETTERS, SPACED_SHARE = 7, 0.85
SPREAD_WORD = re.compile(r"(?<![^\s(\[【<])[가-힣](?: [가-힣](?![가-힣])){3,}")
_ONE_SYLLABLE_WORDS = frozenset("그이저및등수중한할될볼알때후전시것안못더각두세몇년월일원내외간본된단즉또총약")


def has_spaces_between_letters(words: list[Word]) -> bool:
    """Whether the file stores a space after nearly every letter. A row of digits or of a few marks is not that."""
    if len(words) < SPACED_LETTERS or len(words[1].text) > 1 < len(words[2].text):
        return False
    single = [word.text for word in words if len(word.text) == 1 and word.space_after]
    letters = [text for text in single if text.isalpha()]
    return len(single) >= SPACED_SHARE * (len(words) - 1) and len(set(letters)) > 2 and len(letters) > len(words) / 3


def letter_spacing(words: list[Word], spaced: bool) -> float:
    """The gap inside the words of a line that is set wide."""
    if len(words) < 4 or [len(word.text) for word in words].count(1) < LETTER_SPACED_SHARE * len(words):
        return 0
    gaps = [after.x0 - word.x1 for word, after in pairwise(words) if spaced or not word.space_after]
    return max(0, median(gaps)) if len(gaps) > 2 else 0


def closed_up(text: str) -> str:
    """Join the syllables of a word that was spread out with spaces: 보 험 기 간, but not 그 중 한 명."""

    def close(run: re.Match[str]) -> str:
        syllables = run[0].split()
        are_words = "및" in syllables or sum(each in _ONE_SYLLABLE_WORDS for each in syllables) > len(syllables) / 4
        return run[0] if are_words else "".join(syllables)

    return SPREAD_WORD.sub(close, text)


def touch(word: Word, after: Word) -> bool:
    """Whether two syllables have no room between them, whatever space the file stores there."""
    return abs(after.x0 - word.x1) < NO_GAP * after.style.size and min(word.text[-1], after.text[0]) >= "가"
