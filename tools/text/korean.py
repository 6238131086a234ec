"""Korean morphemes, from Kiwi. It takes seconds and hundreds of megabytes to load, so it loads on first use."""

import atexit
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from tools.core.errors import WorkerError
from tools.core.workers.parent import Worker, cores

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

TEXTS_PER_TURN = 64  # so that a question never waits long behind a document

_turn = threading.Lock()
_aside: Worker | None = None


class Morpheme(NamedTuple):
    form: str
    tag: str  # from the Sejong tag set
    start: int
    end: int


def morphemes_of_each(texts: Sequence[str]) -> Iterator[list[Morpheme]]:
    for start in range(0, len(texts), TEXTS_PER_TURN):
        yield from _in_turn(_tokenize_to_send if _aside else _tokenize, texts[start : start + TEXTS_PER_TURN])


def with_word_spaces(text: str) -> str:
    return _in_turn(_space, text)


def fluency(text: str) -> float:
    """The log probability of Kiwi's best reading of the text."""
    return _in_turn(_score, text)


def load_aside() -> None:
    """Load Kiwi in a process of its own, and use it there from now on. With one core, do nothing.

    A command can import what it needs meanwhile. A thread would not help, since loading holds the interpreter.
    """
    global _aside
    if cores() > 1 and not _aside and not _kiwi.cache_info().currsize:
        _aside = Worker()
        _aside.submit(_score, "각주")  # half of the load waits for the first text
        atexit.register(_aside.stop)


def _in_turn(work: Callable[[Any], Result], argument: object) -> Result:
    global _aside
    with _turn:
        if _aside:
            try:
                return _aside.submit(work, argument)()
            except WorkerError:
                logger.warning("The process of the Korean analyser ended, so the analyser is loaded again.")
                _aside = None
        return work(argument)


def _tokenize(texts: Sequence[str]) -> list[list[Morpheme]]:
    """Kiwi's own tokens, which have a Morpheme's fields but cannot be pickled."""
    if len(texts) == 1:  # a list goes to Kiwi's threads, which only costs a question time
        return [_kiwi().tokenize(texts[0])]
    return list(_kiwi().tokenize(texts))


def _tokenize_to_send(texts: Sequence[str]) -> list[list[Morpheme]]:
    return [[Morpheme(each.form, each.tag, each.start, each.end) for each in text] for text in _tokenize(texts)]


def _space(text: str) -> str:
    return str(_kiwi().space(text))


def _score(text: str) -> float:
    return float(_kiwi().analyze(text)[0][1])


@cache
def _kiwi() -> Any:
    from kiwipiepy import Kiwi

    # The dictionary of names of several words doubles the load, and would hide the words inside them.
    return Kiwi(load_multi_dict=False)
