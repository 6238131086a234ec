"""How a caller in this process gives the graph a file and an output folder. No remote caller can set a ContextVar."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

from tools.document.model import SourceFile


@dataclass(frozen=True, slots=True)
class Handover:
    file: SourceFile
    out: Path | None
    embeds_later: bool  # the caller makes the vectors, once all its files are stored


handed_over: ContextVar[Handover | None] = ContextVar("handed_over", default=None)


@contextmanager
def handing_over(file: SourceFile, out: Path | None = None, *, embeds_later: bool = False) -> Iterator[None]:
    token = handed_over.set(Handover(file, out, embeds_later))
    try:
        yield
    finally:
        handed_over.reset(token)
