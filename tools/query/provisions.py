"""The articles and appendices that a question names by number, and whose it says they are."""

import re
from dataclasses import dataclass
from typing import Literal

from tools.domain.contracts import LAW_WORD, MAIN_WORD, RIDER_WORD
from tools.text.names import letters
from tools.text.numbering.mentions import numbers_typed

NAME_REACH = 60  # characters before a number in which its contract may be named

_OWNER = re.compile(
    rf"(?:(?P<main>{MAIN_WORD})|(?<!\S)(?P<rider>\S+?)?\s?{RIDER_WORD}|(?<!\S)(?P<law>\S*{LAW_WORD}))(?:의|에서|상)?\W*+$"
)
_LIST_GOES_ON = re.compile(r"\s*+(?:[,와과랑~]|및|하고|and)\s*+(?:제|\d|article)")


@dataclass(frozen=True, slots=True)
class ProvisionMention:
    """`key` is that of its number, which ends at `end`. `name` is the letters of the word that names its `owner`."""

    key: str
    end: int
    owner: Literal["main", "rider", "law"] | None = None
    name: str = ""


def provisions_in(text: str) -> tuple[ProvisionMention, ...]:
    """`text` is normalised. In `특약 제2조와 제3조` the name holds for both."""
    found: list[ProvisionMention] = []
    for number, start, end in numbers_typed(text):
        last = found[-1] if found else None
        named = _OWNER.search(text[max(last.end if last else 0, start - NAME_REACH) : start])
        if number.is_appendix or not (named or (last and _LIST_GOES_ON.match(text, last.end))):
            found.append(ProvisionMention(number.key, end))
        elif named:
            owner: Literal["main", "rider", "law"] = "main" if named["main"] else "law" if named["law"] else "rider"
            found.append(ProvisionMention(number.key, end, owner, letters(named["law"] or named["rider"] or "")))
        elif last:
            found.append(ProvisionMention(number.key, end, last.owner, last.name))
    return tuple(found)
