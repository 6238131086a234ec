"""The documents that a question names, and whether it compares them. When in doubt, it names none."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

_WORD = re.compile(r"[^\W_]+")
_PARTICLE = re.compile(r"(?:에서는|에서|이랑|하고|에는|보다|['’]s|[은는]요|[은는이가의와과랑도])$")
_JOIN = re.compile(r"(?:[와과랑,]|하고|보다)?\s*+(?:및|and|or|vs\.?|versus|with|than)?\s*", re.IGNORECASE)
_DOCUMENTS = r"(?:상품|보험사|보험|회사|약관|문서)"
_DOCUMENTS_EN = r"(?:polic(?:y|ies)|documents?|products?|insurers?|plans?)"
_EACH_OF_THEM = re.compile(
    rf"(?:두\s?(?:상품|보험사|약관)|{_DOCUMENTS}(?:별로?|마다))[의은는을를]?(?![가-힣])"
    rf"|\b(?:both|each|the two) (?!document){_DOCUMENTS_EN}\b",
    re.IGNORECASE,
)
# "모든 문서를 내야 하나요?" is about a claim, so these need a word of comparing beside them.
_ALL_OF_THEM = re.compile(
    rf"(?:두|세|각|모든)\s?{_DOCUMENTS}[의은는을를]?(?![가-힣])|\b(?:all|both|each|the two)(?: the)? {_DOCUMENTS_EN}\b",
    re.I,
)
_COMPARE_WORDS = re.compile(r"(?:비교|각각)\S*(?:\s주\S+)?|\bcompare\b", re.IGNORECASE)
_GENERIC = re.compile(
    r"(?:보험|보통|특별|표준)?약관|보험|특약|무배당|다이렉트|(?:사용)?설명서|사용|안내서?|문서|\d+"
    r"|the|and|for|policy|insurance|document|manual|guide|user|terms|wording|en|ko",
    re.IGNORECASE,
)
_COMPANY = re.compile(r"(\w{2,}?)(?:손해보험|생명보험|손보|화재|생명|해상|라이프)(?:생명|화재)?(?:보험)?|[a-z]+사")
# Insurers whose short names are everyday words too.
_ALSO_A_WORD = {"하나", "한화", "현대", "우리", "미래", "동양"}


@dataclass(frozen=True)
class Products:
    """`words` is the question without their names, which a policy does not repeat in its articles.

    A compared company that the store has nothing of stands in `sources` by its name.
    """

    sources: tuple[str, ...]
    compared: bool
    words: str


@dataclass(frozen=True)
class _Mention:
    """Words of the question that are in some documents' names. Only a `clear` one must be meant as a name."""

    start: int
    end: int  # before its particle
    word_end: int
    sources: tuple[str, ...]
    clear: bool


def read_products(question: str, titles: Mapping[str, str], *, alone: bool = False) -> Products:
    """`titles` is keyed by source. With `alone`, the question is "and X?", where X may well be a name."""
    mentions = _joined(
        [m for word in re.finditer(r"\S+", question) if (m := _mention(word, question, titles))], question
    )
    names = [
        mention
        for mention in mentions
        if mention.clear
        or (alone and len(mention.sources) == 1)
        or any(other.clear and _are_listed(mention, other, question) for other in mentions)
    ]
    sources = tuple(dict.fromkeys(source for name in names for source in name.sources))
    if len({name.sources for name in names}) > 1 and set(sources) & set(titles):
        return Products(sources, True, _without(question, names))
    for phrase in (_EACH_OF_THEM, *([_ALL_OF_THEM] if _COMPARE_WORDS.search(question) else [])):
        if len(titles) > 1 and phrase.search(question):
            return Products(tuple(titles), True, _without(phrase.sub(" ", question), []))
    if not sources or not set(sources) < set(titles):
        return Products((), False, question)
    return Products(sources, False, _without(question, names))


def _mention(word: re.Match[str], question: str, titles: Mapping[str, str]) -> _Mention | None:
    typed = _PARTICLE.sub("", word[0].rstrip(",.?!\"')"))
    stem = typed.lstrip("\"'(").casefold()
    place = word.start(), word.start() + len(typed), word.end()
    if files := tuple(source for source in titles if _is_file_name(stem, source)):
        return _Mention(*place, files, clear=True)
    if len(stem) < 2 or _GENERIC.fullmatch(stem):
        return None
    held = tuple(source for source, title in titles.items() if _is_in_name(stem, source, title))
    if _COMPANY.fullmatch(stem):
        return _Mention(*place, held or (typed,), clear=bool(held) or not stem.endswith(("화재", "생명")))
    if not held:
        return None
    brands = tuple(source for source in held if stem == _brand_of(titles[source]))
    if brands and stem.isascii():
        # In "Day Care Treatment", Care is no company.
        before = question[: word.start()].split()[1:]
        return _Mention(*place, brands, clear=typed[0].isupper() and not (before and before[-1][0].isupper()))
    is_first_product = word.start() == 0 and stem.endswith("보험")
    return _Mention(*place, brands or held, clear=is_first_product or bool(brands and stem not in _ALSO_A_WORD))


def _is_file_name(stem: str, source: str) -> bool:
    """A file called 상해.pdf is named only with its ending."""
    path = PurePosixPath(source.casefold())
    return stem == path.name or (stem == path.stem and not stem.isalpha())


def _is_in_name(stem: str, source: str, title: str) -> bool:
    name = f"{PurePosixPath(source).stem} {title}".casefold()
    return stem in _WORD.findall(name) or stem == _brand_of(title) or (not stem.isascii() and stem in name)


def _brand_of(title: str) -> str:
    """캐롯 for 캐롯손해보험, and the first word of an English title."""
    first = next(iter(_WORD.findall(title.casefold())), "")
    company = _COMPANY.fullmatch(first)
    return (company[1] or "") if company else first if first.isascii() else ""


def _joined(mentions: Sequence[_Mention], question: str) -> list[_Mention]:
    """Neighbours are one name if some document has them all: 하나 해외여행보험."""
    names: list[_Mention] = []
    for mention in mentions:
        last = names[-1] if names else None
        shared = tuple(source for source in last.sources if source in mention.sources) if last else ()
        if last and shared and not question[last.end : mention.start].strip():
            clear = last.clear or mention.clear or question[mention.start : mention.end].endswith("보험")
            names[-1] = replace(mention, start=last.start, sources=shared, clear=clear)
        else:
            names.append(mention)
    return names


def _are_listed(one: _Mention, other: _Mention, question: str) -> bool:
    """Side by side with "and" between them: 캐롯과 하나."""
    first, second = sorted((one, other), key=lambda mention: mention.start)
    between = question[first.end : second.start]
    return bool(between.strip() and _JOIN.fullmatch(between))


def _without(question: str, names: Sequence[_Mention]) -> str:
    for name, later in reversed(list(zip(names, [*names[1:], None], strict=False))):
        end = later.start if later and _are_listed(name, later, question) else name.word_end
        question = question[: name.start] + " " + question[end:]
    return " ".join(_COMPARE_WORDS.sub(" ", question).split())
