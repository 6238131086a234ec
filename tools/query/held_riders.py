"""Which riders the customer holds: as a question says it, and as a document's contracts."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from tools.document.model import Contract
from tools.domain.contracts import MAIN_WORD, RIDER_WORD, UNNAMED_MAIN_TERMS, core_name, part_family
from tools.query.query import read_query
from tools.text.names import letters

LONGEST_LIST = 120  # characters

_RIDER = rf"(?:{RIDER_WORD}|담보|보장)"
_STATED = (
    r"(?:가입\s?(?:했|한|하셨|하신|하였|[되돼됐된]|중|해\s?[놓뒀둔])"
    r"|들었|들어\s?[있놓뒀둔]|든\s|넣었|넣은|선택했|있(?!으면|나|어야))"
)
_SUPPOSED = r"(?:가입|들어|넣어)(?:하면|해도|도)(?=\s\S+\s\S+\s\S)"
_REST = r"\S*(?:\s(?:있|않|상태|고객|사람|분|건데|거든)\S*)*"
_NOT = (
    r"(?:(?:가입[은을]?\s?)?[안못]\s?(?:[했하한]|들|든|넣|가입)|가입[이은]?\s?안\s?[돼되됐]|(?:가입하|들|넣)지\s?않"
    r"|미가입|없(?:는데|고|어요(?!\?)|습니다|이)|뺐|빼고\s?가입)"
)
_ONLY = re.compile(
    rf"(?<=\S)(?:(?:\s하나|\s[두세]\s?개)?만\s?(?:{_STATED}|{_SUPPOSED})|\s?(?:밖에|외에는|말고는)\s?{_NOT}){_REST}"
)
_LACKS = re.compile(
    rf"(?P<rider>{RIDER_WORD}|담보)(?:[은는을를이가]|에는?)?\s?(?:따로\s|하나도\s|전혀\s)?{_NOT}{_REST}"
)
_ONLY_EN = re.compile(
    r"\b(?:i|we|they|he|she|the customer) "
    r"(?:only (?:ha(?:ve|s)|holds?|bought|took)|(?:ha(?:ve|s)|holds?|bought|took) only) "
    r"(?P<list>[^.?;]{1,120}?\b(?:riders?|endorsements?|add-ons?|cover|basic policy|main policy))\b"
    r"(?!,? and [^.?;,]*riders?)[,.]?",
    re.IGNORECASE,
)
_LACKS_EN = re.compile(
    r"\b(?:(?:i|we|they|he|she) (?:do|does|did)(?: not|n['’]t) (?:have|hold|buy|take)|without) "
    r"(?P<list>[^.?;]{1,120}?\b(?:riders?|endorsements?|add-ons?))\b[,.]?",
    re.IGNORECASE,
)
# A list of riders starts after the last clause, or after the person who holds them.
_LIST_START = re.compile(
    r".*(?:[.?!]|[는은인]데,?|(?<!하)(?<!사)고,?|[어아해]서|(?<![가-힣])(?:저는|제가|전|고객님?[이은]|현재|지금))\s",
    re.S,
)
_BETWEEN_ITEMS = re.compile(
    rf"(?:이랑|랑|하고|(?<![치외내])과|와|,)\s|,|(?<=약)[과와]|\s(?:및|and|or)\s|(?<=특약)\s(?=\S+.*{_RIDER})"
)
_ENDS_AS_A_RIDER = re.compile(rf"\s?(?:{_RIDER}|riders?|endorsements?|add-ons?|cover)$", re.IGNORECASE)
_MAIN_TERMS = re.compile(rf"{MAIN_WORD}|기본(?:담보|보장|형)?|(?:the)?(?:main|basic)(?:terms|policy|cover)?")
_NOT_A_NAME = re.compile(r"(?:the|an?|any|다른|아무|별도|추가|[이그]|해당)?", re.IGNORECASE)


class HeldRiders(BaseModel):
    """Names as they were given. With no `only`, the customer holds whatever is not in `lacks`."""

    model_config = ConfigDict(frozen=True)

    only: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    is_given: bool = False  # `only` is the caller's list, and was not read from a question

    def __bool__(self) -> bool:
        return bool(self.only or self.lacks)


def read_held_riders(question: str) -> tuple[HeldRiders, str]:
    """What the question says that the customer holds or lacks, and the question without those words.

    "휴대품 특약에 가입했는데" says nothing of the other riders, and "휴대품 특약만" does.
    """
    only, words = _take_list(question, _ONLY, _ONLY_EN)
    if not any(map(is_called_a_rider, only)) and question.count("가입") == words.count("가입"):  # "사진만 있는데"
        only, words = (), question
    lacks, words = _take_list(words, _LACKS, _LACKS_EN)
    named = tuple(name for name in lacks if not _NOT_A_NAME.fullmatch(_ENDS_AS_A_RIDER.sub("", name)))
    if any(not _ENDS_AS_A_RIDER.sub("", name) for name in lacks):  # "특약은 안 들었는데"
        only = only or (UNNAMED_MAIN_TERMS,)
    held = HeldRiders(only=only, lacks=named)
    return held, words if held else question


def is_called_a_rider(name: str) -> bool:
    """Whether the name says that it is a rider's or the main terms'. The 실비 of "실비만 가입했는데" does not."""
    return bool(_ENDS_AS_A_RIDER.search(name)) or names_main_terms(name)


def names_main_terms(name: str) -> bool:
    return part_family(name) == "main" or bool(_MAIN_TERMS.fullmatch(letters(name)))


def riders_called(name: str, contracts: Sequence[Contract]) -> set[int]:
    """The positions of the riders that a name stands for: the one called just that, or all that have its words."""
    riders = {at: each.name for at, each in enumerate(contracts) if each.is_rider and not each.is_part}
    said = _ENDS_AS_A_RIDER.sub("", name)
    if exact := {at for at, own in riders.items() if letters(own) == letters(name) or core_name(own) == letters(said)}:
        return exact
    if part := {at for at, own in riders.items() if len(letters(said)) > 1 and letters(said) in letters(own)}:
        return part
    concepts = [concept for concept in read_query(said).concepts if concept.own]
    wordings = [[letters(wording.text) for wording in (*each.own, *each.alternatives)] for each in concepts]
    return {
        at
        for at, own in riders.items()
        if wordings and all(any(wording in letters(own) for wording in ways) for ways in wordings)
    }


def riders_lacked(held: HeldRiders, contracts: Sequence[Contract]) -> dict[str, str]:
    """The contracts that do not apply to the customer, each with the name of the rider that it is, or is a part of."""
    lacked = {at for name in held.lacks for at in riders_called(name, contracts)}
    if held.only:
        own = {at for name in held.only for at in riders_called(name, contracts)}
        own |= {parent for at in own if (parent := contracts[at].parent) is not None}  # an add-on needs its rider
        lacked |= {at for at, each in enumerate(contracts) if each.is_rider and not each.is_part and at not in own}
    names = {}
    for at, contract in enumerate(contracts):
        if at in lacked or contract.parent in lacked:
            lacked.add(at)
            is_part = contract.is_part and contract.parent is not None
            names[contract.name] = contracts[contract.parent or 0].name if is_part else contract.name
    return names


def _take_list(question: str, korean: re.Pattern[str], english: re.Pattern[str]) -> tuple[tuple[str, ...], str]:
    """The names in the first such statement, and the question without it. Korean has the verb after the list."""
    if found := english.search(question):
        start, listed = found.start(), found["list"]
    elif found := korean.search(question):
        earliest = max(found.start() - LONGEST_LIST, 0)
        before = _LIST_START.match(question, earliest, found.start())
        start = before.end() if before else earliest
        listed = question[start : found.start()] + (found.groupdict().get("rider") or "")
    else:
        return (), question
    names = tuple(filter(None, (item.strip() for item in _BETWEEN_ITEMS.split(listed))))
    return names, " ".join(f"{question[:start]} {question[found.end() :]}".split()).lstrip(",. ")
