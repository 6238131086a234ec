"""Progress reports, which slow work sends to a callback of its caller's."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    """`done` of `total` units of one task. Reports with the same `task` update one bar."""

    task: str
    done: int = 0
    total: int | None = None


OnProgress = Callable[[Progress], None]


def ignore_progress(_: Progress) -> None:
    """The default listener."""
