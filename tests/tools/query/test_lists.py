import pytest

from tools.query.query import read_query


@pytest.mark.parametrize(
    ("question", "kind", "subject"),
    [
        ("이 상품에는 어떤 특약이 있나요?", "riders", ""),
        ("디비 여행자보험 특약 뭐뭐 있어요", "riders", ""),
        ("가입할 수 있는 특별약관 종류", "riders", ""),
        ("특약이 모두 몇 개예요?", "riders", ""),
        ("특약 목록", "riders", ""),
        ("What riders does this have?", "riders", ""),
        ("List the optional covers", "riders", ""),
        ("골절을 보장하는 특약이 뭐예요?", "riders", "골절"),
        ("식중독은 어느 특약에서 보상돼요?", "riders", "식중독"),
        ("어떤 특약을 들어야 여권 분실이 보상돼요?", "riders", "여권 분실"),
        ("항공기 지연 관련 특약 있어요?", "riders", "항공기 지연"),
        ("Which riders cover a passport?", "riders", "passport"),
        ("면책 사유 요약해 줘", "exclusions", ""),
        ("보상하지 않는 손해는?", "exclusions", ""),
        ("도난 특약에서 보상 안 되는 경우가 뭐예요?", "exclusions", "도난"),
        ("휴대품으로 안 쳐주는 물건 목록", "exclusions", "휴대품"),
        ("Summarise the exclusions", "exclusions", ""),
        ("What is not covered under the theft rider?", "exclusions", "theft"),
        ("보험금 청구 구비서류", "claim_documents", ""),
        ("골절 청구하려면 뭐뭐 내야 해요?", "claim_documents", "골절"),
        ("What documents do I need to claim?", "claim_documents", ""),
        ("골절 보험금이 나오는 경우 전부 알려줘", "benefits", "골절"),
        ("2024년판과 달라진 점이 뭐예요?", "changes", ""),
        ("휴대품 한도가 이전 약관에서 바뀌었나요?", "changes", "휴대품 한도"),
        ("이번 개정 내용 정리해 줘", "changes", ""),
        ("What changed since the 2024 edition?", "changes", ""),
    ],
)
def test_a_question_for_a_list_is_read_with_its_subject(question, kind, subject):
    wanted = read_query(question).wanted_list
    assert (wanted.kind, " ".join(concept.word for concept in wanted.subject)) == (kind, subject)


@pytest.mark.parametrize(
    "question",
    [
        "휴대품 특약이 뭐예요?",
        "휴대품 특약 한도 알려줘",
        "특약을 전부 해지할 수 있나요?",
        "어떤 특약을 해지하면 환급금이 커요?",
        "특약에 가입되어 있어요. 보상되나요?",
        "자살도 면책 사유인지 알려주세요",
        "면책 기간이 어떻게 되나요?",
        "해지할 때 필요한 서류가 뭐예요?",
        "청구 서류는 언제까지 내야 해요?",
        "2024년판에서 수익자 변경은 어떻게 하나요?",
        "법이 개정되면 보장이 달라지나요?",
        "How do I change my address under the 2024 edition?",
        "병원비를 전부 돌려받나요?",
        "Is skiing among the exclusions?",
        "What is the limit of the theft rider?",
        "What happens to my riders if I cancel?",
        "Can I cancel riders?",
    ],
)
def test_a_question_that_only_mentions_a_list_wants_none(question):
    assert read_query(question).wanted_list is None
