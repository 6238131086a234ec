from datetime import date

import pytest

from tools.query.editions import doubt_about, edition_in_force, read_contract_date
from tools.query.shelf import Edition

TODAY = date(2026, 12, 1)
OLD, NEW = Edition("old", effective_date=date(2024, 4, 1)), Edition("new", effective_date=date(2026, 4, 1))


@pytest.mark.parametrize(
    ("question", "first", "words"),
    [
        ("2023년 5월에 가입했는데 한도는?", "2023-05-01", "한도는?"),
        ("23년 5월쯤 들었어요. 한도는?", "2023-05-01", "한도는?"),
        ("가입일이 2025.03.17인데 한도는?", "2025-03-17", "한도는?"),
        ("2024년 5월 기준으로 한도는?", "2024-05-01", "한도는?"),
        ("작년 3월에 가입한 고객인데 한도는?", "2025-03-01", "한도는?"),
        ("24년에 가입했는데 한도는?", "2024-01-01", "한도는?"),
        ("(25.06) 한도는?", "2025-06-01", "한도는?"),
        ("2024년판에서는 한도는?", "2024-01-01", "한도는?"),
        ("2025년 1월에 가입하고 2026년 6월에 사고 났어요", "2025-01-01", "2026년 6월에 사고 났어요"),
        ("I bought it in May 2023. What is the limit?", "2023-05-01", "What is the limit?"),
    ],
)
def test_the_contracts_date_is_read_and_not_searched_for(question, first, words):
    found, rest = read_contract_date(question, TODAY)
    assert (str(found.first), rest) == (first, words)


@pytest.mark.parametrize(
    "question",
    [
        "2025년 3월에 사고가 났는데 청구돼요?", "2009년 10월 이전에 가입한 실손은요?", "10년 가입하면 비과세예요?",
        "2025년 3월에 사고 났고 계약은 해지했어요", "2024년판과 2026년판 중 뭐가 나아요?", "2000만원 가입했는데 얼마 받아요?",
    ],
)  # fmt: skip
def test_another_date_or_figure_is_left_alone(question):
    assert read_contract_date(question, TODAY) == (None, question)


@pytest.mark.parametrize(
    ("said", "edition", "doubt"),
    [
        ("", NEW, None),
        ("2026년 3월 31일에 가입", OLD, None),
        ("2026년 4월 1일에 가입", NEW, None),
        ("2025년에 가입", OLD, None),
        ("2026년에 가입", OLD, "changed_meanwhile"),
        ("2026년판", NEW, None),
        ("2023년 5월에 가입", OLD, "too_early"),
    ],
)
def test_the_edition_in_force_is_the_last_to_begin_by_then(said, edition, doubt):
    when, _ = read_contract_date(said, TODAY)
    assert (edition_in_force([NEW, OLD], when), doubt_about(edition, [OLD, NEW], when)) == (edition, doubt)


def test_an_undated_edition_or_one_that_the_caller_forced_is_in_doubt():
    when, _ = read_contract_date("2025년 5월에 가입", TODAY)
    undated = Edition("undated")
    assert (doubt_about(undated, [undated], when), doubt_about(undated, [undated], None)) == ("undated", None)
    assert (doubt_about(NEW, [undated, NEW], None), doubt_about(NEW, [OLD, NEW], when)) == ("undated", "not_chosen")
