"""Whether several documents give the same answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from tools.answer.compare.likeness import likeness, own_words
from tools.answer.compare.points import Point, point_of
from tools.answer.quote import Provision
from tools.text.quantities import find_quantities
from tools.text.terms import terms_of

SAME_SENTENCE = 0.75  # the likeness at which two wordings with the same figures say the same
VERBATIM = 0.9  # at this likeness they are the same point, whatever their articles are called

_DENIAL = re.compile(
    r"않|아니[하합한]|없습|제외|못[하합한]|\b(?:not|no|never|unless|except\w*|exclud\w+)\b", re.IGNORECASE
)
_BOUND = re.compile(r"이상|초과|미만|이하|\b(?:more than|less than|at least|over|under)\b", re.IGNORECASE)
# Each insurer names the parties, and points at its own text, in its own way.
_SAYS_NOTHING = frozenset(
    "회사 보험회사 계약자 보험계약자 보험 계약 약관 특약 특별 보통 경우 때 다음 아래 각 호 항 사유 하나".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class _Answer:
    point: Point
    words: str

    @property
    def figures(self) -> list[tuple[Fraction, str]]:
        return [(figure.value, figure.unit) for figure in find_quantities(self.words)]

    @property
    def outcome(self) -> tuple[bool, int, list[str]]:
        """What turns a provision round while leaving most of its words alone."""
        return self.point.role == "exclusion", len(_DENIAL.findall(self.words)), _BOUND.findall(self.words.lower())

    @property
    def subjects(self) -> set[str]:
        return set(terms_of(self.words).words) - _SAYS_NOTHING


def agree(chosen: Sequence[Sequence[Provision]]) -> bool:
    """Whether the documents answer the same point with the same figures and the same outcome.

    `chosen` has each document's provisions, of which only those that answer count. A document with none agrees with
    no other. In doubt the result is False: a needless question back costs less than a false "they agree".
    """
    answering = [[provision for provision in own if provision.role == "answer"] for own in chosen]
    return all(answering) and all(_say_the_same(*pair) for pair in combinations(map(_answer, answering), 2))


def _answer(provisions: Sequence[Provision]) -> _Answer:
    quoted = (each.evidence.content[start:end] for each in provisions for start, end in each.spans)
    return _Answer(point_of(provisions[0].evidence), own_words("\n".join(quoted)))


def _say_the_same(first: _Answer, second: _Answer) -> bool:
    alike = likeness(first.words, second.words)
    is_same_point = first.point.is_same(second.point) or (
        alike >= VERBATIM and not first.point.is_other_cover(second.point)
    )
    if not is_same_point or first.figures != second.figures or first.outcome != second.outcome:
        return False
    # With no figure to go by, one word more is a difference: 안경 against 시력교정용 안경.
    return alike >= SAME_SENTENCE and (bool(first.figures) or first.subjects == second.subjects)
