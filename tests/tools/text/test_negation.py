import pytest

from tools.query.query import read_query


@pytest.mark.parametrize(
    ("text", "turned"),
    [
        ("안 잠근 자전거", {"잠그다"}),
        ("잠그지 않은 자전거", {"잠그다"}),
        ("헬멧을 착용 안 한 경우", {"착용"}),
        ("면허 없이 운전", {"면허"}),
        ("a boiler that hasn't been serviced", {"servic"}),
        ("두 눈이 멀었을 때", {"눈"}),
        ("15일 안에 철회", set()),
        ("도난은 보상하지 않습니다", set()),
        ("theft is not covered", set()),
    ],
)
def test_a_condition_is_turned_round_and_a_verdict_is_not(text, turned):
    assert read_query(text).reversed_terms == turned
