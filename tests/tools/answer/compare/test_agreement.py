import pytest

from tests.support.evidence import passage
from tools.answer.compare.agreement import agree
from tools.answer.quote import Provision

COOLING_OFF = ("보통약관", "제17조(청약의 철회)")
DELAY = ("항공기 지연비용 특별약관", "제1조(보상하는 손해)")
GOODS = ("휴대품손해 특별약관", "제2조(보상하지 않는 손해)")
DAYS = "① 계약자는 보험증권을 받은 날부터 15일 이내에 청약을 철회할 수 있습니다."
HOURS = "회사는 항공편이 4시간 이상 늦어지면 그 비용을 보상합니다."
GLASSES = "3. 의치, 의수족, 콘택트렌즈, 보청기, 안경 및 이와 비슷한 보조장구"


def said(place, text, role="answer"):
    return [Provision(passage(text, path=place, scope=place[:1]), ((0, len(text)),), role)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (said(COOLING_OFF, DAYS), said(("보통약관", "제20조 청약 철회"), DAYS.replace("① 계약자", "② 보험계약자"))),
        (said(COOLING_OFF, DAYS), said(("실손의료비 특별약관", "제9조(청약의 철회)"), DAYS)),
        (said(DELAY, HOURS), said(("항공편 결항 및 지연 특약", DELAY[1]), HOURS.replace("4시간", "240분"))),
        (said(GOODS, f"{GLASSES}(제3조 참조)"), said(GOODS, f"{GLASSES.replace('3.', '7.')}(제5조 참조)")),
        (said(DELAY, HOURS) + said(GOODS, GLASSES, "exclusion"), said(DELAY, HOURS)),
    ],
)
def test_numbering_and_an_insurers_own_turns_of_phrase_are_no_difference(first, second):
    assert agree([first, second])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (said(COOLING_OFF, DAYS), said(COOLING_OFF, DAYS.replace("15일", "30일"))),
        (said(COOLING_OFF, DAYS), said(COOLING_OFF, DAYS.replace("15일", "15영업일"))),
        (said(DELAY, HOURS), said(DELAY, HOURS.replace("보상합니다", "보상하지 않습니다"))),
        (said(DELAY, HOURS), said(DELAY, HOURS.replace("이상", "초과"))),
        (said(DELAY, HOURS), said(("항공기납치 특별약관", DELAY[1]), HOURS)),
        (said(GOODS, GLASSES), said(GOODS, GLASSES.replace("안경", "시력교정용 안경"))),
        (said(GOODS, GLASSES), said((GOODS[0], "제1조(보상하는 손해)"), GLASSES)),
        (said(DELAY, HOURS), []),
        ([], []),
    ],
)
def test_another_figure_outcome_cover_or_thing_is_a_difference(first, second):
    assert not agree([first, second])


def test_one_document_that_differs_is_enough():
    assert not agree([said(DELAY, HOURS), said(DELAY, HOURS), said(DELAY, HOURS.replace("4", "6"))])
