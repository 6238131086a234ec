"""The names of companies, products and files in a question. A word that may be something else is no name."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

from tools.domain.insurers import find_insurers
from tools.domain.product_kinds import (
    COMPANY,
    COMPANY_ENDINGS,
    ENDING,
    KIND_WORD,
    OTHER_BUSINESS,
    PLAIN_WORD,
    kind_word,
)
from tools.query.shelf import Product, Shelf
from tools.text.names import letters

LONGEST_NAME = 40  # characters
MOST_STEPS = 10  # words of one name
TELLING_WORD = 5  # letters; a word of a title that is this long names it alone

Value = TypeVar("Value")

PARTICLES = re.compile(
    r"(?:\s?(?:꺼|껀|거|건|것|쪽))?(?:에서|에선|에게|한테|이랑|하고|보다|이나|으로|이면|말고|이야|입니다|[이예에]?요|[인는]데"
    r"|[은는이가을를의에와과랑도만로나면야]){0,3}(?![^\W_])|['’]s\b|\)"
)
_WORD_START = re.compile(r"(?<![^\W_])[^\W_]")
_FILE_NAME = re.compile(r"[^\s,?!\"'()]+")
_GAP = re.compile(r"(?:의|['’]s)?[ \-(]{0,3}")
_LETTERS = re.compile(r"[가-힣]+|[A-Za-z0-9]+")
_COMPANY_ENDING = re.compile(rf" ?(?:{'|'.join(COMPANY_ENDINGS)})")
_ONLY_A_COMPANY = re.compile(r"(?:손해보험|생명보험|손보|^.사)$")  # 주택화재 is no company
_AS_A_TOPIC = re.compile(r"은|는|이?랑|[과와,]|하고|에서|이?요|\W*$")


@dataclass(frozen=True, slots=True)
class Name:
    """`question[start:end]` stands for `products`, or for something that is not stored if there are none.

    One that is not `is_sure` may be an ordinary word. `company` are the products of the company that it begins with.
    `kinds` are the kinds of product that it says, and `sources` the files.
    """

    start: int
    end: int
    products: tuple[Product, ...]
    head: Literal["company", "own_name", "title_word", "kind"]
    is_sure: bool
    company: tuple[Product, ...] = ()
    kinds: frozenset[str] = frozenset()
    sources: tuple[str, ...] = ()


def find_names(question: str, shelf: Shelf) -> list[Name]:
    """In reading order. Of names that overlap, the first counts, and then the surest and longest."""
    whole = (_whole_name(head, question) for head in _heads(question, shelf))
    names: list[Name] = []
    for name in sorted(filter(None, whole), key=lambda name: (name.start, not name.is_sure, -name.end)):
        if names and name.start < names[-1].end and name.is_sure and not names[-1].is_sure:
            names.pop()
        if not names or name.start >= names[-1].end:
            names.append(name)
    return names


def _heads(question: str, shelf: Shelf) -> Iterator[Name]:
    """The words with which a name may begin."""
    yield from _files(question, shelf)
    yield from _companies(question, shelf)
    for start in (word.start() for word in _WORD_START.finditer(question)):
        if alias := _longest(question, start, shelf.by_alias):
            yield Name(start, alias[0], tuple(alias[1]), "own_name", is_sure=True)
        if word := _longest(question, start, shelf.by_word):
            yield Name(start, word[0], tuple(word[1]), "title_word", _names_alone(question, start, *word))
        if (kind := KIND_WORD.match(question, start)) and (kinds := kind_word(kind[0]).kinds):
            products = dict.fromkeys(each for name in sorted(kinds) for each in shelf.by_kind.get(name, ()))
            yield Name(start, kind.end(), tuple(products), "kind", is_sure=False, kinds=kinds)


def _files(question: str, shelf: Shelf) -> Iterator[Name]:
    for word in _FILE_NAME.finditer(question):
        typed = word[0].lower().rstrip(".")
        ends = (end for end in range(len(typed), max(len(typed) - 6, 0), -1) if PARTICLES.fullmatch(typed[end:]))
        if name := next((typed[:end] for end in ends if typed[:end] in shelf.by_file_name), None):
            sources = tuple(shelf.by_file_name[name])
            products = tuple(dict.fromkeys(shelf.by_source[source] for source in sources))
            yield Name(word.start(), word.start() + len(name), products, "own_name", is_sure=True, sources=sources)


def _companies(question: str, shelf: Shelf) -> Iterator[Name]:
    """Those of the table of insurers, the other stored ones, and what only looks like one. A maker is never missing."""

    def name(start: int, end: int, keys: Sequence[str], is_sure: bool) -> Name:
        products = tuple(dict.fromkeys(each for key in keys for each in shelf.by_company.get(key, ())))
        return Name(start, end, products, "company", is_sure, company=products)

    listed = list(find_insurers(question))
    known = {each.start for each in listed if not each.is_short}
    for each in listed:
        found = name(each.start, each.end, [insurer.name for insurer in each.insurers], not each.is_everyday)
        is_goods = each.is_short and OTHER_BUSINESS.match(question, each.end)
        if not is_goods and (found.products or any(insurer.line for insurer in each.insurers)):
            yield found
    for start in (word.start() for word in _WORD_START.finditer(question)):
        if stored := _longest(question, start, shelf.unlisted_companies):
            end, key = stored
            known.add(start)
            ending = _COMPANY_ENDING.match(question, end)
            is_whole = letters(question[start:end]) == key
            yield name(start, ending.end() if ending else end, [key], is_whole or bool(ending))
    for company in COMPANY.finditer(question):
        if company.start() not in known:
            yield name(*company.span(), [], bool(_ONLY_A_COMPANY.search(company[0])))


def _longest(question: str, start: int, names: Mapping[str, Value]) -> tuple[int, Value] | None:
    """The end of the longest of `names` that is spelt from `start`, however it is spaced, and its value."""
    found, key = None, ""
    for end, character in enumerate(question[start : start + LONGEST_NAME] if names else "", start + 1):
        key += character.lower() if character.isalnum() else ""
        if character.isalnum() and key in names:
            found = end, names[key]
    return found


def _names_alone(question: str, start: int, end: int, products: Sequence[Product]) -> bool:
    """Whether one word of a title is enough. Brisa is, but the Care of "Day Care Treatment" is not."""
    word = question[start:end]
    if not word.isascii():
        return len(word) >= TELLING_WORD
    before = question[:start].split()[1:]
    is_brand = all(product.brand == word.lower() for product in products)
    return is_brand and word[0].isupper() and not (before and before[-1][0].isupper())


def _whole_name(head: Name, question: str) -> Name | None:
    """The head, with as many of the next words as belong to the name. None if it is only the start of another word."""
    best = head if PARTICLES.match(question, head.end) else None
    name, is_ended = head, False
    for _ in range(MOST_STEPS):
        gap = _GAP.match(question, name.end)
        at = gap.end() if gap else name.end
        if ending := ENDING.match(question, at):
            name, counts, is_ended = replace(name, end=ending.end()), True, True
        elif is_ended:
            break
        elif step := _kind_step(name, question, at) or _title_step(name, question, at):
            name, counts = step
        else:
            break
        if counts and PARTICLES.match(question, name.end):
            best = replace(name, is_sure=True)
    return best


def _kind_step(name: Name, question: str, at: int) -> tuple[Name, bool] | None:
    """The name with the kind of product that follows it, and whether that is enough to count.

    삼성화재 자동차보험 is another product than the stored one. 삼성화재 실손 may be a rider of that one.
    """
    if not (word := KIND_WORD.match(question, at)):
        return None
    said = kind_word(word[0])
    fitting = tuple(product for product in name.products if product.kinds & said.kinds)
    unknown = tuple(product for product in name.products if not product.kinds)
    counts = not said.is_topic or (len(fitting) < len(name.products) and _AS_A_TOPIC.match(question, word.end()))
    is_known = bool(fitting) or not name.products
    longer = replace(name, end=word.end(), products=fitting or unknown, kinds=said.kinds)
    return (longer, bool(counts and is_known)) if longer.products or name.head == "company" else None


def _title_step(name: Name, question: str, at: int) -> tuple[Name, bool] | None:
    """The name with a word of some of its products' titles, or the start of one, and whether that counts."""
    if word := _LETTERS.match(question, at):
        typed = word[0].lower()[:LONGEST_NAME]
        for end in range(len(typed), 1, -1):
            fitting = tuple(each for each in name.products if any(typed[:end] in own for own in each.words))
            if fitting:
                is_start = any(own.startswith(typed[:end]) for each in fitting for own in each.words)
                return replace(name, end=at + end, products=fitting), is_start
    plain = PLAIN_WORD.match(question, at)
    return (replace(name, end=plain.end()), False) if plain and not plain[0].isascii() else None
