"""준용: what a rider leaves unsaid follows other terms, less the articles that it carves out."""

import re

from tools.structure.links.outline import Node, Outline
from tools.structure.links.targets import contract_named_at_end
from tools.text.names import name_key

_FOLLOWS = re.compile(
    r"(?:정하지|정하고있지|규정하지|규정되지)(?:않|아니)[가-힣]{1,2}사항(.+?)(?:따릅|따르|따른다|따라|준용)"
)
_CARVES_OUT = re.compile(r"제외(?:합니다|한다|하며|됩니다)|(?:준용|적용|따르)하?지(?:않|아니)")
_CONTRACT_WORD = re.compile(r"보통약관|주계약|주보험|특약")


def parents_named(line: str, source: Node, outline: Outline) -> list[Node]:
    """The contracts that this line makes its own contract follow, riders before main terms."""
    follows = _FOLLOWS.search(name_key(line)) if source.scope and source.kind == "body" else None
    if not follows:
        return []
    riders: list[Node] = []
    mains: list[Node] = []
    for word in _CONTRACT_WORD.finditer(follows[1]):
        if word[0] != "특약":
            mains += outline.main_terms(source)[:1]
        elif named := contract_named_at_end(follows[1][: word.end()], source, outline):
            riders.append(named)
        elif above := outline.rider_above(source):
            riders.append(above)
    return list(dict.fromkeys(parent for parent in riders + mains if parent.path != source.scope))


def carves_out(rest_of_line: str) -> bool:
    """Whether the sentence that goes on with these words withholds the article just cited."""
    sentence = re.split(r"(?<=다)\s*\.", rest_of_line, maxsplit=1)[0]
    return bool(_CARVES_OUT.search(name_key(sentence)))
