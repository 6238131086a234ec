import pytest

from tools.query.query import read_query
from tools.query.riders import riders_named

BAGGAGE, EXTRA, FINE, BICYCLE = RIDERS = (
    "여행중 휴대품손해(분실제외) 특별약관",
    "휴대품손해 자기부담금 추가특별약관",
    "벌금 특별약관",
    "자전거사고 벌금 부담보 특별약관",
)


def named(question):
    contracts = [("보통약관", "main"), *((name, "add_on" if name == EXTRA else "rider") for name in RIDERS)]
    return riders_named(read_query(question).riders, contracts)


@pytest.mark.parametrize(
    ("question", "riders"),
    [
        ("휴대품 특약 한도는?", (BAGGAGE, EXTRA)),
        ("제가 든 휴대품 손해 담보 특약에서요", (BAGGAGE, EXTRA)),
        ("휴대품손해 추가특약은?", (EXTRA, BAGGAGE)),
        ("자전거사고 벌금 부담보특약 제2조", (BICYCLE,)),
        ("벌금 특약과 휴대품손해 자기부담금 특약", (FINE, EXTRA)),
    ],
)
def test_a_shortened_name_finds_its_riders_closest_first(question, riders):
    assert named(question).riders == riders


@pytest.mark.parametrize(
    "question",
    [
        "이 특약의 한도는?",
        "어떤 특약이 있어요?",
        "특약을 해지하려면",
        "도난을 보상하는 특약은?",
        "보험에 가입하고 특약도 들었어요",
        "치료도 특약으로 되나요",
    ],
)
def test_a_question_may_speak_of_riders_and_name_none(question):
    assert named(question).words == ()


@pytest.mark.parametrize("name", ["홀인원", "교통사고", "치과", "강도", "상해후유장해", "골프용품"])
def test_a_name_that_fits_no_rider_is_unknown_whatever_its_last_letter(name):
    assert named(f"{name} 특약 한도는?").is_unknown
