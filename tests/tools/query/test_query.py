import pytest

from tools.query.query import read_query


@pytest.mark.parametrize(
    ("question", "parts"),
    [
        ("한도는 얼마고 현금도 보상되나요?", ["한도는 얼마고", "현금도 보상되나요?"]),
        ("우산도 보상되나요? 그리고 서류는 뭐예요?", ["우산도 보상되나요?", "서류는 뭐예요?"]),
        ("Is theft covered, and what is the limit?", ["is theft covered,", "what is the limit?"]),
        ("우산을 사고 나서 며칠 안에 반품해요?", []),
        ("우산도 보상되나요? 어제 부러졌거든요", []),
    ],
)
def test_a_question_is_parted_only_where_each_part_asks_something(question, parts):
    assert [part.text for part in read_query(question).parts] == parts


def test_each_part_keeps_the_story():
    parts = read_query("우산이 부러졌는데 수리비가 나오나요? 한도는 얼마예요?").parts
    assert parts[1].text == "우산이 부러졌는데 한도는 얼마예요?"


@pytest.mark.parametrize(
    ("question", "topic"),
    [("부친 캐리어가 아직도 안 왔어요", "baggage_delay"), ("병원에서 무슨 서류를 떼 가요?", "claim_documents")],
)
def test_everyday_words_lead_to_a_standard_topic(question, topic):
    assert topic in [each.name for each in read_query(question).topics][:2]


@pytest.mark.parametrize(
    ("question", "is_for_records"),
    [("40세면 보험료가 얼마예요?", True), ("지금 적립금이 얼마죠?", True), ("추가보험료는 얼마까지 내나요?", False)],
)
def test_a_quote_or_a_balance_is_known_to_be_outside_the_terms(question, is_for_records):
    assert read_query(question).intent.about_records == is_for_records
