import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.evidence import check, passage
from tools.answer.citations import find_quote
from tools.document.evidence import DESCRIPTION_MARK, GraphRelation
from tools.document.geometry import Box, LineBox

LIMIT = passage(
    "① 도난 손해는 1대당 40만원을 한도로 보상합니다. 신고는 7일 안에 해야 합니다.\n② 자기부담금은 2만원입니다."
)
CITE = '<cite id="c1">도난 손해는 1대당 40만원을 한도로</cite>'


def problem(draft, chunks=(LIMIT,), **more):
    (statement,) = check(draft, chunks, **more)
    return statement.problem


def test_a_true_sentence_cites_the_documents_own_words():
    (statement,) = check(
        '도난 손해는 400,000원까지 보상합니다. <cite id="c1">도난손해는 1대당 40만 원을 한도로</cite>', [LIMIT]
    )
    assert statement.problem is None
    assert [cite.quote for cite in statement.cites] == ["도난 손해는 1대당 40만원을 한도로"]


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ("도난 손해는 보상합니다.", "cites none"),
        ('도난 손해는 보상합니다. <cite id="c9">도난 손해는</cite>', "cites none"),
        ('도난 손해는 보상합니다. <cite id="c1"/>', "quote is not in"),
        ('분실도 보상합니다. <cite id="c1">분실 손해도 전액 보상합니다</cite>', "quote is not in"),
        (f"도난 손해는 50만원까지 보상합니다. {CITE}", "50만원 is not in"),
        (f"도난 손해는 2만원까지 보상합니다. {CITE}", "2만원 is not in"),
        (f"도난 손해는 7일 동안 보상합니다. {CITE}", "7일 is not in"),
        (f"제9조에 따라 도난 손해를 보상합니다. {CITE}", "제9조 is not in"),
        (f"임플란트 시술비가 전부 나옵니다. {CITE}", "not about the passage"),
    ],
)
def test_an_unsupported_sentence_is_marked_with_why(draft, reason):
    assert reason in problem(draft)


def test_an_unknown_id_is_dropped_and_the_real_one_kept():
    (statement,) = check(f'제3조에 따라 도난 손해를 보상합니다. <cite id="c7">x</cite>{CITE}', [LIMIT])
    assert statement.problem is None and len(statement.cites) == 1


@pytest.mark.parametrize(
    ("sentence", "title", "words", "stands"),
    [
        ("분실도 보상합니다.", "제1조(손해)", "분실은 보상하지 않습니다.", False),
        ("분실한 경우 보상받을 수 있습니다.", "제2조(보상하지 않는 손해)", "2. 분실한 경우", False),
        ("Flood damage is covered.", "Cover", "We will not pay for flood damage.", False),
        ("분실해도 문제없이 보험금을 받을 수 있습니다.", "제1조(손해)", "분실해도 보험금을 지급하지 않습니다.", False),
        ("여권도 보상 대상입니다.", "제1조(목적)", "다만, 다음은 보상 대상에 포함되지 않습니다.\n1. 여권도", False),
        ("도난은 보상하지 않습니다.", "제1조(손해)", "도난은 보상합니다.", False),
        ("분실은 보상하지 않습니다.", "제1조(손해)", "분실은 보상하지 않습니다.", True),
        (
            "호텔 객실은 보상합니다.",
            "제2조(보상하지 않는 손해)",
            "3. 빌린 물건. 다만, 호텔 객실은 그러하지 아니합니다.",
            True,
        ),
        ("도난은 보상합니다.", "제1조(손해)", "분실은 보상하지 않고 도난은 보상합니다.", True),
    ],
)
def test_an_exclusion_cannot_be_cited_as_a_benefit(sentence, title, words, stands):
    assert (
        problem(f'{sentence} <cite id="c1">{words.splitlines()[-1]}</cite>', [passage(words, path=(title,))]) is None
    ) is stands


def test_a_figure_in_the_question_is_not_evidence():
    assert problem(f"네, 도난 손해는 90만원까지 보상합니다. {CITE}", question="한도가 90만원이죠?")


@pytest.mark.parametrize(
    ("calculation", "stands"),
    [
        ("30만원 - 2만원 = 28만원", True),
        ("min(30만원 - 2만원, 40만원) = 280,000원", True),
        ("30만원 × 40만원 ÷ (40만원 + 40만원) = 15만원", True),
        ("40만원 × 3일 = 120만원", False),
        ("40만원 + 3일 = 400,003원", False),
        ("40만원 × 2만원 = 80억원", False),
        ("30만원 &lt; 40만원", True),
        ("2만원 ÷ 40만원 = 5%", True),
        ("30만원 - 2만원 = 29만원", False),
        ("30만원 - 2만원 = 280,000일", False),
        ("35만원 - 2만원 = 33만원", False),
        ("30만원 > 40만원", False),
        ("3일 < 40만원", False),
        ("30만원 + 30만원 = 60만원", False),
        ("40만원 = 40만원 = 90만원", False),
        ("40만원 ** 2만원 = 1원", False),
        ("__import__('os') + 40만원 = 1원", False),
    ],
)
def test_a_shown_calculation_is_redone(calculation, stands):
    draft = f'도난 손해 보상은 <calc>{calculation}</calc>입니다. {CITE}<cite id="c1">자기부담금은 2만원</cite>'
    assert (problem(draft, question="30만원짜리를 3일 전에 잃었어요") is None) is stands


@pytest.mark.parametrize(
    ("calculation", "stands"),
    [
        ("2만원 × 2주 = 28만원", True),
        ("2만원 × 2주 = 4만원", False),
        ("3월 20일 + 15일 = 4월 4일", True),
        ("3월 20일 + 15일 = 3월 35일", False),
        ("1개월 > 15일", True),
        ("5시간 30분 < 1일", True),
        ("1개월 > 30일", False),
        ("1개월 + 15일 = 16일", False),
    ],
)
def test_periods_and_dates_are_reckoned_in_their_units(calculation, stands):
    words = "입원 1일당 2만원을 15일, 최대 30일 지급합니다"
    question = "3월 20일부터 2주, 아니 1개월 하고, 또 5시간 30분 입원했어요"
    draft = f'입원 지급은 <calc>{calculation}</calc>입니다. <cite id="c1">{words}</cite>'
    assert (problem(draft, [passage(words)], question=question) is None) is stands


def test_the_readers_own_thing_may_be_named_with_its_number():
    draft = f"100만원짜리 아이폰 15도 도난 손해는 1회당 40만원까지 보상합니다. {CITE}"
    assert problem(draft, question="100만원 주고 산 아이폰 15를 도난당했어요") is None
    assert problem(draft, question="폰을 도난당했어요")


def test_what_an_ellipsis_skips_is_not_quoted():
    assert problem('도난 손해는 7일 동안 보상합니다. <cite id="c1">도난 손해는 … 자기부담금은</cite>')


def test_two_documents_figures_do_not_make_one_sentence():
    other = passage(LIMIT.content, source="other.pdf")
    draft = f'도난 손해는 40만원 한도이고 자기부담금은 2만원입니다. {CITE}<cite id="c2">자기부담금은 2만원</cite>'
    assert "blends" in problem(draft, [LIMIT, other])
    assert problem(draft, [LIMIT, LIMIT]) is None


def test_a_bare_number_in_a_table_has_its_columns_unit():
    table = passage("| 보장 | 한도(만원) | 지급률 |\n| --- | --- | --- |\n| 도난 | 40 | 80 |\n| 파손 | 25 | 60 |")
    cite = '<cite id="c1">도난 | 40</cite>'
    assert problem(f"도난 보장의 한도는 400,000원, 지급률은 80%입니다. {cite}", [table]) is None
    assert problem(f"도난 보장의 한도는 25만원입니다. {cite}", [table])
    assert problem(f"도난 보장의 한도는 80만원입니다. {cite}", [table])


def test_an_english_sentence_may_rest_on_korean_words():
    assert problem(f"Theft is covered up to KRW 400,000. {CITE}") is None
    assert problem(f"Theft is covered up to $400,000. {CITE}")


def test_a_weak_relation_is_never_the_only_support():
    relations = [GraphRelation(source="도난", predicate="requires", target="신고", confidence=c) for c in (0.95, 0.6)]
    assert problem('도난은 신고가 필요합니다. <cite id="r1"/>', relations=relations) is None
    assert "under 0.8" in problem('도난은 신고가 필요합니다. <cite id="r2"/>', relations=relations)
    assert problem(f'도난은 신고가 필요합니다. <cite id="r2"/>{CITE}', relations=relations) is None


def test_a_quote_carries_its_own_page_and_boxes():
    lines = (LineBox(0, 10, Box(4, 0.1, 0.9, 0.9, 0.92)), LineBox(11, 21, Box(5, 0.1, 0.1, 0.9, 0.12)))
    two_pages = passage(
        "도난은 보상합니다.\n분실은 제외합니다.", page_end=5, page_labels=((4, "1"), (5, "2")), lines=lines
    )
    (statement,) = check('분실은 제외합니다. <cite id="c1">분실은 제외합니다</cite>', [two_pages])
    (cite,) = statement.cites
    assert (cite.page, cite.page_end, cite.page_label, cite.boxes) == (5, 5, "2", (lines[1].box,))


def test_a_models_description_of_a_picture_is_never_quoted_as_the_document():
    picture = passage(f"그림 1. 청구 절차\n{DESCRIPTION_MARK} 접수 다음에 심사를 한다", category="figure")
    (statement,) = check('접수 다음에 심사를 합니다. <cite id="c1">접수 다음에 심사를 한다</cite>', [picture])
    assert [(cite.quote, cite.described) for cite in statement.cites] == [("그림 1. 청구 절차", True)]


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("5일 이내에", "15일 이내에"),
        ("철회하지 못하", "철회하지 못하는"),
        ("계약자는 … 이내에", "계약자는|이내에"),
        ("청약을 철회", "청약을 철회하지 못하는"),
        ("계약자는 증권을 받은 날부터 15일 이내에 청약을 철회하는", None),
        (
            "계약자가 증권을 받은 날부터 15일 이내에 청약을 철회하지 못하는",
            "계약자는 증권을 받은 날부터 15일 이내에 청약을 철회하지 못하는",
        ),
        ("계약자는 증권을 받은 날부터 25일 이내에 청약을 철회하지", None),
        ("이내에 … 계약자는", None),
        ("청", None),
    ],
)
def test_a_quote_is_found_as_whole_words_and_never_with_another_figure(quote, found):
    text = "계약자는 증권을 받은 날부터 15일 이내에 청약을 철회하지 못하는 경우"
    assert ("|".join(text[slice(*span)] for span in find_quote(quote, text)) or None) == found


def amount_spellings(ten_thousands):
    hundred_millions, rest = divmod(ten_thousands, 10_000)
    mixed = f"{hundred_millions}억 {rest:,}만원" if hundred_millions and rest else f"{ten_thousands:,}만 원"
    thousands = f"{ten_thousands // 1000}천만원" if ten_thousands % 1000 == 0 and ten_thousands < 10_000 else mixed
    return [f"{ten_thousands * 10_000:,}원", f"{ten_thousands}만원", f"₩{ten_thousands * 10_000}", mixed, thousands]


SPELLINGS = (
    amount_spellings,
    lambda n: [f"{n}%", f"100분의 {n}", f"{n} 퍼센트"],
    lambda n: [f"{n}년", f"{n * 12}개월", f"{n} 년"],
    lambda n: [f"{n * 7}일", f"{n}주", f"{n}주일"],
    lambda n: [f"2026년 3월 {n}일", f"2026.03.{n:02}", f"2026-3-{n}"],
)
AMOUNTS = st.integers(1, 99_999) | st.sampled_from([1_000, 5_000, 10_000])
VALUES = st.tuples(AMOUNTS, st.integers(1, 100), st.integers(1, 80), st.integers(1, 52), st.integers(1, 28))
STYLES = st.tuples(*[st.integers(0, 4)] * 5)


def clause(values, styles):
    figures = [
        (s := spell(value))[style % len(s)] for spell, value, style in zip(SPELLINGS, values, styles, strict=True)
    ]
    return "한도 {} 안에서 손해의 {} 만큼을 {} 동안 보상하며 {} 안에 청구하고 {} 부터 적용합니다.".format(*figures)


@settings(max_examples=150)
@given(VALUES, STYLES, STYLES, st.integers(0, 4), st.integers(1, 3))
def test_respelling_a_figure_passes_and_changing_one_fails(values, theirs, mine, which, change):
    evidence = passage(clause(values, theirs))
    cite = f'<cite id="c1">{evidence.content}</cite>'
    changed = [value + change * (index == which) for index, value in enumerate(values)]
    assert problem(clause(values, mine) + cite, [evidence]) is None
    assert "is not in the words" in problem(clause(changed, mine) + cite, [evidence])


@pytest.mark.parametrize(
    ("question", "sentence", "words", "stands"),
    [
        ("12주 입원", "입원은 <calc>12주 × 7일 = 84일</calc>입니다.", "입원은 180일까지 보상합니다", True),
        ("12주 입원", "입원은 <calc>12주 × 7일 = 80일</calc>입니다.", "입원은 180일까지 보상합니다", False),
        ("12주 입원", "입원은 <calc>12주 × 5일 = 60일</calc>입니다.", "입원은 180일까지 보상합니다", False),
        ("3일 지연", "지연은 <calc>3일 × 24시간 = 72시간</calc>입니다.", "지연은 4시간부터 보상합니다", True),
        ("35세예요", "연금까지 <calc>65세 - 35세 = 30년</calc>입니다.", "연금은 65세부터 드립니다", True),
        ("35세예요", "연금까지 <calc>65세 - 35세 = 30일</calc>입니다.", "연금은 65세부터 드립니다", False),
        ("약값 3만원, 진료비 5만원", "치료비는 <calc>3만원 + 5만원 = 8만원</calc>입니다.", "치료비를 보상합니다", True),
        ("한도가 90만원이죠?", "치료비는 <calc>90만원 × 1 = 90만원</calc>입니다.", "치료비를 보상합니다", False),
        ("F32 되나요?", "F32 치료비는 보상합니다.", "F30~F39 치료비는 보상합니다", True),
        ("67세인데요", "67세여도 치료비를 보상합니다.", "치료비를 보상합니다", True),
        ("67세까지죠?", "67세까지 치료비를 보상합니다.", "치료비를 보상합니다", False),
        ("Bikes?", "Two-wheeled vehicles are insured.", "Motorcycles and such vehicles are insured", True),
        ("되나요?", "튼튼! 운전자보험은 벌금을 보상합니다.", "운전자의 벌금을 보상합니다", True),
        ("Floods?", "Flood damage cannot be covered.", "We will not pay for flood damage", True),
        ("Floods?", "Flood damage won't be paid.", "We will not pay for flood damage", True),
        ("되나요?", "분실은 보상 가능한 손해가 아닙니다.", "분실한 손해는 보상하지 않습니다", True),
        ("How far?", "Keep it 30 m away.", "Keep it 30 cm away", False),
        ("How far?", "Keep it 0.3 m away.", "Keep it 30 cm away", True),
        ("How heavy?", "Baggage is kept for 30 kg.", "Baggage is kept for 30 days", False),
    ],
)
def test_what_follows_from_the_question_and_the_quote_stands_and_no_more(question, sentence, words, stands):
    assert (problem(f'{sentence} <cite id="c1">{words}</cite>', [passage(words)], question=question) is None) is stands


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("장해는 <calc>80% > 50%</calc>입니다.", "장해는 80%(50% 초과)입니다."),
        (
            "금액은 <calc>min(30만원 - 10,000원, 20만원) = 20만원</calc>입니다.",
            "금액은 20만원(30만원 - 10,000원, 20만원 중 적은 쪽)입니다.",
        ),
        (
            "금액은 <calc>30만원 - max(2만원, 30만원 × 20%) = 24만원</calc>입니다.",
            "금액은 24만원(30만원 - (2만원, 30만원 × 20% 중 큰 쪽))입니다.",
        ),
        ("The delay is <calc>8 hours &gt;= 6 hours</calc>.", "The delay is 8 hours (at least 6 hours)."),
    ],
)
def test_a_calculation_is_shown_as_a_person_would_write_it(written, shown):
    assert [statement.text for statement in check(written)] == [shown]
