"""Insurers, and the ways people say and romanise their names. GAKJU_INSURERS names a file that adds more."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from tools.core.errors import InputError
from tools.core.settings import get_settings
from tools.text.names import letters
from tools.text.plain_text import read_text

BUILT_IN = Path(__file__).with_suffix(".toml")
LONGEST_NAME = 60  # characters, with its spaces

InsuranceLine = Literal["general", "life"]

_WORD_START = re.compile(r"(?:(?<![가-힣])|(?<=무배당))[가-힣]|(?<![^\W_가-힣])[^\W_가-힣]")
_LATIN = re.compile("[A-Za-z]{2}")
_LATIN_GAP = re.compile("(?<=[A-Za-z])[^A-Za-z가-힣]+(?=[A-Za-z])")
_UNIT = re.compile(r"[a-z][A-Z]\b")  # dB
_INSIDE_A_NAME = " \n&-_"
_LISTS = ("names", "former", "short", "everyday", "sites")


class Insurer(BaseModel):
    """An entry of insurers.toml, which explains the fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    line: InsuranceLine | None = None
    names: tuple[str, ...] = ()
    former: tuple[str, ...] = ()
    short: tuple[str, ...] = ()
    everyday: tuple[str, ...] = ()
    sites: tuple[str, ...] = ()

    @property
    def full_names(self) -> tuple[str, ...]:
        return self.name, *self.names, *self.former

    @property
    def all_names(self) -> tuple[str, ...]:
        return *self.full_names, *self.short, *self.everyday


@dataclass(frozen=True, slots=True)
class InsurerMention:
    """A name in a text. A short one may stand for several companies: 삼성 for 삼성화재 and 삼성생명."""

    start: int
    end: int
    insurers: tuple[Insurer, ...]
    is_short: bool
    is_everyday: bool  # it may be an ordinary word here, as 하나 mostly is


@dataclass(frozen=True, slots=True)
class _Table:
    """Names are reduced to their letters."""

    by_name: dict[str, tuple[Insurer, ...]]
    by_site: dict[str, Insurer]
    full: frozenset[str]
    everyday: frozenset[str]
    openings: frozenset[str]  # every start of a name
    before_gaps: frozenset[str]  # those that end between two English words


def insurers_called(name: str) -> tuple[Insurer, ...]:
    """The companies that go by exactly this name, such as a document's `issuer`."""
    return _table().by_name.get(letters(name), ())


def insurer_at(host: str) -> Insurer | None:
    """The company whose site this is, or is a part of: direct.samsungfire.com."""
    labels, sites = host.lower().split("."), _table().by_site
    return next(filter(None, (sites.get(".".join(labels[start:])) for start in range(len(labels)))), None)


def find_insurers(text: str) -> Iterator[InsurerMention]:
    """The longest name that begins at each word, in order.

    Korean attaches particles and other nouns (캐롯과, 캐롯여행보험), so Hangul may follow a name.
    """
    table, taken = _table(), 0
    for word in _WORD_START.finditer(text):
        if word.start() >= taken and (found := _longest_name(text, word.start(), table)):
            name, taken = found
            is_short = name not in table.full
            yield InsurerMention(word.start(), taken, table.by_name[name], is_short, name in table.everyday)


def _longest_name(text: str, start: int, table: _Table) -> tuple[str, int] | None:
    name, found = "", None
    for end, character in enumerate(text[start : start + LONGEST_NAME], start + 1):
        if _LATIN_GAP.match(text, end - 1) and name not in table.before_gaps:
            break
        if character in _INSIDE_A_NAME:
            continue
        letter = letters(character)
        name += letter
        if not letter or name not in table.openings:
            break
        if name in table.by_name and not _LATIN.match(text, end - 1):
            found = name, end
    return None if found and _UNIT.match(text, start) else found


def _table() -> _Table:
    return _load(get_settings().gakju_insurers)


@cache
def _load(own_file: Path | None) -> _Table:
    insurers = {insurer.name: insurer for insurer in _entries(BUILT_IN)}
    for added in _entries(own_file) if own_file else ():
        insurers[added.name] = _extended(insurers[added.name], added) if added.name in insurers else added
    by_name = defaultdict(list)
    for insurer in insurers.values():
        for name in set(map(letters, insurer.all_names)) - {""}:
            by_name[name].append(insurer)
    return _Table(
        by_name={name: tuple(called) for name, called in by_name.items()},
        by_site={site.lower().removeprefix("www."): insurer for insurer in insurers.values() for site in insurer.sites},
        full=frozenset(letters(name) for insurer in insurers.values() for name in insurer.full_names),
        everyday=frozenset(letters(name) for insurer in insurers.values() for name in insurer.everyday),
        openings=frozenset(name[:end] for name in by_name for end in range(1, len(name) + 1)),
        before_gaps=frozenset(
            letters(name[: gap.start()])
            for insurer in insurers.values()
            for name in insurer.all_names
            for gap in _LATIN_GAP.finditer(name)
        ),
    )


def _extended(known: Insurer, added: Insurer) -> Insurer:
    lists = {field: (*getattr(known, field), *getattr(added, field)) for field in _LISTS}
    return known.model_copy(update={**lists, "line": added.line or known.line})


def _entries(path: Path) -> list[Insurer]:
    remedy = 'Write an entry as ["구름손해보험"], with its name in quotes, and under it short = ["구름"].'
    try:
        entries = tomllib.loads(read_text(path, "Check GAKJU_INSURERS."))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path.name} is not TOML: {error}. {remedy}") from None
    insurers = []
    for name, fields in entries.items():
        if not isinstance(fields, dict):
            raise InputError(f"{path.name} has {name} outside any entry. {remedy}")
        try:
            insurers.append(Insurer.model_validate({**fields, "name": name}))
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(f"{path.name}, {name}, {problem['loc'][0]}: {problem['msg']}. {remedy}") from None
    return insurers
