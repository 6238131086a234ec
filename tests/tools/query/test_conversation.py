import pytest

from tests.support.shelves import after, asked
from tools.document.filters import SearchFilter
from tools.document.scope import Choice, Clarification
from tools.query.conversation import is_greeting

BAGGAGE = "캐롯 휴대품 도난 한도가 얼마예요?"
WHICH = Clarification(
    question="어느 상품인가요?",
    choices=tuple(
        Choice(label=label, sources=(f"{name}.pdf",))
        for name, label in [
            ("kb_medical", "KB 실손"),
            ("carrot", "캐롯 여행"),
            ("hana", "하나 여행"),
            ("kb_pet", "KB 펫"),
        ]
    ),
)


@pytest.mark.parametrize(
    ("questions", "words"),
    [
        ([BAGGAGE, "자기부담금은요?"], "휴대품 도난 자기부담금은요?"),
        ([BAGGAGE, "필요한 서류가 뭐예요?"], "휴대품 도난 필요한 서류가 뭐예요?"),
        ([BAGGAGE, "현금도 보상돼요?"], "휴대품 도난 현금도 보상돼요?"),
        ([BAGGAGE, "자기부담금은요?", "그럼 잃어버린 건요?"], "휴대품 잃어버린 건 보상되나요?"),
        (["휴대품 중에 안경은 보상돼요?", "노트북은요?"], "휴대품 노트북은 보상돼요?"),
        ([BAGGAGE, "그거 경찰서 신고 확인서 없어도 돼요?"], "휴대품 도난 경찰서 신고 확인서 없어도 돼요?"),
        ([BAGGAGE, "임플란트 한도 얼마예요?"], "임플란트 한도 얼마예요?"),
        (["여권 잃어버리면 보상돼요?", "재발급은요?"], "여권 재발급은 보상돼요?"),
        (["여행 중 휴대품 보상돼요?", "식중독은요?"], "식중독은 보상돼요?"),
        (["항공기 지연 보상돼요?", "핸드폰 깨진 건요?"], "핸드폰 깨진 건 보상돼요?"),
        ([BAGGAGE, "배상책임은요?"], "배상책임은 한도가 얼마예요?"),
        ([BAGGAGE, "배상책임은요?", "자기부담금은?"], "배상책임 자기부담금은?"),
        ([BAGGAGE, "청약 철회는요?"], "청약 철회는요?"),
        ([BAGGAGE, "그거 말고 여권은?"], "여권은 한도가 얼마예요?"),
        ([BAGGAGE, "보험료는 카드로 낼 수 있나요?"], "보험료는 카드로 낼 수 있나요?"),
        ([BAGGAGE, "DB는요?"], "휴대품 도난 한도가 얼마예요?"),
        ([BAGGAGE, "KB 펫보험 청구 서류는?"], "청구 서류는?"),
        ([BAGGAGE, *["한도는요?", "서류는요?"] * 20, "자기부담금은요?"], "휴대품 도난 자기부담금은요?"),
        (["벌금은 얼마까지 나와요?", "뺑소니였으면요?"], "벌금 뺑소니였으면 보상되나요?"),
        (["통원은 얼마까지 나와요?", "입원은요?"], "입원은 얼마까지 나와요?"),
        (["피해자가 10주 진단이면 합의금이 얼마예요?", "4주면요?"], "피해자가 4주 진단이면 합의금이 얼마예요?"),
        (["청약 철회는 어떻게 하나요?", "그건 어디서 해?", "그럼 그건 언제까지야?"], "청약 철회 언제까지야?"),
        (["휴대품손해 특약에서 한도가 얼마예요?", "그럼 자기부담금은?"], "휴대품손해 특약 자기부담금은?"),
        (["What is the limit for baggage?", "And the excess?"], "baggage the excess?"),
        (["What is the excess?", "Is it possible to cancel?"], "Is it possible to cancel?"),
    ],
)
def test_a_follow_up_keeps_the_subject_until_another_is_named(questions, words):
    assert after(*questions).words == words


@pytest.mark.parametrize(
    ("questions", "products"),
    [
        (["청약 철회는 며칠 안에 하나요?", "보험료는 카드로 낼 수 있나요?"] * 5, "carrot"),
        (["하나는요?"], "hana"),
        (["삼성은요?"], "samsung"),
        (["DB는요?", "보험료는 카드로 낼 수 있나요?"], "db"),
        (["DB랑 비교하면요?"], "carrot db"),
        (["DB는요?", "자기부담금은요?", "둘 다 비교해줘"], "carrot db"),
        (["다른 보험사는요?"], "hana db samsung"),
        (["여행자보험 청약 철회는 며칠 안에 하나요?"], "carrot"),
        (["KB 실비도 있는데 중복돼요?"], "carrot"),
        (["현대해상은요?", "자기부담금은요?"], ""),
    ],
)
def test_a_conversation_keeps_its_product_until_another_is_named(questions, products):
    read = after(BAGGAGE, *questions)
    assert (asked(read), read.focus.is_open) == (products, False)


def test_a_callers_choice_lasts_only_through_follow_ups_and_a_new_choice_wins():
    first = after("휴대품 한도가 얼마예요?", chosen=["hana"])
    assert asked(after("자기부담금은요?", last=first)) == "hana"
    assert after("보험료는 카드로 낼 수 있나요?", last=first).focus.is_open
    both = after("자기부담금은요?", last=after(BAGGAGE), chosen=["carrot", "db"])
    assert (asked(both), both.focus.is_comparison) == ("carrot db", True)


@pytest.mark.parametrize(
    ("reply", "products"),
    [
        ("2", "carrot"), ("2번이요", "carrot"), ("두 번째요", "carrot"), ("the second one", "carrot"), ("마지막 거요", "kb_pet"),
        ("캐롯이요", "carrot"), ("네 캐롯 가입했어요", "carrot"), ("하나요", "hana"), ("하나 여행", "hana"), ("실비요", "kb_medical"),
        ("DB요", "db"), ("펫이요", "kb_pet"), ("KB요", "kb_medical kb_pet"), ("1번이랑 3번", "kb_medical hana"), ("전부 비교해 주세요", "kb_medical carrot hana kb_pet"),
        ("9", ""),
    ],
)  # fmt: skip
def test_a_reply_answers_the_waiting_question(reply, products):
    question = "도수치료 보장되나요?"
    read = after(reply, last=after(question).model_copy(update={"waiting": WHICH}))
    assert (asked(read), read.question, read.words, read.waiting) == (products, question, question, None)


def test_a_bare_name_in_latin_letters_keeps_the_conversations_language():
    assert after(BAGGAGE, "DB?").question == "DB? 휴대품 도난 한도가 얼마예요?"


def test_a_new_question_lets_go_of_the_waiting_one():
    waiting = after("도수치료 보장되나요?").model_copy(update={"waiting": WHICH})
    read = after("항공기가 2시간 지연되면 보상되나요?", last=waiting)
    assert (read.words, read.focus.is_open, read.waiting) == ("항공기가 2시간 지연되면 보상되나요?", True, None)


def test_the_contracts_date_and_riders_last_as_long_as_its_product():
    told = after("2023년 5월에 캐롯 가입했는데 휴대품 특약만 들었어요. 한도가 얼마예요?")
    later, other = after("여권 재발급 비용 나와요?", last=told), after("DB 여권 재발급 비용 나와요?", last=told)
    assert (told.words, str(later.date.first), later.held.only) == (
        "휴대품 특약 한도가 얼마예요?",
        "2023-05-01",
        ("휴대품 특약",),
    )
    assert (other.date, other.held.only) == (None, ())


def test_a_follow_ups_pages_replace_the_last_ones():
    assert after("15페이지의 표 보여줘", "그럼 16페이지는?").places == SearchFilter(pages=(16,), categories=("table",))


def test_only_a_bare_greeting_is_one():
    assert all(map(is_greeting, ["안녕하세요!", "Hi there", "네 감사합니다", "Thank you so much", "감사합니다 ^^"]))
    assert not any(map(is_greeting, ["안녕하세요, 청약 철회 되나요?", "history", "하이패스"]))
