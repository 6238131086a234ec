import pytest

from tests.support.shelves import after, asked, product
from tools.query.shelf import Edition, Product, Shelf


@pytest.mark.parametrize(
    ("question", "products", "words"),
    [
        ("캐롯은 휴대품 한도가 얼마예요?", "carrot", "휴대품 한도가 얼마예요?"),
        ("캐롯여행자보험에서 안경 파손돼도 나와요?", "carrot", "안경 파손돼도 나와요?"),
        ("휴대품 한도 캐롯꺼는 얼마예요?", "carrot", "휴대품 한도 얼마예요?"),
        ("동부화재 여권 재발급", "db", "여권 재발급"),
        ("디비손보의 여권 재발급", "db", "여권 재발급"),
        ("하나 여행자보험 여권 재발급", "hana", "여권 재발급"),
        ("하나 휴대품 한도", "hana", "휴대품 한도"),
        ("벌금 한도 한화는 얼마예요?", "hanwha", "벌금 한도 얼마예요?"),
        ("한화에는 어떤 특약이 있어요?", "hanwha", "어떤 특약이 있어요?"),
        ("한화 7700 운전자보험 공탁금", "hanwha", "공탁금"),
        ("KB 안심 운전자 보험 벌금", "kb_driver", "벌금"),
        ("케이비 다이렉트 실비로 MRI 돼요?", "kb_medical", "MRI 돼요?"),
        ("KB 간편 도수치료", "kb_medical", "도수치료"),
        ("KB 펫보험은 슬개골 돼요?", "kb_pet", "슬개골 돼요?"),
        ("KB라이프 연금 개시 나이", "kb_life", "연금 개시 나이"),
        ("더블 스텝업 중도인출", "kb_life", "중도인출"),
        ("댕댕이플랜은 슬개골 돼요?", "kb_pet", "슬개골 돼요?"),
        ("삼성 일주일짜리 여행자보험 철회", "samsung", "일주일짜리 철회"),
        ("삼성 실비 통원", "samsung_life", "통원"),
        ("삼성화재 실손 자기부담금", "samsung", "실손 자기부담금"),
        ("삼성화재 해외 병원비", "samsung", "해외 병원비"),
        ("삼성 청약 철회", "samsung samsung_life", "청약 철회"),
        ("운전자보험 벌금 한도", "kb_driver hanwha", "벌금 한도"),
        ("구름손보 홀인원", "gureum", "홀인원"),
        ("A사 청약 철회", "A사_약관", "청약 철회"),
        ("kb_pet.pdf에서 슬개골", "kb_pet", "슬개골"),
        ("How loud is the Brisa?", "manual_2", "How loud is the ?"),
        ("Does Samsung travel insurance cover theft?", "samsung", "Does cover theft?"),
        ("삼성 말고 캐롯 휴대품 한도", "carrot", "휴대품 한도"),
        ("삼성 노트북이 깨졌는데 캐롯에서 보상돼요?", "carrot", "삼성 노트북이 깨졌는데 보상돼요?"),
        ("상대방이 현대해상인데 KB 운전자보험 벌금 돼요?", "kb_driver", "상대방이 현대해상인데 벌금 돼요?"),
    ],
)
def test_a_name_picks_its_products_and_is_not_searched_for(question, products, words):
    read = after(question)
    assert (asked(read), read.words, read.focus.is_comparison, read.focus.missing) == (products, words, False, ())


@pytest.mark.parametrize(
    "question",
    [
        "둘 중 하나만 가입해도 되나요?", "가방 하나는 얼마까지 보상돼요?", "하나 더 물어볼게요 안경도 돼요?", "하나당 한도가 얼마예요?",
        "하나 잃어버렸는데 보상돼요?", "보험금은 한화로 받나요?", "한화 10만원 넘으면요", "롯데 호텔에서 다쳤어요", "삼성서울병원 진단서도 돼요?",
        "DB형 퇴직금도 보호돼요?", "소음이 50 dB 넘나요?", "현대 의학으로 못 고치면요", "여행 중 상해도 보상되나요?", "상해와 질병의 차이",
        "Is Day Care Treatment covered?", "여행 중 다쳤는데 운전자보험에서 받으면 중복 보상 되나요?", "주택화재도 보상돼요?",
        "보험금 청구할 때 모든 문서를 내야 하나요?", "운전자가 다치면 나와요?", "현대해상 실비도 있는데 같이 받을 수 있어요?",
    ],
)  # fmt: skip
def test_an_ordinary_word_or_a_name_in_the_story_picks_nothing(question):
    read = after(question)
    assert (read.focus.is_open, read.focus.is_comparison, read.words) == (True, False, question)


@pytest.mark.parametrize(
    ("question", "products", "words"),
    [
        ("캐롯과 하나의 휴대품 한도", "carrot hana", "휴대품 한도"),
        ("하나랑 캐롯 중에 어디가 더 빨리 줘요?", "hana carrot", "빨리 줘요?"),
        ("삼성화재, 캐롯, DB손해보험 해외여행보험의 휴대품 한도 비교", "samsung carrot db", "휴대품 한도"),
        ("KB랑 한화 운전자보험 벌금 한도 차이 있어요?", "kb_driver hanwha", "벌금 한도"),
        ("벌금 한도가 KB 운전자보험이랑 한화랑 각각 얼마예요?", "kb_driver hanwha", "벌금 한도가 얼마예요?"),
        ("삼성이랑 캐롯 휴대품 한도", "samsung carrot", "휴대품 한도"),
        ("KB 실손 vs KB 운전자 부활 기간", "kb_medical kb_driver", "부활 기간"),
        ("운전자보험 중에 어디가 벌금을 제일 많이 줘요?", "kb_driver hanwha", "벌금을 많이 줘요?"),
        ("운전자보험 벌금 한도 비교해 주세요", "kb_driver hanwha", "벌금 한도"),
    ],
)
def test_several_names_are_compared(question, products, words):
    read = after(question)
    assert (asked(read), read.words, read.focus.is_comparison) == (products, words, True)


@pytest.mark.parametrize(
    ("question", "missing", "products"),
    [
        ("현대해상 여행자보험 휴대품 한도", "현대해상 여행자보험", ""),
        ("메리츠는 슬개골 돼요?", "메리츠", ""),
        ("현대 운전자보험 벌금", "현대 운전자보험", ""),
        ("삼성화재 다이렉트 자동차보험 견인", "삼성화재 다이렉트 자동차보험", ""),
        ("캐롯 국내여행보험 휴대품", "캐롯 국내여행보험", ""),
        ("한화생명 종신보험 해지", "한화생명 종신보험", ""),
        ("캐롯과 바람손보의 휴대품 한도 비교", "바람손보", "carrot"),
    ],
)
def test_what_is_not_stored_is_missing(question, missing, products):
    read = after(question)
    assert (read.focus.missing, asked(read)) == ((missing,), products)


def test_a_name_outside_the_callers_choice_never_widens_it():
    focus = after("캐롯 휴대품 한도", chosen=["hana"]).focus
    assert (focus.sources, focus.unchosen) == ((), ("캐롯손해보험 캐롯 해외여행보험",))
    assert asked(after("삼성 청약 철회", chosen=["samsung", "hana"])) == "samsung"


def test_among_reports_an_insurer_is_only_a_topic():
    shelf = Shelf([product("report", "", "보험 산업 동향", has_contracts=False)])
    assert after("현대해상의 순이익은?", shelf=shelf).focus.is_open


def test_the_source_of_some_records_is_named_by_its_company():
    records = [Product(name, (Edition(name),), (name[:-4],), file="all.pkl") for name in ("캐롯_여행.pdf", "B사.pdf")]
    shelf = Shelf([Product("all", (Edition("all.pkl"),), ("all",))], records)
    assert asked(after("캐롯과 B사의 청약 철회", shelf=shelf)) == "캐롯_여행 B사"
