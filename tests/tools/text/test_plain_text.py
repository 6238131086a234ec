import unicodedata

import pytest

from tools.core.errors import InputError
from tools.text.plain_text import clean_text, decode_text

KOREAN = "제1조(목적)\n① 똠방각하의 우산은 30만원까지 보상합니다.\n"
ENCODINGS = ["utf-8", "utf-8-sig", "cp949", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_korean_reads_the_same_however_it_was_saved(encoding, line_end):
    assert decode_text(KOREAN.replace("\n", line_end).encode(encoding), "a.txt") == KOREAN


@pytest.mark.parametrize("text", ["The insurer’s limit is £50 – “per item”.", "Un café très cher à Zürich"])
def test_western_text_is_not_taken_for_korean(text):
    assert decode_text(text.encode("cp1252"), "a.txt") == text


@pytest.mark.parametrize("text", ["약관", "똠방각하", "甲은 乙에게 保險金을 지급한다.", "Model 갑 manual"])
def test_short_or_unusual_cp949_is_read(text):
    assert decode_text(text.encode("cp949"), "a.txt") == text


@pytest.mark.parametrize(
    "data",
    [
        KOREAN.encode()[:-20] + b"\xff" + KOREAN.encode(),
        KOREAN.encode("utf-16-le"),
        "Страховая компания возмещает ущерб".encode("cp1251"),
        bytes(range(256)) * 4,
    ],
)
def test_what_fits_no_listed_encoding_is_refused_by_name(data):
    with pytest.raises(InputError, match=r"a\.txt .*UTF-8"):
        decode_text(data, "a.txt")


def test_one_korean_line_in_a_long_english_file_is_read():
    english = "Replace the filter every eight months.\n" * 100
    text = english + KOREAN + english * 2
    assert decode_text(text.encode("cp949"), "a.txt") == text


@pytest.mark.parametrize(
    "text", ["", "café.txt", "①②③", "\ufeffLimit: £50 | €60", '<meta charset="cp1252">보험금 청구']
)
def test_utf8_is_not_taken_for_a_code_page(text):
    assert decode_text(text.encode(), "a.txt") == text.lstrip("\ufeff")


def test_nul_bytes_are_dropped_and_hangul_is_composed():
    data = unicodedata.normalize("NFD", "보험\0금 청구").encode() + b"\0" * 500
    assert decode_text(data, "a.txt") == "보험금 청구"


def test_pasted_text_loses_what_is_not_text():
    assert clean_text("a\ud800b\xa0\x1b[32mc\x1b[0m") == "ab c"
