"""Hanja as the Hangul that it is read as, so that a question in Hangul finds an old statute or policy."""

import re
from functools import cache
from importlib.resources import files

HANJA = re.compile("[\u3400-\u9fff\uf900-\ufaff]+")
# Words in which a character has its other reading, or keeps a word's opening sound inside a compound.
WORDS = {
    "自轉車": "자전거", "更新": "갱신", "復活": "부활", "相殺": "상쇄", "不實": "부실",
    "委任狀": "위임장", "省略": "생략", "標識": "표지", "樂器": "악기", "音樂": "음악", "洞察": "통찰",
    "年金": "연금", "年齡": "연령", "利率": "이율", "利子": "이자", "利益": "이익", "利用": "이용", "理由": "이유",
    "料金": "요금", "料率": "요율", "旅行": "여행", "履行": "이행", "領收": "영수", "勞動": "노동", "立證": "입증",
    "連帶": "연대", "連絡": "연락",
}  # fmt: skip
_WORD = re.compile("|".join(WORDS))

FIRST_SYLLABLE, VOWELS, FINALS = 0xAC00, 21, 28
NIEUN, DIGEUT, RIEUL, IEUNG, JIEUT = 2, 3, 5, 11, 12  # among the initials
FINAL_NIEUN = 4
Y_VOWELS = (2, 6, 7, 12, 17, 20)  # ㅑ ㅕ ㅖ ㅛ ㅠ ㅣ


def in_hangul(text: str) -> str:
    """The text with a syllable in the place of each Hanja, so that positions stay as they are."""
    return HANJA.sub(_reading, text)


def _reading(run: re.Match[str]) -> str:
    syllables = _WORD.sub(lambda word: WORDS[word[0]], run[0]).translate(_readings())
    counts = run.string[run.start() - 1 : run.start()].isdigit()  # 3年 is 3년, and 年間 is 연간
    read = ""
    for index, syllable in enumerate(syllables):
        if not _is_syllable(syllable):
            read += syllable
        elif run[0][index] == "不" and _is_syllable(after := syllables[index + 1 : index + 2]):
            read += "부" if _parts(after)[0] in (DIGEUT, JIEUT) else "불"
        elif index == 0:
            read += syllable if counts else _opening(syllable)
        elif syllable in "렬률" and _is_syllable(read[-1]) and _parts(read[-1])[2] in (0, FINAL_NIEUN):
            read += _opening(syllable)
        else:
            read += syllable
    return read


def _opening(syllable: str) -> str:
    """The syllable as it sounds at the start of a word (두음 법칙): 리 is 이, and 로 is 노."""
    initial, vowel, final = _parts(syllable)
    if initial in (NIEUN, RIEUL):
        initial = IEUNG if vowel in Y_VOWELS else NIEUN
    return chr(FIRST_SYLLABLE + (initial * VOWELS + vowel) * FINALS + final)


def _is_syllable(letter: str) -> bool:
    return "가" <= letter <= "힣"


def _parts(syllable: str) -> tuple[int, int, int]:
    rest, final = divmod(ord(syllable) - FIRST_SYLLABLE, FINALS)
    return *divmod(rest, VOWELS), final


@cache
def _readings() -> dict[int, str]:
    lines = files("tools.text").joinpath("hanja_readings.txt").read_text(encoding="utf-8").splitlines()
    return {ord(hanja): line[0] for line in lines if not line.startswith("#") for hanja in line[2:]}
