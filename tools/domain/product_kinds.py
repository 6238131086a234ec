"""Kinds of insurance product, and the words that all products' names share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tools.text.names import letters


@dataclass(frozen=True, slots=True)
class KindWord:
    """One that `is_topic` is also a thing to ask about, as 자동차 is, and names a product only before 보험."""

    kinds: frozenset[str]
    is_topic: bool


# For each kind: the words that only name a product, and those that are topics too.
_KINDS = {
    "overseas travel": ("여행자 해외여행자", "여행 해외여행 travel overseas"),
    "domestic travel": ("여행자 국내여행자", "여행 국내여행 travel"),
    "driver": ("운전자", "driver drivers"),
    "motor": ("", "자동차 차 motor car auto"),
    "two-wheeler": ("", "이륜차 이륜자동차 오토바이 motorcycle"),
    "medical": ("실손 실비 실손의료 실손의료비 의료실비 silson", "medical"),
    "health": ("", "건강 health"),
    "annuity": ("", "연금 연금저축 annuity pension"),
    "retirement": ("", "퇴직연금 retirement"),
    "savings": ("", "저축 savings"),
    "pet": ("펫", "반려동물 반려견 반려묘 애견 강아지 고양이 pet dog"),
    "cancer": ("", "암 cancer"),
    "dental": ("", "치아 치과 dental"),
    "whole life": ("종신", "life"),
    "term life": ("", "정기 life"),
    "fire": ("", "화재 주택화재 home"),
    "child": ("", "어린이 자녀 태아"),
    "care": ("", "간병 치매"),
    "golf": ("", "골프 golf"),
    "phone": ("", "휴대폰 핸드폰"),
}
_WORDS = {
    word: KindWord(frozenset(kind for kind, lists in _KINDS.items() if word in " ".join(lists).split()), is_topic)
    for names, topics in _KINDS.values()
    for is_topic, words in ((False, names), (True, topics))
    for word in words.split()
}


def _any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words. Korean ones may be spaced, and English ones are whole."""
    longest_first = sorted(words, key=len, reverse=True)
    return "|".join(rf"(?<![a-z]){word}(?![a-z])" if word.isascii() else " ?".join(word) for word in longest_first)


KIND_WORD = re.compile(_any_of(_WORDS), re.IGNORECASE)
# These end a product's name.
_ENDINGS = "보험 보험약관 보험상품 상품 약관 설명서 사용설명서 insurance policy plan manual"
ENDING = re.compile(_any_of(_ENDINGS.split()), re.IGNORECASE)
# These stand in names, but as often in a question about something else.
_PLAIN_WORDS = """
    무배당 다이렉트 온라인 인터넷 갱신형 비갱신형 보통 특별 표준 특약 보장 가입 종합 단체 상해 질병 의료비 해외 국내
    자산 관리 사용 안내 안내서 문서 the and for of direct document guide user terms wording en ko
"""
PLAIN_WORD = re.compile(_any_of(_PLAIN_WORDS.split()), re.IGNORECASE)
# What follows a company's own name: 구름손해보험. A사 stands for a company too.
COMPANY_ENDINGS = ("손해보험", "생명보험", "손보", "화재", "생명", "해상", "라이프")
COMPANY = re.compile(
    rf"(?<![^\W_])(?:(?P<brand>[가-힣a-z]{{2,6}}?)(?:{'|'.join(COMPANY_ENDINGS)})(?:생명|화재)?(?:보험)?|[a-z]사)", re.I
)
# After a group's short name these are its goods or its other businesses: 삼성 노트북, 롯데 호텔.
OTHER_BUSINESS = re.compile(
    r" ?(?:갤럭시|[가-힣]{0,3}폰|노트북|태블릿|워치|버즈|이어폰|티비|tv|냉장고|세탁기"
    r"|에어컨|전자|(?:국민)?(?:카드|은행)|증권|페이|택시|렌터카|[가-힣]{0,2}병원(?!비)|호텔(?!비)"
    r"|리조트|마트|백화점|면세점|월드|아파트|서비스 ?센터|galaxy|phone|laptop|card|bank|hotel)",
    re.IGNORECASE,
)

_NOT_ITS_OWN = re.compile(rf"{ENDING.pattern}|{KIND_WORD.pattern}|{PLAIN_WORD.pattern}|[\W_]", re.IGNORECASE)
_LETTER_KINDS = re.compile(r"[가-힣]{2,}|[a-z0-9]{2,}")


def kind_word(text: str) -> KindWord:
    """What a match of KIND_WORD stands for."""
    return _WORDS[letters(text)]


def kinds_in(text: str) -> frozenset[str]:
    """The kinds of product that a title or a question speaks of. One letter, such as 차, counts only before 보험."""
    words = (word for word in KIND_WORD.finditer(text) if len(word[0]) > 1 or ENDING.match(text, word.end()))
    return frozenset(kind for word in words for kind in kind_word(word[0]).kinds)


def kinds_named(text: str) -> frozenset[str]:
    """Those that it names as a product: 자동차보험 or "car insurance", but not 자동차."""
    words = (word for word in KIND_WORD.finditer(text) if ENDING.match(text[word.end() :].removeprefix(" ")))
    return frozenset(kind for word in words for kind in kind_word(word[0]).kinds)


def own_words(name: str) -> list[str]:
    """The words of a product's name that other products' do not share: 트리플 and 레벨업 in 트리플 레벨업 연금보험."""
    return _LETTER_KINDS.findall(_NOT_ITS_OWN.sub(" ", name).lower())
