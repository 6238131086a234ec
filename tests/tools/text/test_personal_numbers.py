import pytest

from tools.text.personal_numbers import mask_personal_numbers


@pytest.mark.parametrize(
    "number",
    [
        "900101-1234567", "19900101—1234567", "9001011234567", "900101 - 2234567", "９００１０１-１２３４５６７", "010-1234-5678",
        "01012345678", "010 1234 5678", "010.1234.5678", "02-123-4567", "(031) 123-4567", "+82-10-1234-5678",
        "+1 415 555 0134", "415-555-0134", "010/1234/5678", "900101_1234567", "010-\u200b1234-\u200b5678",
    ],
)  # fmt: skip
def test_a_personal_number_is_masked_whole(number):
    masked = mask_personal_numbers(f"제 번호는 {number}인데 보상되나요?")
    assert masked.startswith("제 번호는 ***") and masked.endswith("***인데 보상되나요?")


@pytest.mark.parametrize(
    "text", ["한도 1,000,000,000원", "2025-01-01부터 10-15페이지", "1588-1234로 전화", "100000000원"]
)
def test_other_numbers_are_kept(text):
    assert mask_personal_numbers(text) == text


def test_numbers_in_a_list_are_masked():
    assert not any(map(str.isdigit, mask_personal_numbers("홍길동,010-1234-5678,900101-1234567")))
