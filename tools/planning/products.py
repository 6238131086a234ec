"""The documents that a question names, and whether it compares them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

_WORD = re.compile(r"[^\W_]+")
_PARTICLE = re.compile(r"(?:에서는|에서|이랑|하고|에는|보다|['’]s|[은는이가의와과랑도])$")
_JOINED = re.compile(r"(?:와|과|랑|하고|보다|,|및|\band|\bor|\bvs\.?|\bversus|\bwith|\bthan)\s")
_ALL_OF_THEM = re.compile(
    r"(?:(?:두|세|각|모든)\s?(?:상품|보험사|보험|회사|약관|문서)|(?:상품|보험사|회사|약관|문서)(?:별로?|마다))[의은는을를]?(?![가-힣])"
    r"|\b(?:both|each|the two|all) (?:polic(?:y|ies)|documents?|products?|insurers?|plans?)\b",
    re.IGNORECASE,
)
_COMPARE_WORDS = re.compile(r"(?:비교|각각)\S*(?:\s주\S+)?|\bcompare\b", re.IGNORECASE)
_GENERIC = re.compile(
    r"(?:보험|보통|특별|표준)?약관|보험|특약|무배당|다이렉트|(?:사용)?설명서|사용|안내서?|문서|\d+"
    r"|the|and|for|policy|insurance|document|manual|guide|user|terms|wording|en|ko",
    re.IGNORECASE,
)
# A lone word narrows the search only if it is too long to be a word of the subject, as 상해 or 여행 would be.
MIN_LONE_NAME = 4
_COMPANY_OR_PRODUCT = re.compile(r"\w{2,}(?:보험|손보|화재|생명|해상|라이프)|[a-z]+사")


@dataclass(frozen=True)
class Products:
    """`words` is the question without their names, which a policy does not repeat in its articles."""

    sources: tuple[str, ...]
    compared: bool
    words: str


def read_products(question: str, titles: Mapping[str, str]) -> Products:
    """`titles` is keyed by source."""
    if len(titles) < 2:
        return Products((), False, question)
    names = {source: f"{PurePosixPath(source).stem} {title}".casefold() for source, title in titles.items()}
    mentions = [(word, named) for word in re.finditer(r"\S+", question) if (named := _named_by(word[0], names))]
    alone = [(word, named[0]) for word, named in mentions if len(named) == 1]
    sources = tuple(dict.fromkeys(source for _, source in alone))
    between = question[alone[0][0].start() : alone[-1][0].start()] if alone else ""
    if len(sources) > 1 and (_JOINED.search(between) or _COMPARE_WORDS.search(question)):
        return Products(sources, True, _without(question, [word for word, _ in alone]))
    if _ALL_OF_THEM.search(question):
        return Products(tuple(titles), True, _without(_ALL_OF_THEM.sub(" ", question), []))
    clear = [(word, named) for word, named in mentions if _is_clearly_a_name(word, named)]
    agreed = [source for source in titles if clear and all(source in named for _, named in clear)]
    if not agreed:
        return Products((), False, question)
    return Products(tuple(agreed), False, _without(question, [word for word, _ in clear]))


def _stem(word: str) -> str:
    return _PARTICLE.sub("", word.strip(",.?!\"'()").casefold())


def _named_by(word: str, names: Mapping[str, str]) -> list[str]:
    """The sources whose name has this word, unless all do. One of them must have it as a whole word, or begin so."""
    stem = _stem(word)
    if stem in (exact := {source.casefold(): source for source in names}):
        return [exact[stem]]
    if len(stem) < 2 or _GENERIC.fullmatch(stem):
        return []
    parts = _WORD.findall(stem)
    is_korean = not stem.isascii()
    whole = [source for source, name in names.items() if parts and set(parts) <= set(_WORD.findall(name))]
    begun = [s for s, name in names.items() if is_korean and any(w.startswith(stem) for w in _WORD.findall(name))]
    held = [source for source, name in names.items() if stem in name] if is_korean and (whole or begun) else whole
    return held if len(held) < len(names) else []


def _is_clearly_a_name(word: re.Match[str], named: list[str]) -> bool:
    stem = _stem(word[0])
    if any(stem in (source.casefold(), PurePosixPath(source).stem.casefold()) for source in named):
        return "." in stem or "_" in stem or len(stem) >= MIN_LONE_NAME or stem.endswith("사")
    if stem.isascii():
        return word[0][0].isupper() and (word.start() > 0 or not word[0].isascii())
    return bool(_COMPANY_OR_PRODUCT.fullmatch(stem))


def _without(question: str, words: list[re.Match[str]]) -> str:
    for word in reversed(words):
        question = question[: word.start()] + question[word.end() :]
    return " ".join(_COMPARE_WORDS.sub(" ", question).split())
