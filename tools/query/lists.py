"""Questions that ask for a whole list: the riders, the exclusions, the documents for a claim, an edition's changes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tools.domain.contracts import RIDER_WORD
from tools.domain.insurers import find_insurers
from tools.query.concepts import Concept
from tools.text import stop_words
from tools.text.terms import WORD_CLASSES
from tools.text.tokens import Token

ListKind = Literal["riders", "exclusions", "claim_documents", "benefits", "changes"]

_RIDERS = rf"(?:추가\s?)?{RIDER_WORD}|\b(?:rider|endorsement|add-?on|optional (?:cover|extra|benefit))s?\b"
_CASES = r"\s?(?:사유|경우|손해|사항|항목|내용|것|거|질?병|치료|물[건품]|사고)"
_PAYS = r"(?:나오|주|보[상장](?:하|되|해\s?주)|지급(?:하|되)|받을\s?수\s?있)는"
_DOES_NOT_PAY = (
    r"(?:(?:보[상장]|지급)\S{0,3}\s?(?:않|아니하|안\s?(?:되|하|해\s?주))"
    r"|[안못]\s?(?:[쳐해]\s?)?(?:나오|주|받|타)|(?<![가-힣])안\s?되|빠지)는"
)
# What each list is called. The first that fits decides: "벌금 특약 면책사유" asks for exclusions.
_NAMES: dict[ListKind, re.Pattern[str]] = {
    "changes": re.compile(
        r"달라[진졌]|바[뀐꼈]|바뀌었|다른\s?(?:점|게|부분|가|지)|다르[나죠]|달라요|차이|비교|변[경동](?=\s?(?:[된됐점]|되었|내용|사항|내역))|개정(?=\s?(?:[된됐되]|내용|사항|내역))"
        r"|\b(?:change[ds]|differ\w*|compared?|(?<=s )new)\b"
    ),
    "exclusions": re.compile(
        rf"(?:면책|부지급|보[상장]\s?제외)(?:되는)?(?:{_CASES})?|{_DOES_NOT_PAY}{_CASES}"
        r"|\bexclusions\b|\bwhat(?:'s| is| are)? ?(?:not|isn't|aren't) covered\b|\bwhat is excluded\b"
    ),
    "claim_documents": re.compile(r"서류|준비물|(?<=뭐뭐 )(?:내|챙겨|준비해|제출해)야|\b(?:documents|paperwork)\b"),
    "benefits": re.compile(rf"{_PAYS}{_CASES}|지급\s?사유"),
    "riders": re.compile(_RIDERS),
}
_WHOLE = re.compile(
    r"(?:전부|모두|전체|(?<![가-힣])다)[를을]?\s?(?:알려|보여|정리|나열|말해|요?\W*$)|빠짐\s?없이|목록|리스트|뭐뭐|어떤\s?것들"
    r"|^(?:please )?list\b|\b(?:full|complete|whole) list\b"
)
_ASKS = re.compile(
    r"뭐|뭔|무엇|무슨|어떤|어떻게\s?[되돼]|알려|보여|정리|요약|나열|종류|궁금"
    r"|\b(?:what|which|summari[sz]e|summary|show|tell|all)\b"
)
_SEVERAL_RIDERS = re.compile(
    rf"{RIDER_WORD}(?:들|\S{{0,3}}\s?(?:\S+\s)?(?:종류|몇\s?(?:개|가지))|[이은는도]?\s?(?:(?:뭐|어떤|무엇|따로)\S*\s(?:\S\s)?)?있)"
    rf"|(?:관련된?|[가-힣]는|가능한|모든|전체)\s{RIDER_WORD}"
    r"|\b(?:the|all|any|available) (?:riders|endorsements|add-?ons|optional \w+s)(?=\W*$| (?:of|in|for|on|that cover))"
)
_WHICH_RIDER = re.compile(rf"(?:어떤|무슨|어느|\bwhich|\bwhat)\s?(?:{_RIDERS})")
_FOR_COVER = re.compile(r"보[상장]|담보|커버|나오|나와|[해어]야|필요|\b(?:cover|pay|need|for\b|appl)")
_OF_EDITIONS = re.compile(
    r"(?:(?<!\d)\d+\s?(?:년\s?\d+\s?)?(?:년도?|월)?|이전|예전|옛날?|과거|작년|올해|지난|기존|최신|이번|(?<![가-힣])[구신새])\s?(?:판(?![매결단정])|약관|버전)"
    r"|개정판|개정\s?전후|개정\s?(?:내용|사항|내역)|(?:약관|이번)\S{0,2}\s?개정|신구\s?(?:조문|대비)"
    r"|\b(?:(?:old|older|previous|earlier|last|new|newer|\d{4}) (?:edition|version|wording|term)s?|editions?)\b"
)
_FOR_A_CLAIM = re.compile(r"청구|보험금|\bclaim")
# "자살도 면책 사유인가요?" and "Is suicide among the exclusions?" ask about one case.
_ONE_CASE = re.compile(r"^(?:인[가지]|이[에야죠라나]|입니|예요|에\s?(?:해당|포함|들어|있))")
_YES_OR_NO = re.compile(r"^(?:is|are(?! there)|do|does(?!.* (?:have|offer))|will|can(?! you))\b")
_NOTHING_FOLLOWS = re.compile(r"[은는]?요?\W*")
_PRODUCT = re.compile(r"(?<!\S)\S*보험(?![금료])")
_OF_ANY_LIST = frozenset(
    """전부 전체 모두 목록 리스트 종류 빠짐없이 빠짐 없이 뭐뭐 정리 요약 나열 설명 부탁 드리다 알리다 보이다
    보여주다 말하다 개 가지 총 쭉 싹 같이 이름 조항 사항 사유 내용 항목 주요 상품 보험 약관 보통 특약 특별 추가
    관련 가입 선택 보상 보장 담보 커버 지급 보험금 청구 필요 구비 제출 준비 챙기다 내다 들다 넣다 주다 받다 나오다
    점 부분 내역 개정 현재 최근 비교 차이 달라지다 바뀌다 년 월
    all list full complete whole summarise summarize summary show give name available offer offers offered include
    includes included come comes policy product plan insurance main cover covers covered pay pays apply applies claim
    claims file make submit send needed required rider under since between current now latest
    newest recent""".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class WantedList:
    """`subject` says which riders, or whose exclusions."""

    kind: ListKind
    subject: tuple[Concept, ...] = ()


def list_wanted(text: str, tokens: Sequence[Token], concepts: Sequence[Concept]) -> WantedList | None:
    """`text` is normalised, and `tokens` and `concepts` are its own."""
    words = [token for token in tokens if token.word_class in WORD_CLASSES and not _is_of_any_list(token, text)]
    for kind, name in _NAMES.items():
        if (named := name.search(text)) and kind == "changes":
            if _OF_EDITIONS.search(text):
                return WantedList(kind, _subject(text, words, concepts, named, *_OF_EDITIONS.finditer(text)))
        elif named:
            end = (text + "?").index("?", named.end())
            words = [word for word in words if word.start < end]
            if not _asks_for_all(kind, named, goes_on=any(word.start >= named.end() for word in words)):
                break
            return WantedList(kind, _subject(text, words, concepts, named))
    return None


def _subject(
    text: str, words: Sequence[Token], concepts: Sequence[Concept], *asking: re.Match[str]
) -> tuple[Concept, ...]:
    """The concepts of those `words` that neither are part of the `asking` nor name an insurer or a product."""
    taken = [match.span() for match in (*asking, *_PRODUCT.finditer(text))]
    taken += [(each.start, each.end) for each in find_insurers(text)]
    own = {word.term for word in words if not any(start < word.end and word.start < end for start, end in taken)}
    return tuple(each for each in concepts if each.own and each.own[0].terms[0] in own)


def _is_of_any_list(token: Token, text: str) -> bool:
    return any(
        word in _OF_ANY_LIST or word in stop_words.ASKING for word in (token.term, text[token.start : token.end])
    )


def _asks_for_all(kind: ListKind, named: re.Match[str], *, goes_on: bool) -> bool:
    """Whether the list itself is what is asked for. It `goes_on` if words of substance follow the list's name
    within the same question.
    """
    text, rest, is_english = named.string, named.string[named.end() :], named[0].isascii()
    if kind == "riders" and _WHICH_RIDER.search(text):
        return not goes_on or bool(_FOR_COVER.search(rest))
    # Korean ends with what it asks for, and English goes on: "the exclusions of the baggage rider".
    if _YES_OR_NO.match(text) if is_english else goes_on or _ONE_CASE.match(rest):
        return False
    is_whole = bool(_WHOLE.search(text))
    is_asked = is_whole or bool(_ASKS.search(text if is_english else rest) or _NOTHING_FOLLOWS.fullmatch(rest))
    if kind == "riders":
        return is_whole or (bool(_SEVERAL_RIDERS.search(text)) and (is_asked or "있" in rest or "몇" in rest))
    if kind == "claim_documents":
        return is_asked and bool(_FOR_A_CLAIM.search(text))
    return is_whole if kind == "benefits" else is_asked
