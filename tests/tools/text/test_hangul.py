import pytest

from tools.text.hangul import one_letter_from, typed_in_korean


@pytest.mark.parametrize(
    ("keys", "typed"),
    [("qhgjarma", "보험금"), ("QHGJARMA", "보험금"), ("Qkffl", "빨리"), ("djqtdj", "없어"), ("ghlrk", "회가")],
)
def test_keys_make_the_syllables_that_the_korean_layout_types(keys, typed):
    assert typed_in_korean(keys) == typed


@pytest.mark.parametrize("word", ["is", "limit", "mri"])
def test_letters_that_leave_a_stray_consonant_or_vowel_are_not_korean(word):
    assert typed_in_korean(word) is None


def test_a_syllable_is_one_letter_from_those_with_another_initial_vowel_or_final():
    near = set(one_letter_from("베"))
    assert {"배", "게", "벤"} <= near and near.isdisjoint({"베", "개"})
