import random

import pytest

from tools.readers.pdf.page.character_maps import garbled_words
from tools.readers.pdf.page.words import Word
from tools.readers.pdf.pages import Style

KOREAN = (
    "회사는 보험기간 중 자전거가 파손되거나 도난당한 경우 그 손해를 보상합니다. 계약자는 증권을 받은 날부터 보름 "
    "이내에 청약을 철회할 수 있습니다. 경기 또는 시운전 때문에 생긴 비용은 드리지 않으며, 청구권은 삼년간 행사하지 "
    "않으면 소멸시효가 완성됩니다. 물품이 멸실되면 창고 주인이 배상하고 고객은 서면으로 알린 뒤 해약합니다."
)
ENGLISH = (
    "This plan covers repair work when your boiler breaks down inside private homes. Damage caused through frost, "
    "limescale, neglect will never count. Cancel within fourteen days, receive every penny back."
)
COMMON_SYLLABLES = [bytes([lead, trail]).decode("euc_kr") for lead in range(0xB0, 0xC9) for trail in range(0xA1, 0xFF)]


def words_of(text, font="Body"):
    return [Word(word, 0, 1, 0, Style(font, 10, False, 0), 0) for word in text.split()]


def remapped(text, alphabet):
    letters = sorted(set(text) - {" "})
    return text.translate(dict(zip(map(ord, letters), random.Random(1).sample(alphabet, len(letters)), strict=True)))


def between(first, last):
    return [letter for letter in map(chr, range(first, last)) if not letter.isspace()]


@pytest.mark.parametrize(
    "text",
    [
        remapped(KOREAN, between(0x900, 0x2300)),
        remapped(KOREAN, between(0xE000, 0xF000)),
        remapped(KOREAN, between(0xAC00, 0xD7A4)),
        remapped(KOREAN, between(0x4E00, 0x9FA0)),
        remapped(KOREAN, COMMON_SYLLABLES),
        KOREAN.encode("cp949").decode("latin-1"),
        "".join(letter if letter == " " else "\ufffd" for letter in KOREAN),
        "".join(letter if letter == " " else chr(ord(letter) - 29) for letter in ENGLISH),
        remapped(ENGLISH, between(0x21, 0x41)),
    ],
    ids=range(9),
)
def test_only_the_words_of_a_wrongly_mapped_font_are_garbled(text):
    broken = words_of(text, "Broken")
    assert garbled_words(words_of(KOREAN) + broken) == broken


@pytest.mark.parametrize(
    "text",
    [
        KOREAN,
        ENGLISH,
        "保險金請求權은 3年間 行使하지 않으면 消滅時效가 完成됩니다",
        "กรมธรรม์นี้คุ้มครองความเสียหาย ที่เกิดจากอุบัติเหตุ",
        "Hợp đồng này bảo hiểm cho những thiệt hại do tai nạn gây ra trong thời hạn bảo hiểm",
        "保险公司对被保险人因意外事故造成的损失承担赔偿责任",
        "목적············1 용어············2",
        " ".join(between(0xE000, 0xE020)),
    ],
    ids=range(8),
)
def test_other_languages_leaders_and_bullets_are_not_garbled(text):
    assert garbled_words(words_of(text)) == []
