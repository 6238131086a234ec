"""Whose document it is, what it is and since when; and what a file prints that tells these."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple


class CoverLine(NamedTuple):
    """`size` and `top` are in points, or 0 where the format has none."""

    text: str
    size: float = 0
    top: float = 0


@dataclass(frozen=True, slots=True)
class Imprint:
    """What a file says of itself beside its text. `title` and `author` are its properties, and are often wrong."""

    opening_pages: tuple[tuple[CoverLine, ...], ...] = ()
    running_heads: tuple[str, ...] = ()  # and feet; those that most pages have come first
    title: str = ""
    author: str = ""


@dataclass(frozen=True, slots=True)
class Identity:
    """A field that cannot be told is empty."""

    title: str = ""
    issuer: str = ""
    effective_date: datetime.date | None = None
    aliases: tuple[str, ...] = ()  # other names of the product
    is_policy: bool = False
