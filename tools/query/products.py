"""The products that a question is about, and whether it compares them. When in doubt, it names none."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from tools.query.product_names import PARTICLES, Name, find_names
from tools.query.shelf import Product, Shelf

_JOIN = re.compile(
    r"\s*+(?:[와과랑나,·/&]|이랑|이나|하고|보다)?\s*+(?:및|그리고|또는|and|or|vs\.?|versus|with|than)?\s*", re.I
)
_DOCUMENTS = r"(?:상품|보험사|보험|회사|약관|문서)"
_DOCUMENTS_EN = r"(?:polic(?:y|ies)|documents?|products?|insurers?|plans?)"
_EACH = re.compile(
    rf"(?:두\s?(?:상품|보험사|약관)|{_DOCUMENTS}(?:별로?|마다)"
    r"|(?:(?:어느|어떤)\s?(?:상품|보험사|회사|쪽|곳)[이가]|어디가)(?=(?:\s\S+){0,4}?\s(?:더|제일|가장)\s))"
    rf"[의은는을를]?(?![가-힣])|\b(?:both|each|the two) (?!document){_DOCUMENTS_EN}\b",
    re.IGNORECASE,
)
# "모든 문서를 내야 하나요?" is about a claim, so these need a word of comparing beside them.
_ALL = re.compile(
    rf"(?<![가-힣])(?:(?:두|세|각|모든)\s?{_DOCUMENTS}|[둘셋](?:\s?다)?|두\s?[개곳])[의은는을를이]?(?![가-힣])"
    rf"|\b(?:all|both|each|the two)(?: the)? {_DOCUMENTS_EN}\b|(?<=compare )(?:both|them|the two)\W*$",
    re.I,
)
_OTHERS = re.compile(
    r"(?:다른\s?(?:상품|보험사|회사|데|곳)|타사)들?(?:은|는|도)요?(?![가-힣])"
    r"|\b(?:the )?other (?:insurers|products|policies)\b",
    re.IGNORECASE,
)
_COMPARES = re.compile(r"(?:비교|각각)\S*(?:\s(?:주|줘|부탁|해)\S*)*|\bcompared?\b(?: (?:to|with)\b)?", re.IGNORECASE)
_WHICH_OF_THEM = re.compile(
    r"(?<![가-힣])(?:(?:둘|셋)\s)?중에?서?\s(?=어[디느떤])|^중에?서?\s|어디가\s|어느\s?(?:쪽|곳|게)이?\s"
    r"|(?<![가-힣])(?:더|제일|가장)\s|차이(?:가|는|점)?\s?(?:[있나뭐]\S*)?|어떻게\s(?:달라|다른|다르)\S*"
)
_AMONG = re.compile(r"\s중(?:에서?)?(?![가-힣])")
_REFUSED = re.compile(r"\s?(?:[은는이가]\s)?(?:말고|아니고|아니라|빼고|제외하고|대신)")
# Somebody else's insurer, or the asker's other policy, is part of the story.
_OTHER_PARTY = re.compile(
    r"(?:상대|가해)\S*\s(?:(?:보험|차|운전자|쪽)\S*\s)?$|\bother (?:driver|party)\S* (?:\w+ ){0,3}$", re.IGNORECASE
)
_ALSO_HELD = re.compile(r"에?도\s?(?:있|들|가입)|(?:으?로|에서)\s(?:이미\s)?(?:처리|받았)")
_OVERLAPS = re.compile(r"중복|비례|이중")
# An everyday word is a name where it opens the question as its topic, or owns what follows.
_OPENING = re.compile(r"\W*(?:(?:그럼|그러면|그리고|근데|혹시|and|what about|how about),?\s)?", re.IGNORECASE)
_AS_A_NAME = re.compile(
    r"(?:은|는|의|에는|에서는?|\s?꺼는?)?\s(?!더|씩|만\s|기준|환산|질문|[물여궁]|\d|\S*(?:[는은]데|[아어여해]서|[고면])\s)"
)
_AS_A_TOPIC = re.compile(r"(?:은|는|의|에는|에서는?|\s?꺼는?)(?![가-힣])")
_NUMERAL = "하나"  # after a noun it counts that noun: 가방 하나는
_NO_MORE = re.compile(r"\W*")


Unnamed = Literal["each", "others"]


@dataclass(frozen=True)
class Named:
    """What a question says of products. `words` is the question without it: no article repeats its policy's name.

    `products` are compared if `is_comparison`, and otherwise one of them is meant. `asks_for` is "each" or "others"
    where it compares with no name. `related` are the stored products of the companies in `missing`.
    """

    words: str
    products: tuple[Product, ...] = ()
    sources: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    related: tuple[Product, ...] = ()
    refused: tuple[Product, ...] = ()
    is_comparison: bool = False
    compares: bool = False
    asks_for: Unnamed | None = None


def read_products(
    question: str, shelf: Shelf, is_chosen: Callable[[Product], bool], *, is_reply: bool = False
) -> Named:
    """`is_chosen` says which products the caller allows. In a reply to "which product?", any likely word is a name."""
    found = [_among_chosen(name, is_chosen) for name in find_names(question, shelf)]
    found = [name for name in found if _may_count(name, shelf) and not _is_aside(name, question)]
    names = [name for name in found if name.is_sure or _is_meant(name, found, question, is_reply)]
    refused = [name for name in names if _REFUSED.match(question, name.end)]
    groups, unused = _groups([name for name in names if name not in refused], question)
    words = _without(question, [name for name in names if name not in unused])
    compares = bool(_COMPARES.search(words))
    asks_for = _asks_for(words, compares=compares)
    products = tuple(dict.fromkeys(product for group in groups for product in group.products))
    missing = [group for group in groups if not group.products]
    is_comparison = bool(products) and (len(groups) > 1 or (len(products) > 1 and (compares or bool(asks_for))))
    if is_comparison or asks_for or (compares and products):
        for phrase in (_OTHERS, _EACH, _ALL, _COMPARES, _WHICH_OF_THEM):
            words = phrase.sub(" ", words)
    return Named(
        words=" ".join(words.split()),
        products=products,
        sources=tuple(source for group in groups for source in group.sources),
        missing=tuple(dict.fromkeys(question[group.start : group.end] for group in missing)),
        related=tuple(dict.fromkeys(product for group in missing for product in group.company)),
        refused=tuple(product for name in refused for product in name.products),
        is_comparison=is_comparison,
        compares=compares,
        asks_for=asks_for,
    )


def of_kinds(products: Sequence[Product], kinds: Collection[str]) -> tuple[Product, ...]:
    """Those of the products that are of one of the kinds, or all of them if none is."""
    return tuple(product for product in products if not product.kinds.isdisjoint(kinds)) or tuple(products)


def _asks_for(words: str, *, compares: bool) -> Unnamed | None:
    if _OTHERS.search(words):
        return "others"
    return "each" if _EACH.search(words) or (compares and _ALL.search(words)) else None


def _among_chosen(name: Name, is_chosen: Callable[[Product], bool]) -> Name:
    """A company or a file that the caller left out keeps its products, so that the answer can say so."""
    chosen = tuple(filter(is_chosen, name.products))
    return replace(name, products=chosen) if chosen or name.head in ("kind", "title_word") else name


def _may_count(name: Name, shelf: Shelf) -> bool:
    """Only an insurer can be missing, and only among policies. Among reports, it is a topic."""
    return bool(name.products) or (name.head == "company" and shelf.has_policies)


def _is_aside(name: Name, question: str) -> bool:
    is_other_policy = _ALSO_HELD.match(question, name.end) or (name.head == "kind" and _OVERLAPS.search(question))
    return bool(is_other_policy or _OTHER_PARTY.search(question, max(name.start - 30, 0), name.start))


def _is_meant(name: Name, others: Sequence[Name], question: str, is_reply: bool) -> bool:
    """Whether its place shows that a word which may be an ordinary one is a name."""
    particles = PARTICLES.match(question, name.end)
    opens = bool(_OPENING.fullmatch(question, 0, name.start))
    is_all = bool(opens and particles and _NO_MORE.fullmatch(question, particles.end()))
    if name.head != "company":
        return is_reply and is_all
    companies = (other for other in others if other.head == "company" and (other.is_sure or other.products))
    if is_all or any(_are_listed(name, other, question) for other in companies):
        return True
    if opens:
        return bool(name.products and _AS_A_NAME.match(question, name.end))
    return bool(name.products and _AS_A_TOPIC.match(question, name.end)) and question[name.start : name.end] != _NUMERAL


def _are_listed(one: Name, other: Name, question: str) -> bool:
    """Whether they stand side by side with "and" between them: 캐롯과 하나."""
    first, second = (one, other) if one.start < other.start else (other, one)
    return bool(_JOIN.fullmatch(question, first.end, second.start) and question[first.end : second.start].strip())


def _groups(names: Sequence[Name], question: str) -> tuple[list[Name], list[Name]]:
    """One name for each thing that is meant, and the names that turn out to say nothing of those.

    A word without a company tells which of a company's products is meant, however far from it it stands. A kind that
    is said of one company holds for the others: KB랑 한화 운전자보험.
    """
    groups = [name for name in names if name.head in ("company", "own_name")]
    unused = []
    for name in (name for name in names if name.head in ("title_word", "kind")):
        shared = [tuple(each for each in group.products if each in name.products) for group in groups]
        if any(shared) and not any(_are_listed(name, group, question) and group.kinds for group in groups):
            groups = [replace(group, products=own or group.products) for group, own in zip(groups, shared, strict=True)]
        elif name.head == "title_word" or not groups or any(_are_listed(name, group, question) for group in groups):
            groups.append(name)
        else:
            unused.append(name)
    said = {kind for group in groups for kind in group.kinds}
    kinds = said or {kind for group in groups if len(group.products) == 1 for kind in group.products[0].kinds}
    narrowed = [replace(group, products=of_kinds(group.products, kinds)) for group in groups]
    distinct = {
        " ".join(group.sources) or frozenset(group.products) or question[group.start : group.end]: group
        for group in narrowed
    }
    kept = [group for key, group in distinct.items() if not any(_is_part(other, key) for other in distinct)]
    return kept, unused


def _is_part(one: frozenset[Product] | str, other: frozenset[Product] | str) -> bool:
    return isinstance(one, frozenset) and isinstance(other, frozenset) and one < other


def _without(question: str, names: Sequence[Name]) -> str:
    """The question without the names, their particles and the words that join them."""
    kept, start = [], 0
    for name, later in pairwise([*names, None]):
        assert name
        kept.append(question[start : name.start])
        particles = _REFUSED.match(question, name.end) or PARTICLES.match(question, name.end)
        start = particles.end() if particles else name.end
        if later and _are_listed(name, later, question):
            start = later.start
        elif len(names) > 1 and (among := _AMONG.match(question, start)):
            start = among.end()
    return " ".join([*kept, question[start:]]).lstrip(" ,")
