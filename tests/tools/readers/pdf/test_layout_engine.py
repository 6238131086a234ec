import pytest

from tools.readers.pdf.blocks import content_of
from tools.readers.pdf.contents.entries import Entry
from tools.readers.pdf.contents.layout_engine import find_contents_pages, read_entries
from tools.readers.pdf.headings.outline import locate
from tools.structure.tree.sections import build_tree

TITLES = [f"제{number}조(조항{'가나다라마바사아자차'[number]})" for number in range(1, 10)]
CHAPTERS = ["Unpacking", "Charging", "Cleaning", "Storing"]


def with_policy(book):
    return book.page().title("구름보험 보통약관").articles(*range(1, 10))


def with_chapters(book):
    for title in CHAPTERS:
        book.page().title(title).text(f"All about {title.lower()} the kettle.")
    return book


@pytest.mark.parametrize("title", [["목 차"], []])
@pytest.mark.parametrize("ending", [" ........ 3", " 3", ""])
def test_contents_are_found_late_in_the_file_with_or_without_a_title_or_page_numbers(book, title, ending):
    book.text("가입을 환영합니다.").page().text(*title, *(entry + ending for entry in TITLES))
    pdf = with_policy(book).read()
    assert find_contents_pages(pdf) == [2]
    assert [entry.jo for entry in read_entries(pdf, [2])] == TITLES


@pytest.mark.parametrize("title", ["특별약관 색인", "상황별 목차", "핵심 항목 쉽게 찾기"])
def test_an_index_or_a_question_finder_is_not_the_contents(book, title):
    book.title(title).text(*(entry + " ........ 3" for entry in TITLES))
    assert find_contents_pages(with_policy(book).read()) == []


def test_a_table_of_rising_rates_is_not_the_contents(book):
    book.text(*(f"{month}개월까지의 요율 {month * 10}" for month in range(1, 10)))
    assert find_contents_pages(with_policy(book).read()) == []


def test_numbers_may_stand_on_the_left(book):
    book.title("Contents").text(*(f"{page} {title}" for page, title in enumerate(CHAPTERS, 2)))
    entries = read_entries(with_chapters(book).read(), [1])
    assert [(entry.title, entry.page) for entry in entries] == list(zip(CHAPTERS, "2345", strict=True))


def test_a_wrapped_title_is_one_entry_under_its_contract_and_kwan(book):
    book.heading("목차").heading("구름보험 보통약관", "제1관 총칙").text(
        "제1조(보험료를 내지 않은 때의 최고와", "해지) .... 특약-2"
    )
    assert read_entries(book.read(), [1])[-1] == Entry(
        level_1="구름보험 보통약관", kwan="제1관 총칙", jo="제1조(보험료를 내지 않은 때의 최고와 해지)", page="특약-2"
    )


def test_text_that_shares_a_page_with_the_contents_is_kept(book):
    book.heading("목차").text(*(entry + " .... 1" for entry in TITLES[:3])).articles(1, 2, 3)
    parsed = book.parse()
    assert find_contents_pages(book.read()) == [1]
    assert [(s.title, s.text) for s in parsed.sections] == [(t, "회사는 약속한 금액을 드립니다.") for t in TITLES[:3]]


def test_bookmarks_are_used_only_when_the_pages_bear_them_out(book):
    with_chapters(book).heading("Winter").text("Keep it dry.")
    marks = [[1, title, page] for page, title in enumerate(CHAPTERS, 1)] + [[2, "Winter", 4]]
    book.document.set_toc(marks)
    assert read_entries(book.read(), [])[-1].path == ("Storing", "Winter")
    book.document.set_toc([[1, f"_Toc{page}0417", page] for _, _, page in marks])
    assert read_entries(book.read(), []) == []


def test_entries_are_found_despite_wrong_pages_and_misprints_and_take_the_bodys_words(book):
    pdf = with_chapters(book).read()
    outline = locate(pdf, entries=[Entry("Unpacking", page="40"), Entry("Unpacking", "Chargeing", page="1")])
    assert outline.missing == ()
    assert build_tree(content_of(pdf, outline)).sections[1].path == ("Unpacking", "Charging")


def test_an_entry_that_is_not_in_the_pdf_is_reported_and_unlisted_articles_are_added(book):
    pdf = with_policy(book).read()
    invented = [Entry("구름보험 보통약관", jo="제12조(조항다)"), Entry("우주여행 특별약관")]
    outline = locate(pdf, entries=[Entry("구름보험 보통약관", jo=TITLES[0]), *invented])
    parsed = content_of(pdf, outline)
    assert list(outline.missing) == invented
    assert [section.title for section in build_tree(parsed).sections] == ["구름보험 보통약관", *TITLES]


def test_the_contents_can_put_one_rider_under_another(book):
    pdf = book.title("단체 특별약관").articles(1).title("정산 추가특별약관").articles(1).read()
    outline = locate(pdf, entries=[Entry("단체 특별약관", "정산 추가특별약관")])
    assert build_tree(content_of(pdf, outline)).sections[-1].scope == ("단체 특별약관", "정산 추가특별약관")


def test_the_last_page_of_the_contents_may_have_one_entry_above_other_text(book):
    book.title("목 차").text(*(entry + " ........ 3" for entry in TITLES[:-1]))
    book.page().text(TITLES[-1] + " ........ 3").title("유의사항").text(
        *(f"{n}번 서류를 받으셔야 합니다." for n in range(4))
    )
    pdf = with_policy(book).read()
    assert find_contents_pages(pdf) == [1, 2]
    assert [entry.jo for entry in read_entries(pdf, [1, 2])] == TITLES


def test_untitled_contents_are_found_after_a_guides_own_and_its_finder(book):
    book.title("목차").text(*(f"{title} ........ 2" for title in ("약관이란", "핵심 항목", "꿀팁")))
    book.page().title("핵심 항목 쉽게 찾기").text(*(entry + " ........ 4" for entry in TITLES[2::2]))
    book.page().text(*(entry + " ........ 4" for entry in TITLES))
    assert find_contents_pages(with_policy(book).read()) == [1, 3]


@pytest.mark.parametrize("misread", [("3-2. 휴대품 특별약관",), ("3-2. 휴대", "품 특별약관")])
def test_riders_that_continue_a_numbering_are_siblings_whatever_the_contents_say(book, misread):
    riders = ["3-1. 지연 특별약관", "3-2. 휴대품 특별약관", "3-3. 배상 특별약관", "3-4. 여권 특별약관"]
    book.title("구름보험 보통약관").articles(1, 2)
    for rider in riders:
        book.title(rider).articles(1)
    levels = [riders[:1], misread, *([*misread, rider] for rider in riders[2:])]
    pdf = book.read()
    sections = build_tree(content_of(pdf, locate(pdf, entries=[Entry(*path) for path in levels]))).sections
    assert [section.path for section in sections if section.title in riders] == [(rider,) for rider in riders]
