import pytest

from tests.support.policies import BICYCLE_POLICY, quote, save, words_of
from tools.answer.quote import choose_provisions
from tools.answer.quote.provisions import with_items
from tools.document.evidence import DESCRIPTION_MARK, SearchResult
from tools.document.filters import SearchFilter
from tools.structure.passages.clauses import clauses_of

THINGS = ("접이식 우산", "가죽 장갑과 모자", "여행용 큰 가방", "어린이 자전거 헬멧")


@pytest.fixture
def ask(sample_collection):
    return lambda question, source="gureum_travel": quote(sample_collection, question, SearchFilter(sources=(source,)))


def given(*texts):
    return [SearchResult(chunk_id=n, doc_id=n, content=text) for n, text in enumerate(texts)]


def test_the_deciding_sentence_is_quoted_with_its_proviso_and_without_its_neighbours(ask):
    quoting = ask("휴대품손해 특약에서 물품 1개당 보상한도가 얼마예요?")
    assert words_of(quoting, "answer") == (
        "② 물품 1개 또는 1쌍에 대한 보상한도는 30만원입니다. 다만, 휴대전화는 1대에 15만원을 한도로 합니다."
    )
    assert quoting.confidence > 0.7


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("청약 철회는 며칠 안에 해야 하나요?", ["15일 이내", "다만, 이미 여행을"]),
        ("호텔 객실 TV를 깼는데 보상되나요?", ["보상하지 않습니다", "다만, 호텔 객실과"]),
        ("한 귀의 청력을 잃으면 지급률이 몇 %예요?", ["| 지급률 |", "25%"]),
        ("보험금 청구 서류가 뭐예요?", ["다음 서류", "신분증 사본"]),
        ("여권 재발급비용 특약 제2조 알려줘", ["보통약관을 따릅니다"]),
        ("별표2에서 뎅기열 분류번호는?", ["A97"]),
    ],
)
def test_the_answer_is_the_item_row_or_article_under_its_lead_in(ask, question, words):
    answer = words_of(ask(question), "answer")
    assert all(each in answer for each in words), answer


def test_a_question_about_cover_brings_the_benefit_the_table_row_and_the_exclusion_with_its_exception(ask):
    quoting = ask("말라리아에 걸리면 보험금이 나오나요?")
    said = words_of(quoting)
    assert "50만원" in said and "B50~B54" in said and "콜레라" not in said
    assert "다만, 피보험자가 그 지역에" in said
    assert not any(provision.evidence.scope[-1:] == ("해외여행보험 보통약관",) for provision in quoting.provisions)


def test_a_question_for_a_sum_brings_the_limit_from_another_article(ask):
    assert "30만원" in words_of(ask("휴대품이 파손되면 얼마까지 보상되나요?"))


def test_an_english_manual_gives_one_sentence_and_nothing_unrelated(ask):
    quoting = ask("How often do I replace the HEPA filter?", "brisa_manual")
    assert "eight months" in words_of(quoting, "answer") and not words_of(quoting, "exclusion")


def test_a_named_rider_is_never_answered_from_another(ask):
    assert "3만원" in words_of(ask("배상책임 특약의 자기부담금은 얼마예요?"), "answer")
    for question in ("항공기 지연 특약의 자기부담금은 얼마예요?", "여권 재발급비용 특약의 자기부담금은?"):
        assert not any(sum in words_of(ask(question)) for sum in ("1만원", "3만원"))


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("홀인원 특약의 보상한도는 얼마예요?", "only_shared_words"),
        ("골프 홀인원 비용도 보상되나요?", "only_shared_words"),
        ("해외여행 갈 때 환전은 어디서 해요?", "only_shared_words"),
        ("자동차보험의 자기부담금은 얼마예요?", "only_shared_words"),
        ("보통약관 제99조 내용 알려줘", "nothing_found"),
        ("된장국", "nothing_found"),
        ("What is the limit for stolen baggage?", "other_language"),
    ],
)
def test_shared_words_are_no_answer(ask, question, reason):
    quoting = ask(question)
    assert (quoting.declined, quoting.provisions) == (reason, ())


def test_a_clause_without_the_figure_that_is_asked_for_is_far_from_sure(ask):
    assert ask("여권 사진은 몇 장 필요해요?").confidence < 0.5


def test_the_words_that_the_documents_lack_are_named(ask):
    assert "환전" in ask("해외여행 갈 때 환전은 어디서 해요?").missing_terms


def test_a_storys_unknown_words_neither_decline_nor_are_named(ask):
    story = ask("리스본 골목에서 여권을 도난당했는데 수수료가 보상되나요?")
    assert "7만원" in words_of(story, "answer") and story.is_sure and story.missing_terms == ()


def test_an_exclusion_that_fits_the_question_stands_beside_the_benefit(collection):
    save(collection, BICYCLE_POLICY)
    answer = words_of(quote(collection, "지진 때문에 다쳤는데 골절 특약 보험금 받을 수 있나요?"), "answer")
    assert "20만원" in answer and "지진으로 생긴 사고" in answer


def test_an_article_that_the_named_rider_carves_out_is_not_its_answer(collection):
    save(collection, BICYCLE_POLICY)
    said = words_of(quote(collection, "골절 특약도 조사가 길어지면 가지급을 받나요?"))
    assert "제외합니다" in said and "선급금" not in said


def test_a_rider_whose_name_says_more_than_the_question_loses_a_tie(collection):
    rider = "# {} 특별약관\n## 제1조(보상하는 손해)\n회사는 확정된 벌금을 {}만원까지 보상합니다.\n"
    save(collection, rider.format("자전거사고 벌금", 5) + rider.format("벌금", 9))
    assert "9만원" in words_of(quote(collection, "벌금은 얼마까지 보상되나요?"), "answer")


def test_a_rider_named_in_full_is_not_answered_from_one_with_a_longer_name(collection):
    rider = "# {} 특별약관\n## 제1조(보상하는 손해)\n{}\n"
    plain, longer = "합의금은 7만원까지 드립니다.", "피해자가 사망하면 합의금 한도는 9만원입니다."
    save(collection, rider.format("합의금", plain) + rider.format("합의금 사망", longer))
    assert words_of(quote(collection, "합의금 특약에서 피해자가 사망하면 합의금은 얼마예요?")) == plain


def test_a_word_that_kiwi_splits_otherwise_in_the_question_is_not_missing():
    quoting = choose_provisions(
        "보험료 안 내면 독촉 기간이 며칠이에요?", given("보험료를 내지 않으면 독촉기간은 14일입니다.")
    )
    assert "14일" in words_of(quoting) and quoting.missing_terms == ()


def test_a_list_that_is_cut_for_room_says_how_much_is_left_out():
    items = "\n".join(f"{n}. 서식 {n}호에 따라 {'꼼꼼히 ' * 50}적은 것" for n in range(1, 21))
    [provision] = choose_provisions("제출 서류", given(f"제출 서류는 다음과 같습니다.\n{items}")).provisions
    assert provision.omitted > 0 and len(provision.spans) - 1 + provision.omitted == 20


def test_a_paragraph_and_the_one_that_sets_it_aside_are_quoted_together():
    text = "① 우산은 15일 안에 반품할 수 있습니다.\n② 영수증을 드립니다.\n③ 제1항에도 불구하고 펼친 것은 안 됩니다."
    said = words_of(choose_provisions("우산 반품 기간", given(text)), "answer")
    assert "15일" in said and "펼친 것" in said and "영수증" not in said


def test_sources_that_disagree_are_both_kept_and_a_repeat_is_not():
    texts = [f"청약은 {days}일 이내에 철회할 수 있습니다." for days in (15, 15, 20)]
    assert words_of(choose_provisions("청약 철회 기간", given(*texts))).split("\n") == texts[1:]


def test_a_models_description_of_a_picture_is_never_quoted():
    quoting = choose_provisions(
        "배수 밸브 위치", given(f"그림 1. 배수 밸브\n{DESCRIPTION_MARK} 배수 밸브 위치는 왼쪽입니다.")
    )
    assert "왼쪽" not in words_of(quoting)


@pytest.mark.parametrize("question", ["", "?", "얼마", "특약", "제", "몇 %", "a" * 5000])
def test_a_question_with_nothing_in_it_is_declined(question):
    assert choose_provisions(question, given("우산을 보상합니다.", "")).declined


def in_riders(**limits):
    return [
        SearchResult(chunk_id=mark, path=(name, "제1조(지급사유)"), scope=(name,), content=text, score=score)
        for score, (mark, text) in enumerate(limits.items(), 1)
        for name in [f"{score}. 합의지원금({mark}) 특별약관"]
    ]


@pytest.mark.parametrize("name", ["합의지원금(Ⅰ)", "합의지원금 I", "합의지원금(i)"])
def test_a_numbered_rider_is_never_answered_from_its_sibling(name):
    evidence = in_riders(I="사망 시 한도는 3천만원입니다.", III="사망 시 한도는 2억원입니다.")
    said = words_of(choose_provisions(f"{name} 사망 시 한도는 얼마예요?", evidence))
    assert "3천만원" in said and "2억원" not in said


@pytest.mark.parametrize(("question", "rate", "other"), [("양쪽 눈", "100", "50"), ("한쪽 눈", "50", "100")])
def test_one_of_a_pair_is_not_answered_with_both_nor_the_reverse(question, rate, other):
    table = "| 장해 | 지급률 |\n| --- | --- |\n| 두 눈이 멀었을 때 | 100% |\n| 한 눈이 멀었을 때 | 50% |"
    said = words_of(choose_provisions(f"{question}이 멀었을 때 지급률은 몇 %예요?", given(table)))
    assert rate in said and other not in said


def test_a_figure_from_a_worked_example_is_never_a_sure_answer():
    evidence = given("【보증금액 예시(보증형에 한함)】\n월 기본보험료 100만원을 5년 동안 납입합니다.")
    assert 0 < choose_provisions("월 기본보험료는 얼마예요?", evidence).confidence < 0.5
    assert choose_provisions("예시에서 월 기본보험료는 얼마예요?", evidence).confidence > 0.5


def test_how_a_limit_stands_asks_for_its_figure():
    evidence = given("추가보험료는 납입한도에 따라 납입합니다.", "추가보험료의 납입한도는 기본보험료의 200%입니다.")
    assert "200%" in choose_provisions("추가보험료 납입한도가 어떻게 되나요?", evidence).provisions[0].evidence.content


def test_an_endorsement_is_found_by_its_number():
    path = ("Endorsements", "Endorsement No 7.7 Tuition")
    evidence = [SearchResult(chunk_id=1, path=path, content="Cover is extended to driving lessons.")]
    assert "driving lessons" in words_of(choose_provisions("What does Endorsement 7.7 say?", evidence))


@pytest.mark.parametrize("other", ["장화 추가약관", "장화 특칙", "장화 특별조항"])
def test_a_question_about_one_rider_never_quotes_another_whatever_that_is_called(collection, other):
    rider = "# {}\n## 제1조(보상하는 손해)\n{}\n"
    own, others = "우산이 망가지면 보상합니다.", "자기부담금은 3만원입니다."
    save(collection, rider.format("우산 특별약관", own) + rider.format(other, others))
    assert "3만원" in words_of(quote(collection, "자기부담금은 얼마인가요?"))
    assert "3만원" not in words_of(quote(collection, "우산 특약의 자기부담금은 얼마인가요?"))


@pytest.mark.parametrize(
    ("question", "limit", "other"), [("안 잠근 자전거", "20만원", "100만원"), ("잠근 자전거", "100만원", "20만원")]
)
def test_a_negation_chooses_between_twin_clauses(question, limit, other):
    text = "잠근 자전거의 도난 한도는 100만원입니다. 잠그지 않은 자전거의 도난 한도는 20만원입니다."
    said = words_of(choose_provisions(f"{question}의 도난 한도는 얼마예요?", given(text)))
    assert limit in said and other not in said


def test_a_disease_code_is_found_in_its_range(ask):
    assert "B50~B54" in words_of(ask("B52도 해당되나요?"), "answer")


def test_both_of_two_questions_are_answered_or_the_missing_one_is_named(ask):
    both = ask("소멸시효는 몇 년이고 수하물 지연 한도는 얼마예요?")
    assert "3년" in words_of(both, "answer") and "20만원" in words_of(both, "answer") and not both.unanswered
    one = ask("소멸시효는 몇 년이고 홀인원 비용도 보상되나요?")
    assert "3년" in words_of(one, "answer") and one.unanswered == ("홀인원 비용도 보상되나요?",)


def test_an_unsure_answer_has_up_to_three_candidates_and_a_sure_one_has_one():
    evidence = given(*(f"{thing} 보관 기간은 {days}일입니다." for days, thing in enumerate(THINGS, 3)))
    unsure, sure = choose_provisions("보관 기간", evidence), choose_provisions("보관 기간", evidence, sure=0)
    assert [sum(p.role == "answer" for p in each.provisions) for each in (unsure, sure)] == [3, 1]
    assert not unsure.is_sure and sure.is_sure and unsure.confidence == sure.confidence


def test_an_item_alone_counts_the_others_also_in_the_lists_other_passages(collection):
    items = [f"{n}. {'매우 ' * 30}낡은 것 {n}호" for n in range(1, 30)]
    listed = "\n".join(["회사는 다음의 손해는 보상하지 않습니다.", *items, "30. 우산의 파손"])
    save(collection, f"# 보통약관\n## 제1조(보상하지 않는 손해)\n{listed}\n")
    quoting = quote(collection, "우산 파손도 보상되나요?")
    assert words_of(quoting).count("낡은 것") + sum(each.omitted for each in quoting.provisions) == len(items)


def test_a_list_that_is_asked_for_is_whole_though_only_one_item_has_the_questions_words():
    text = "다음의 서류를 내야 합니다.\n1. 청구서\n2. 형사합의서\n3. 신분증"
    [provision] = choose_provisions("형사합의 서류", given(text)).provisions
    assert (len(provision.spans), provision.omitted) == (4, 0)


def test_an_exclusion_that_the_answering_rider_sets_aside_is_marked_as_for_those_without_it(collection):
    save(collection, BICYCLE_POLICY)
    quoting = quote(collection, "경주에 나가서 생긴 사고도 보상되나요?")
    [exclusion] = [each.evidence for each in quoting.provisions if each.evidence.role == "exclusion"]
    assert "불구하고" in words_of(quoting) and "경주 위험 특별약관에 가입하지 않았을 때" in exclusion.route
    assert exclusion in [each.evidence for each in quoting.provisions if each.role == "answer"]


def test_the_terms_lead_a_guide_that_says_the_same():
    text = "우산 수리비 한도는 3만원입니다."
    evidence = [SearchResult(chunk_id=kind, section_kind=kind, content=text) for kind in ("front_matter", "body")]
    assert choose_provisions("우산 수리비 한도", evidence).provisions[0].evidence.section_kind == "body"


def test_of_a_list_too_long_to_quote_the_likeliest_items_are_shown_or_else_the_first():
    items = [f"{n}. {'매우 ' * 28}낡은 것 {n}호" for n in range(1, 9)]
    text = "\n".join(["회사는 휴대품에 생긴 다음의 손해는 보상하지 않습니다.", *items, "9. 우산"])
    [lead_in, *_] = clauses = clauses_of(text)
    assert with_items(lead_in, 200, {clauses[-1]: 0.5, clauses[1]: 0.01}) == [lead_in, clauses[-1]]
    assert with_items(lead_in, 200) == clauses[:4]


@pytest.mark.parametrize(("vehicle", "limit"), [("", "9만원"), ("자전거 타다가 ", "5만원")])
def test_a_twin_rider_for_a_narrow_case_leads_only_if_that_case_is_brought_up(vehicle, limit):
    evidence = [
        SearchResult(chunk_id=name, path=(name, "제1조(지급사유)"), scope=(name,), content=f"위로금은 {sum}입니다.")
        for name, sum in (("자전거 위로금 특별약관", "5만원"), ("위로금 특별약관", "9만원"))
    ]
    assert limit in choose_provisions(f"{vehicle}다치면 위로금은 얼마예요?", evidence).provisions[0].evidence.content


def test_years_are_not_answered_with_days():
    evidence = given("보험금은 청구한 날부터 3영업일 안에 지급합니다.", "보험금 청구권은 3년이 지나면 없어집니다.")
    assert "3년" in choose_provisions("보험금 청구는 몇 년 안에 하나요?", evidence).provisions[0].evidence.content


@pytest.mark.parametrize("question", ["한도가 얼마예요?", "자기부담금은요?"])
def test_a_short_question_whose_every_word_a_clause_has_is_not_declined(ask, question):
    assert "만원" in words_of(ask(question), "answer")
