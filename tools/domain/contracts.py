"""The one reading of contract names: main terms, riders, add-ons to riders and statutes."""

import re
from functools import lru_cache

from tools.document.blocks import Family
from tools.text.names import letters
from tools.text.numbering.grammar import CLOSE, OPEN
from tools.text.numbering.headings import STATUTE_LABEL, appendix_label, title_words, without_list_number

UNNAMED_MAIN_TERMS = "보통약관"
LONGEST_NAME = 120
LONGEST_PART = 40


def _spaced(*words: str) -> str:
    return "(?:{})".format("|".join(r"\s{0,3}".join(word) for word in words))


RIDER_WORD = _spaced("특별약관", "특약약관", "특약", "추가약관", "특별조항", "특칙")
MAIN_WORD = _spaced("보통약관", "주계약약관", "주계약", "주보험약관", "주보험", "기본계약")
# 방법, 기법 and their kin end as a law's name does.
LAW_WORD = rf"(?:(?<![방기요용불위적편])(?<!방 )법|{_spaced('법률', '행령', '통령', '규칙', '세칙', '고시', '조례')})"
RULES_WORD = _spaced("규정", "정관", "학칙", "내규", "회칙", "규약", "준칙", "지침", "강령")  # a body's own rules

# What may follow the last word of a name: (갱신형), Ⅱ, 무배당.
_NOTES = (
    r"(?:\s*+(?:[(\[【<](?:[^()\[\]【】<>]|\([^()]*+\)|\[[^\[\]]*+\])*+[)\]】>]"
    r"|[Ⅰ-Ⅻ]++|[IVX]++|\d{1,2}+|무배당))*+\W*+$"
)
_RIDER = re.compile(RIDER_WORD + _NOTES)
_MAIN = re.compile(rf"(?:{MAIN_WORD}|{_spaced('약관')}){_NOTES}")
_STATUTE = re.compile(rf"(?:{LAW_WORD}|{_spaced('규정')})[」』｣]?{_NOTES}")
_RULES = re.compile(RULES_WORD + _NOTES)
_ADDENDUM = re.compile(rf"{OPEN}?\s*+부\s*+칙\s*+{CLOSE}?\s*+(?:{OPEN}.*{CLOSE})?")
_STATUTE_COLLECTION = re.compile(
    r"(?:인용(?:된|한|되는)?(?:관[련계])?법(?:규|령|률|조항)?|(?:관[련계]|참고|주요)법(?:규|령|률|조항)|^법[규령률]조문)"
    r"(?:및?규?정|집|내용|모음|조항|조문|정리|안내|해설|발췌|가나다순)*$"
)
_PART = re.compile(
    rf"(?P<main>{MAIN_WORD})"
    r"|(?P<rider>(?:제도성|선택|독립|기타|의무부가|갱신형|비갱신형|.*관련)?(?:특별약관|특약(?:약관)?))"
    r"|(?P<appendix>(?:.*(?:보험|배당|약관))?(?:별표|부표|부록|별첨|붙임)(?:및?(?:부록|붙임|별첨)|모음)?)"
)
_ADD_ON = re.compile(rf"추가(?:{RIDER_WORD}|약관)")
_OPTIONAL_COVERS = re.compile(
    r"(?:optional(?:benefits|covers|extras|extensions)|endorsements|addons|addoncovers|riders)$"
)
_COVER_ENDING = re.compile(rf"(?:보장|담보)?{RIDER_WORD}$")
_ENACTMENT_NOTE = re.compile(r"\[시행.*|\(약칭.*")


def family_of(title: str) -> Family:
    """What a heading names, by its words alone."""
    if len(title) > LONGEST_NAME:
        return "other"
    if STATUTE_LABEL.match(title) or _STATUTE_COLLECTION.search(letters(title)):
        return "statute"
    if appendix_label(title):
        return "appendix"
    if _ADDENDUM.fullmatch(title):
        return "addendum"
    if _RIDER.search(title):
        return "rider"
    if _MAIN.search(title):
        return "main"
    return "statute" if _STATUTE.search(title) else "other"


def part_family(title: str) -> Family | None:
    """The family of a title such as 특별약관 or 별표, which names a part of the book and not one contract or table."""
    if len(title) > LONGEST_NAME:
        return None
    name = letters(without_list_number(title))
    if len(name) < LONGEST_PART and _STATUTE_COLLECTION.search(name):
        return "statute"
    match = _PART.fullmatch(name)
    if not match:
        return None
    return "main" if match["main"] else "rider" if match["rider"] else "appendix"


def names_rules(title: str) -> bool:
    """Whether the title could be that of a body's own rules. Only articles under it can confirm that."""
    return len(title) <= LONGEST_NAME and bool(_RULES.search(title))


def says_main(title: str) -> bool:
    """Whether the title calls itself the main terms. A bare 약관 does not, since it also names the whole book."""
    return bool(re.search(MAIN_WORD, letters(title)))


def names_add_on(name: str) -> bool:
    """Whether a rider of this name adds to another rider, as a 추가특별약관 does."""
    return bool(_ADD_ON.search(letters(name)))


def heads_optional_covers(title: str) -> bool:
    """Whether a chapter of this title holds what an English policy has in place of riders."""
    return bool(_OPTIONAL_COVERS.search(letters(title)))


def contract_name(heading: str) -> str:
    """The heading without its number or a statute's date."""
    name = title_words(_ENACTMENT_NOTE.sub("", heading)) or heading
    return name.strip("【】") if name.count("【") == 1 and name.startswith("【") and name.endswith("】") else name


@lru_cache(maxsize=16_384)
def core_name(heading: str) -> str:
    """The letters by which people call a contract or a section: `3. 휴대품손해 특별약관` is 휴대품손해."""
    return _COVER_ENDING.sub("", letters(title_words(heading))) or letters(heading)


@lru_cache(maxsize=16_384)
def contract_stem(name: str) -> str:
    """The letters before 특별약관 or 보통약관. What follows, such as "(주계약 대체)", is left out when it is cited."""
    return re.split(f"{RIDER_WORD}|{MAIN_WORD}$", letters(name).replace("추가약관", "추가특약"), maxsplit=1)[0]
