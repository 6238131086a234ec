import pytest

from tools.domain.products import product_key, product_label


@pytest.mark.parametrize(
    ("issuer", "title", "label"),
    [
        ("삼성화재", "해외여행보험", "삼성화재 해외여행보험"),
        ("캐롯손해보험", "캐롯 해외여행보험", "캐롯손해보험 해외여행보험"),
        ("KB손해보험", "무배당 KB손보 연금보험", "무배당 KB손보 연금보험"),
        ("KB손해보험", "KB스마트 운전자보험", "KB손해보험 KB스마트 운전자보험"),
        ("구름손해보험", "구름손해보험 여행보험", "구름손해보험 여행보험"),
        ("", "은행법", "은행법"),
    ],
)
def test_a_label_says_the_issuer_once(issuer, title, label):
    assert product_label(issuer, title) == label


@pytest.mark.parametrize(
    "title",
    [
        "KB 연금보험(24.04) 약관",
        "무배당 KB손보 연금보험 2501",
        "연금보험 보통약관 (2024.07.)",
        "연금보험 2025년 개정판",
        "연금보험_v2",
    ],
)
def test_a_name_keeps_its_key_from_edition_to_edition(title):
    assert product_key(title, "KB손해보험") == "연금보험"


def test_a_number_that_is_part_of_the_name_stays_in_its_key():
    titles = ["운전자보험", "3400운전자보험", "3200운전자보험", "운전자보험Ⅱ", "운전자보험(1종)"]
    assert len({product_key(title, "") for title in titles}) == len(titles)
