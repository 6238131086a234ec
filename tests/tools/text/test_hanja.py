import pytest

from tools.text.hanja import in_hangul
from tools.text.terms import terms_of


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("第4條(消滅時效)", "제4조(소멸시효)"),
        ("3年間", "3년간"),
        ("年間 保險料", "연간 보험료"),
        ("個人年金의 利率", "개인연금의 이율"),
        ("比率과 確率", "비율과 확률"),
        ("不當한 不法", "부당한 불법"),
        ("自動車와 自轉車", "자동차와 자전거"),
        ("老人", "노인"),
    ],
)
def test_hanja_is_read_as_it_sounds_in_its_place(written, read):
    assert in_hangul(written) == read


def test_a_sentence_has_the_same_terms_in_hanja_as_in_hangul():
    assert terms_of("自己負擔金은 3萬원으로 합니다") == terms_of("자기부담금은 3만원으로 합니다")
