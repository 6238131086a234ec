"""A reply to "which product?"."""

import re

from tools.document.scope import Choice, Clarification
from tools.query.product_names import PARTICLES
from tools.text.names import letters

_ORDINALS = ("첫|first", "두|둘|second", "세|셋|third", "네|넷|fourth", "다섯|fifth")
_PLACE = re.compile(
    rf"(?P<number>\d{{1,3}})(?:\s?번째?|st|nd|rd|th)?|(?P<last>마지막|last)|(?P<word>{'|'.join(_ORDINALS)})(?:\s?번?째|(?<=[a-z]))",
    re.IGNORECASE,
)
_ALL = re.compile(
    r"(?:[둘셋넷]\s?)?다|전부|모두|전체|각각|비교|all(?: of them)?|both|each|compare(?: them)?", re.IGNORECASE
)
# What people put around a name or a number, when they say nothing but which.
_AROUND = re.compile(
    r"(?<![가-힣])(?:네|예|아|음|저는|제\s?[건거]|그럼|그러면|(?:가입|고객|상품|기준|선택|부탁|알려|보여|들었|비교|어때|맞|해|할|주세|줘)\S*)(?![가-힣])"
    r"|\b(?:the|one|number|no|option|please|it['’]?s|it is|i have|mine is|and|with|what about|how about)\b|[\W_]",
    re.IGNORECASE,
)


def says_only_which(rest: str) -> bool:
    """Whether nothing is asked in what is left of a reply without its names: the 가입했어요 of "캐롯 가입했어요"."""
    return all(PARTICLES.fullmatch(word) or _ALL.fullmatch(word) for word in _AROUND.sub(" ", rest).split())


def choices_meant(reply: str, asked: Clarification) -> tuple[Choice, ...] | None:
    """The choices that a reply picks by a part of one label, by number or all at once. None if it is no such reply.

    It is empty for a number that no choice has.
    """
    said = letters(reply)
    stems = [said[:end] for end in range(len(said), 1, -1) if PARTICLES.fullmatch(said[end:])]
    for stem in (stem for stem in stems if not _PLACE.fullmatch(stem)):
        whole = [choice for choice in asked.choices if stem == letters(choice.label)]
        if len(fitting := whole or [choice for choice in asked.choices if stem in letters(choice.label)]) == 1:
            return (fitting[0],)
    if places := [_position(place, len(asked.choices)) for place in _PLACE.finditer(reply)]:
        if not says_only_which(_PLACE.sub(" ", reply)):
            return None
        is_known = all(0 <= place < len(asked.choices) for place in places)
        return tuple(asked.choices[place] for place in dict.fromkeys(places)) if is_known else ()
    rest, count = _ALL.subn(" ", reply)
    return asked.choices if count and says_only_which(rest) else None


def _position(place: re.Match[str], count: int) -> int:
    if place["word"]:
        return next(at for at, words in enumerate(_ORDINALS) if place["word"].lower() in words.split("|"))
    return count - 1 if place["last"] else int(place["number"]) - 1
