import pytest

from tools.query.riders import riders_named

BAGGAGE, EXTRA, FINE, BICYCLE = RIDERS = (
    "여행중 휴대품손해(분실제외) 특별약관",
    "휴대품손해 자기부담금 추가특별약관",
    "벌금 특별약관",
    "자전거사고 벌금 부담보 특별약관",
)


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
    assert riders_named(question, ["보통약관", *RIDERS]).riders == riders


@pytest.mark.parametrize(
    "question", ["이 특약의 한도는?", "어떤 특약이 있어요?", "특약을 해지하려면", "도난을 보상하는 특약은?"]
)
def test_a_question_may_speak_of_riders_and_name_none(question):
    assert riders_named(question, RIDERS).words == ()


def test_a_name_that_fits_no_rider_is_unknown():
    assert riders_named("홀인원 특약 한도는?", RIDERS).is_unknown
