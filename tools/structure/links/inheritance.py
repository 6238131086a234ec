"""준용: what a rider leaves unsaid follows other terms, less the articles that it carves out."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tools.document.edges import Predicate
from tools.document.model import Contract, Reference
from tools.domain.contracts import MAIN_WORD, RIDER_WORD
from tools.structure.links.directory import Directory
from tools.structure.tree.contracts import Tree
from tools.text.names import letters

LONGEST_SENTENCE = 600

_FOLLOWS = re.compile(
    r"(?:정하지|정하고있지|규정하지|규정되지)(?:않|아니)[가-힣]{1,2}사항(.{1,300}?)(?:따릅|따르|따른다|따라|준용)"
)
_CARVES_OUT = re.compile(r"제외(?:합니다|한다|하며|됩니다)|(?:준용|적용|따르)하?지(?:않|아니)")
_NO_NAME = re.compile(r"(?:^|[은는와과및이본의]|해당|당해|관련|상기)$")
_CONTRACT_WORD = re.compile(rf"(?P<main>{MAIN_WORD})|{RIDER_WORD}")


def contracts_followed(line: str, index: int, directory: Directory) -> list[int]:
    """The contracts that this line makes its own contract follow, riders before main terms."""
    source = directory.sections[index]
    follows = _FOLLOWS.search(letters(line)) if source.contract is not None and source.kind == "body" else None
    if not follows:
        return []
    riders: list[int | None] = []
    mains: list[int] = []
    for word in _CONTRACT_WORD.finditer(follows[1]):
        if word["main"]:
            mains += directory.main_terms(index)[:1]
        else:
            riders.append(_rider_meant(follows[1][: word.start()], index, directory))
    return [each for each in dict.fromkeys([*riders, *mains]) if each is not None and each != source.contract]


def _rider_meant(said: str, index: int, directory: Directory) -> int | None:
    """`said` are the letters before 특별약관. An add-on follows its own rider, unless it names another."""
    named, above = directory.rider_named(said, index), directory.rider_above(directory.sections[index])
    if named is None and above is not None and (_NO_NAME.search(said) or directory.may_be_called(above, said)):
        return above
    return named


def carves_out(line: str, end: int) -> bool:
    """Whether the sentence withholds the article whose citation ends at `end`."""
    sentence = re.split(r"(?<=다)\s?\.", line[end : end + LONGEST_SENTENCE], maxsplit=1)[0]
    return bool(_CARVES_OUT.search(letters(sentence)))


def with_inheritance(tree: Tree, references: Sequence[Reference]) -> tuple[Contract, ...]:
    """The tree's contracts, each with what its references say that it inherits and carves out."""
    inherited: dict[int | None, dict[int, None]] = defaultdict(dict)
    carved: dict[int | None, dict[int, None]] = defaultdict(dict)
    for reference in references:
        heir = tree.sections[reference.section].contract
        if reference.target is None:
            continue
        followed = tree.sections[reference.target].contract
        if reference.predicate == Predicate.INHERITS_FROM and followed is not None:
            inherited[heir][followed] = None
        elif reference.predicate == Predicate.DOES_NOT_INHERIT:
            carved[heir][reference.target] = None
    return tuple(
        replace(contract, inherits=tuple(inherited[position]), carves_out=tuple(carved[position]))
        for position, contract in enumerate(tree.contracts)
    )
