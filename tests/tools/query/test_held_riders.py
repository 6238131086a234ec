import pytest

from tools.document.model import Contract
from tools.query.held_riders import HeldRiders, read_held_riders, riders_lacked

BAGGAGE, PHONE, DELAY = (
    "여행중 휴대품손해(분실제외) 특별약관",
    "휴대전화 제외 추가특별약관",
    "항공기 및 수하물 지연 특별약관",
)
CONTRACTS = [
    Contract("보통약관", "main", range(0)),
    Contract(BAGGAGE, "rider", range(0)),
    Contract(PHONE, "add_on", range(0), parent=1),
    Contract(DELAY, "rider", range(0)),
    Contract("제2장 수하물", "rider", range(0), parent=3, is_part=True),
]


@pytest.mark.parametrize(
    ("question", "only", "lacks", "words"),
    [
        ("휴대품 특약만 가입했는데 항공기 지연 보상돼요?", ("휴대품 특약",), (), "항공기 지연 보상돼요?"),
        (
            "비행기가 늦었는데 휴대품이랑 배상책임 특약만 들었어요. 나와요?",
            ("휴대품", "배상책임 특약"),
            (),
            "비행기가 늦었는데 나와요?",
        ),
        ("저는 휴대품 특약밖에 없는데 지연 돼요?", ("휴대품 특약",), (), "저는 지연 돼요?"),
        ("주계약만 가입한 고객인데 지연 돼요?", ("주계약",), (), "지연 돼요?"),
        ("특약은 하나도 안 들었는데 지연 돼요?", ("보통약관",), (), "지연 돼요?"),
        ("항공기 지연 특약은 가입 안 했는데 보상돼요?", (), ("항공기 지연 특약",), "보상돼요?"),
        ("I only have the baggage rider. Is delay covered?", ("the baggage rider",), (), "Is delay covered?"),
    ],
)
def test_what_the_customer_holds_is_read_and_not_searched_for(question, only, lacks, words):
    assert read_held_riders(question) == (HeldRiders(only=only, lacks=lacks), words)


@pytest.mark.parametrize(
    "question",
    [
        "휴대품 특약에 가입했는데 한도가 얼마예요?", "이 특약만 가입할 수 있나요?", "영수증만 있으면 되나요?", "보장 안 되는 경우는?",
        "펫 특약은 없어요?", "사진만 있는데 청구돼요?", "현금밖에 없는데 납입돼요?", "휴대품은 보장 안 하나요?", "비용이 만원만 들었는데 나와요?",
    ],
)  # fmt: skip
def test_a_question_that_does_not_say_all_that_is_held_says_nothing(question):
    assert read_held_riders(question) == (HeldRiders(), question)


@pytest.mark.parametrize(
    ("held", "lacked"),
    [
        (HeldRiders(only=("휴대품 특약",)), {PHONE: PHONE, DELAY: DELAY, "제2장 수하물": DELAY}),
        (HeldRiders(only=(PHONE, "비행기 지연")), {}),
        (HeldRiders(only=("보통약관",)), {BAGGAGE: BAGGAGE, PHONE: PHONE, DELAY: DELAY, "제2장 수하물": DELAY}),
        (HeldRiders(lacks=("휴대품 특약",)), {BAGGAGE: BAGGAGE, PHONE: PHONE}),
    ],
)
def test_the_main_terms_always_apply_and_parts_go_with_their_rider(held, lacked):
    assert riders_lacked(held, CONTRACTS) == lacked
