import datetime

import pytest

from tools.structure.identity import identify

MAIN = "구름보험 보통약관"


def scopes(book):
    return [(section.scope, section.jo[:3]) for section in book.parse().sections if section.jo]


def test_articles_are_placed_in_their_contract_and_kwan(book):
    book.title(MAIN).heading("제1관 총칙").articles(1).heading("제2관 지급").articles(2)
    book.page().title("구름보험 특별약관").title("휴대품 특별약관").articles(1, 2).title("지연 특별약관").articles(1)
    rows = [(s.level_1, s.level_2, s.kwan, s.jo[:3], s.page_start) for s in book.parse().sections if s.jo]
    assert rows == [
        (MAIN, "", "제1관 총칙", "제1조", 1),
        (MAIN, "", "제2관 지급", "제2조", 1),
        ("구름보험 특별약관", "휴대품 특별약관", "", "제1조", 2),
        ("구름보험 특별약관", "휴대품 특별약관", "", "제2조", 2),
        ("구름보험 특별약관", "지연 특별약관", "", "제1조", 2),
    ]


@pytest.mark.parametrize(
    "title", ["제2조(청구(접수))", "제2조 [청구]", "제2조【청구】", "제2조 청구", "제1조의2(청구)", "제1-2조 (청구)"]
)
def test_every_form_of_an_articles_title_is_a_heading(book, title):
    assert book.title(MAIN).articles(1).article(title, "서류를 냅니다.").sections()[title].text == "서류를 냅니다."


def test_text_on_the_headings_line_is_the_articles_text_even_in_one_type(book):
    sections = book.text("제1조(목적) 사고를 보장합니다.", "제2조(청구) 서류를 냅니다.").sections()
    assert {title: section.text for title, section in sections.items()} == {
        "제1조(목적)": "사고를 보장합니다.",
        "제2조(청구)": "서류를 냅니다.",
    }


def test_a_heading_at_a_pages_foot_starts_on_that_page(book):
    section = (
        book.title(MAIN).articles(1).heading("제2조(청구)").page().text("서류를 냅니다.").sections()["제2조(청구)"]
    )
    assert (section.page_start, section.page_end, section.text) == (1, 2, "서류를 냅니다.")


@pytest.mark.parametrize(
    "line", ["제2조(청구)에 따라 드립니다.", "제2조(청구) 제1항을 따릅니다.", "제2조의 규정을 따릅니다."]
)
def test_a_cross_reference_that_begins_a_line_is_text(book, line):
    sections = book.title(MAIN).article("제1조(목적)", line).article("제2조(청구)", "서류를 냅니다.").sections()
    assert (sections["제1조(목적)"].text, sections["제2조(청구)"].text) == (line, "서류를 냅니다.")


def test_a_statute_quoted_in_a_box_stays_in_its_article(book):
    book.title(MAIN).articles(1, 2).page().heading("관련법규").article("제2조(공휴일)", "공휴일은 다음과 같다.")
    book.sheet.draw_rect((45, 95, 450, book.y))
    book.y += 10
    book.articles(3, 4)
    assert scopes(book) == [((MAIN,), f"제{number}조") for number in (1, 2, 3, 4)]


def test_a_guide_that_picks_out_articles_is_front_matter(book):
    book.page().title("꼭 읽어 볼 조항").articles(3, 8).page().title(MAIN).articles(1, 2, 3)
    assert [(s.kind, s.page_start) for s in book.parse().sections] == [("front_matter", 1)] + [("body", 2)] * 4


def test_riders_need_not_be_called_riders(book):
    book.title(MAIN).articles(1, 2).page().title("제1장 제도성 특별약관")
    book.heading("1. 자동납입", size=12).articles(1).heading("2. 전자서명", size=12).articles(1)
    assert [scope for scope, _ in scopes(book)[2:]] == [
        ("제1장 제도성 특별약관", "1. 자동납입"),
        ("제1장 제도성 특별약관", "2. 전자서명"),
    ]


def test_a_rider_of_one_sentence_is_a_section_beside_the_others(book):
    book.title("가족 특별약관").articles(1).title("환율 특별약관").text("고시 환율을 씁니다.").title(
        "부부 특별약관"
    ).articles(1)
    assert [path for path in book.paths() if len(path) == 1] == [
        ("가족 특별약관",),
        ("환율 특별약관",),
        ("부부 특별약관",),
    ]


def test_a_second_set_of_main_terms_is_not_under_the_riders(book):
    book.title("1종 보통약관").articles(1).title("특별약관").title("가족 특별약관").articles(1).title(
        "2종 보통약관"
    ).articles(1)
    assert [scope for scope, _ in scopes(book)] == [("1종 보통약관",), ("특별약관", "가족 특별약관"), ("2종 보통약관",)]


def test_numbers_that_start_again_under_the_next_jeol_stay_in_the_contract(book):
    book.title(MAIN).heading("제1절 공통조항").articles(1, 2).heading("제2절 보장조항").articles(1)
    assert scopes(book)[-1] == ((MAIN, "제2절 보장조항"), "제1조")


def test_jeol_may_lie_inside_kwan(book):
    book.title(MAIN).heading("제1관 일반사항").heading("제1절 목적").articles(1).heading("제2절 지급").articles(2)
    assert book.paths()[-1][:3] == (MAIN, "제1관 일반사항", "제2절 지급")


def test_a_riders_own_cover_does_not_hold_the_riders_after_it(book):
    book.title(MAIN).articles(1, 2).page().heading("무배당 암진단특약 약관", size=20)
    book.page().title("암진단특약(무배당)").articles(1).title("입원특약").articles(1)
    assert scopes(book)[-1] == (("입원특약",), "제1조")


def test_articles_may_be_numbered_without_jo(book):
    book.title(MAIN).article("1. (목적)").article("2. (청구)", "1. 청구서", "2. 신분증")
    book.title("긴급출동 특별약관").article("1. 가입대상").article("2. 보상내용")
    assert [(s.scope[-1], s.jo) for s in book.parse().sections if s.jo] == [
        (MAIN, "1. (목적)"),
        (MAIN, "2. (청구)"),
        ("긴급출동 특별약관", "1. 가입대상"),
        ("긴급출동 특별약관", "2. 보상내용"),
    ]


def test_each_part_of_the_book_has_its_kind(book):
    book.page().title("구름보험").page().title("가입자 유의사항").text("잘 읽어 보시기 바랍니다.")
    book.page().title(MAIN).articles(1, 2).heading("부 칙").article(
        "제1조(시행일)", "이 약관은 2026년 3월 2일부터 시행합니다."
    )
    book.page().heading("[별표1]", "골절 분류표").text("다음의 골절을 말합니다.")
    book.page().title("약관에서 인용된 법령").heading("민법").article("제27조(실종)", "법원이 선고한다.")
    parsed = book.parse()
    assert [(s.title, s.kind) for s in parsed.sections if s.text and s.page_start > 1 and s.jo[:3] != "제2조"] == [
        ("가입자 유의사항", "front_matter"),
        ("제1조(조항나)", "body"),
        ("제1조(시행일)", "addendum"),
        ("[별표1] 골절 분류표", "appendix"),
        ("제27조(실종)", "statute"),
    ]
    assert parsed.sections[-1].scope == ("약관에서 인용된 법령", "민법")
    assert identify(parsed).effective_date == datetime.date(2026, 3, 2)


def test_a_riders_table_is_its_own_and_the_last_tables_serve_the_book(book):
    book.title("가족 특별약관").articles(1).heading("[별표] 가족의 범위").text("배우자를 말합니다.")
    book.title("부부 특별약관").articles(1).heading("[별표1] 장해분류표").text("다음과 같습니다.")
    appendices = [section.path for section in book.parse().sections if section.kind == "appendix"]
    assert appendices == [("가족 특별약관", "[별표] 가족의 범위"), ("[별표1] 장해분류표",)]


def test_the_cover_gives_the_title_the_insurer_and_the_date(book):
    book.page().heading("튼튼 운전자보험", size=24).text("시행일: 2026. 4. 1.", "구름손해보험 주식회사")
    book.page().title(MAIN).articles(1).article("제2조(지급)", "이 약관에 따라 피보험자의 보험료와 보험금을 정합니다.")
    found = identify(book.parse())
    assert (found.issuer, found.title, found.effective_date) == (
        "구름손해보험",
        "튼튼 운전자보험",
        datetime.date(2026, 4, 1),
    )


def test_articles_may_be_numbered_in_hanja(book):
    book.title("自轉車保險 約款").article("第1條(目的)").article("第2條(定義)")
    assert [section.jo for section in book.parse().sections if section.jo] == ["第1條(目的)", "第2條(定義)"]
