"""Korean morphemes, from Kiwi. It takes seconds and hundreds of megabytes to load, so it loads on first use."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, Protocol

TEXTS_PER_TURN = 64  # so that a question never waits long behind a document

_turn = threading.Lock()


class Morpheme(Protocol):
    form: str
    tag: str  # from the Sejong tag set
    start: int
    end: int


def morphemes_of_each(texts: Sequence[str]) -> Iterator[list[Morpheme]]:
    for start in range(0, len(texts), TEXTS_PER_TURN):
        with _turn:
            analysed = list(_kiwi().tokenize(texts[start : start + TEXTS_PER_TURN]))
        yield from analysed


def with_word_spaces(text: str) -> str:
    with _turn:
        return str(_kiwi().space(text))


def fluency(text: str) -> float:
    """The log probability of Kiwi's best reading of the text."""
    with _turn:
        return float(_kiwi().analyze(text)[0][1])


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    # The dictionary of names of several words doubles the load, and would hide the words inside them.
    return Kiwi(load_multi_dict=False)
