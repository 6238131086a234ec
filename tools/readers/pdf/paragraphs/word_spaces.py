"""Whether a space belongs where a line wraps. Korean lines break inside words as freely as between them."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from tools.readers.pdf.pages import Line
from tools.text.korean import with_word_spaces

LONG_LINE = 20  # characters
KEEPS_SPACES = (0.12, 0.85)  # of wrapped lines, about a third of which end between words
WRAPS_AT_WORDS = 0.8
SAMPLED_WRAPS = 100
SURELY_ONE_WORD = -0.6
SAMPLE = 200_000  # characters
CONTEXTS = (((2, 2),), ((2, 1), (1, 2)), ((1, 1),), ((2, 0), (0, 2)), ((1, 0), (0, 1)))  # letters before and after
_HANGUL = re.compile("[가-힣]")
_SPACE_IN_HANGUL = re.compile("(?<=[가-힣]) (?=[가-힣])")
_SPACE_IN_A_FIGURE = re.compile(
    r"(?<=\d) (?=[십백천만억원일년월개건회세조항호%])|(?<=[십백천만억]) (?=[만억원])|(?<=\b제) (?=\d)"
)
_BROKEN_WORD = re.compile(r"(?<![A-Za-z])([A-Za-z]++)-$")
_LATIN_WORD = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+)*")


def restore_word_spaces(lines: Sequence[Line]) -> None:
    """Put spaces between the words of Korean lines that do not show where their words end.

    If these are only a few titles that were set wide, they are left closed up, and the analyser is not loaded.
    """
    unspaced = [line for line in lines if line.unspaced and _HANGUL.search(line.text)]
    for line in unspaced if any(len(line.text) > LONG_LINE or line.text.endswith("다.") for line in unspaced) else ():
        in_one_style = line.lead >= len(line.text)
        spaced = with_word_spaces(_SPACE_IN_HANGUL.sub("", line.text))
        line.text = _SPACE_IN_A_FIGURE.sub("", spaced)
        line.lead = len(line.text) if in_one_style else line.lead


class Spacing:
    """Many files keep the space at a line's end. For the others, the middles of their own lines are the guide."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._votes: dict[tuple[str, str], float] = {}
        wrapped = [line for line in lines if len(line.text) > LONG_LINE and "가" <= line.text[-1] <= "힣"]
        low, high = KEEPS_SPACES
        self._keeps_spaces = low * len(wrapped) < sum(line.space_after for line in wrapped) < high * len(wrapped)

    def between(self, line: Line, after: Line) -> str:
        end, start = line.text[-1], after.text[0]
        if end in "([「『【‘“<·ㆍ/" or start in ")]」』】’”>,.·ㆍ%":
            return " " if line.space_after and end in "·ㆍ/" else ""
        if end in "-—" and line.text[-2:-1].isalnum():
            return ""
        if (line.space_after and self._keeps_spaces) or not _HANGUL.search(line.text[-8:] + after.text[:8]):
            return " "
        if end in ",.:;" and not start.isdigit():
            return " "
        if self._keeps_spaces and line.margin - line.x1 < 1.5 * line.size:
            return ""
        if self._wraps_at_words:
            return "" if self._vote(line.text[-2:], after.text[:2]) < SURELY_ONE_WORD else " "
        return " " if self._is_word_boundary(line.text[-2:], after.text[:2]) else ""

    def is_hyphenated(self, line: Line, after: Line) -> bool:
        """Whether the hyphen at the line's end only marks the break.

        The document's own spelling of the word decides first, since some fonts name every hyphen a soft one.
        """
        if line.text[-1] != "-":
            return False
        head, tail = _BROKEN_WORD.search(line.text), _LATIN_WORD.match(after.text)
        if not (head and tail):
            return line.soft_hyphen
        whole, hyphened = (self._words[f"{start}{tail[0]}".lower()] for start in (head[1], head[0]))
        return whole > hyphened or (line.soft_hyphen and not hyphened)

    def join(self, lines: Sequence[Line]) -> str:
        parts = (
            line.text[:-1] if self.is_hyphenated(line, after) else line.text + self.between(line, after)
            for line, after in pairwise(lines)
        )
        return "".join(parts) + lines[-1].text

    @cached_property
    def _wraps_at_words(self) -> bool:
        """Some word processors never break a Korean word."""
        wraps = [
            (line.text[-2:], after.text[:2])
            for line, after in pairwise(self._lines)
            if line.margin - line.x1 < 3 * line.size and _HANGUL.match(line.text[-1]) and _HANGUL.match(after.text)
        ]
        sample = wraps[:: 1 + len(wraps) // SAMPLED_WRAPS]
        return sum(self._is_word_boundary(*wrap) for wrap in sample) > WRAPS_AT_WORDS * len(sample)

    def _is_word_boundary(self, before: str, after: str) -> bool:
        """By the longest context that the document has seen."""
        for level in CONTEXTS:
            if vote := sum(self._vote(before[len(before) - left :], after[:right]) for left, right in level):
                return vote > 0
        return True

    def _vote(self, before: str, after: str) -> float:
        """From -1 where the two always touch to 1 where a space always parts them."""
        if (before, after) not in self._votes:
            apart, whole = self._sample.count(f"{before} {after}"), self._sample.count(before + after)
            if not (before and after):
                whole -= apart + self._sample.count(f"{before}\n{after}")
            self._votes[before, after] = (apart - whole) / (apart + whole + 1)
        return self._votes[before, after]

    @cached_property
    def _sample(self) -> str:
        texts = list(dict.fromkeys(line.text for line in self._lines))
        return "\n".join(texts[:: 1 + sum(map(len, texts)) // SAMPLE])

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(_LATIN_WORD.findall("\n".join(line.text for line in self._lines).lower()))
