import pytest

MAIN = "구름보험 보통약관"
LAW = ["[민법 제27조(실종의 선고)]", "법원은 실종선고를 하여야 한다."]


def kinds(book):
    return [(section.title, section.kind) for section in book.parse().sections if not section.jo][1:]


@pytest.mark.parametrize(
    ("title", "lines", "kind"),
    [
        ("재해분류표", ["다음 질병을 말합니다."], "appendix"),
        ("법률조문 해설", LAW, "statute"),
        ("알아 두실 조문", LAW, "statute"),
        ("청구서류 안내", ["진단서를 내십시오."], "front_matter"),
    ],
)
def test_tables_and_law_after_the_terms_bind_and_a_guide_does_not(book, title, lines, kind):
    book.title(MAIN).articles(1, 2, 3).page().title(title).text(*lines)
    assert kinds(book) == [(title, kind)]


@pytest.mark.parametrize(("title", "kind"), [("【골절분류표】", "appendix"), ("고객정보 취급방침", "front_matter")])
def test_a_table_or_a_notice_on_the_last_articles_page_is_not_part_of_it(book, title, kind):
    book.title(MAIN).articles(1, 2, 3).heading(title).text("다음과 같이 알려 드립니다.")
    assert kinds(book) == [(title, kind)]


def test_a_table_in_the_middle_of_a_contract_stays_in_its_article(book):
    book.title(MAIN).articles(1).heading("【골절분류표】").text("다음 골절을 말합니다.").articles(2, 3)
    assert kinds(book) == []


def test_a_label_drawn_as_a_tables_first_row_opens_an_appendix(book):
    book.title(MAIN).articles(1, 2).page().table([["", ""], ["코드", "질병"], ["801", "탈구"]])
    book.at(54, 124, "별표", bold=True).at(254, 124, "질병 분류표", bold=True)
    assert kinds(book) == [("별표 질병 분류표", "appendix")]


def test_a_list_of_the_appendices_to_come_makes_no_sections(book):
    labels = ["<별표 1> 대인배상", "<별표 2> 대물배상", "<별표 3> 과실상계"]
    book.title(MAIN).articles(1, 2).title("구름보험 별표").heading(*labels)
    for label in labels:
        book.heading(label).text("다음의 금액을 드립니다.")
    assert [title for title, _ in kinds(book)] == ["구름보험 별표", *labels]


def test_law_whose_number_runs_on_from_a_riders_does_not_swallow_the_appendices(book):
    book.title(MAIN).articles(1, 2, 3).page().title("골절 특별약관").articles(1, 2)
    book.page().title("[별표1] 골절분류표").text("다음 골절을 말합니다.")
    book.page().title("상법").article("제3조(일방적 상행위)", "전원에 대하여 본법을 적용한다.")
    assert kinds(book)[1:] == [("[별표1] 골절분류표", "appendix"), ("상법", "statute")]
    assert book.paths()[-1] == ("상법", "제3조(일방적 상행위)")
