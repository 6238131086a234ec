import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.structure.passages.pieces import LONGEST, cut_text, text_of


def pieces(*lines):
    text = "\n".join(lines)
    return [text_of(text, piece) for piece in cut_text(text)]


def sentences(count, word="우산"):
    return " ".join(f"{word} {number}개가 바람에 날아간 손해는 약정한 한도 안에서 셈합니다." for number in range(count))


def items(count, size=3):
    return [f"{number}. {sentences(size, f'물건{number}')}" for number in range(1, count + 1)]


def test_a_short_article_stays_whole():
    assert pieces("① 첫째입니다.", "② 둘째입니다.") == ["① 첫째입니다.\n② 둘째입니다."]


def test_a_long_article_is_cut_between_its_paragraphs():
    first = ["① 다음을 보상합니다.", *items(8)]
    second = ["② 다음은 보상하지 않습니다.", *items(8)]
    assert pieces(*first, *second) == ["\n".join(first), "\n".join(second)]


def test_every_piece_of_a_long_list_repeats_its_lead_in_and_no_item_is_repeated():
    lead, listed = "회사는 다음의 손해를 보상하지 않습니다.", items(40)
    found = [piece.split("\n") for piece in pieces(lead, *listed)]
    assert len(found) > 2
    assert {lines[0] for lines in found} == {lead}
    assert [line for lines in found for line in lines[1:]] == listed


def test_a_nested_list_repeats_both_lead_ins():
    inner = [f"{letter}. {sentences(6)}" for letter in "가나다라마바사아자차"]
    found = pieces("② 다음은 보상하지 않습니다.", "1. 고의", "2. 아래의 물건", *inner, "3. 전쟁")
    assert all(piece.startswith("② 다음은 보상하지 않습니다.\n") for piece in found)
    assert all("2. 아래의 물건" in piece for piece in found if "우산" in piece)
    assert not any("2. 아래의 물건" in piece and "3. 전쟁" in piece for piece in found)
    assert sum("1. 고의" in piece for piece in found) == 1


def test_a_list_keeps_its_lead_in_past_an_explanatory_box():
    listed = items(30)
    found = pieces(
        "① 다음은 보상하지 않습니다.", *listed[:5], "【용어풀이】", "우산이란 비를 가리는 것입니다.", *listed[5:]
    )
    assert all(piece.startswith("① 다음은") for piece in found)


@pytest.mark.parametrize("interruption", ["(2) 통원", "48) 우산은 비를 가리는 것입니다."])
def test_a_list_keeps_its_lead_in_past_a_footnote_or_a_repeated_label(interruption):
    listed = items(30)
    found = pieces("(1) 입원", "(2) 통원", "① 다음은 보상하지 않습니다.", *listed[:15], interruption, *listed[15:])
    assert all("(2) 통원\n① 다음은" in piece for piece in found)


def test_the_letter_i_does_not_start_a_list_of_numerals():
    listed = [f"({letter}) {'Loss of an umbrella is excluded. ' * 9}".strip() for letter in "abcdefghijklmn"]
    found = [piece.split("\n") for piece in pieces("We do not pay for:", *listed)]
    assert [line for lines in found for line in lines[1:]] == listed


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize(
    "proviso", ["다만, 도난은 예외입니다.", "단, 도난은 예외입니다.", "However, theft is covered."]
)
def test_a_rule_is_never_parted_from_its_proviso(gap, proviso):
    found = pieces(gap.join(f"{sentences(1, f'물건{number}')}{gap}{proviso}" for number in range(90)))
    assert len(found) > 2
    assert all(piece.endswith(proviso) and not piece.startswith(proviso) for piece in found)


def test_every_piece_of_a_table_repeats_its_header():
    head = ["[지급률표]", "| 구분 | 지급률 |", "| --- | --- |"]
    rows = [f"| 우산의 살이 {number}개 부러진 때 | {number}% |" for number in range(200)]
    found = [piece.split("\n") for piece in pieces(*head, *rows)]
    assert len(found) > 2
    assert all(lines[:3] == head for lines in found)
    assert [line for lines in found for line in lines[3:]] == rows


def test_a_second_table_does_not_get_the_header_of_the_first():
    rows = [f"| 우산 {number} | {number}% |" for number in range(150)]
    found = pieces("| 첫째 | 표 |", "| --- | --- |", *rows, "| 둘째 | 표 |", "| --- | --- |", "| 장화 | 1% |")
    assert found[-1] == "| 둘째 | 표 |\n| --- | --- |\n| 장화 | 1% |"


def test_wrapped_prose_is_cut_at_the_end_of_a_sentence():
    found = pieces(*["The fan turns slowly when the", "air is clean. It speeds up when"] * 60, "dust rises.")
    assert len(found) > 1
    assert all(piece.endswith(".") for piece in found)


STARTS = ["", "① ", "② ", "1. ", "2. ", "가. ", "- ", "(i) ", "다만, ", "| ", "| --- | --- |", "【참고】", "\n", "  "]
BODIES = ["", "짧은 글", "끝입니다.", sentences(8), sentences(30), sentences(60), "가" * 1700, "word " * 400]


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(STARTS), st.sampled_from(BODIES)), max_size=25))
def test_no_text_is_lost_and_no_piece_is_too_long(lines):
    text = "\n".join(start + body for start, body in lines)
    left = list(text)
    for piece in cut_text(text):
        assert 0 < len(text_of(text, piece).strip()) <= LONGEST
        assert list(piece) == sorted(piece)
        for start, end in piece:
            left[start:end] = " " * (end - start)
    assert not "".join(left).strip()
