import pytest

from tools.readers.pdf.pages import Line, Style
from tools.readers.pdf.tables.page_breaks import across_page_breaks

XS = (50, 190, 330, 450)
HEADER = ["품목", "한도", "자기부담금"]
LAMP = ["전조등", "4만원", "5천원"]


def broken(book, above, below):
    book.heading("제1조(한도)").table([HEADER, above], xs=XS)
    return book.page().table(below, xs=XS).heading("제2조(삭제)")


@pytest.mark.parametrize(
    ("below", "row"),
    [
        (
            [HEADER, ["보호하는 장비", "연간 16만원", ""], LAMP],
            ["머리를 보호하는 장비", "8만원, 다만 연간 16만원", "2만원"],
        ),
        ([HEADER, ["머리를 (계속)", "연간 16만원", ""], LAMP], ["머리를", "8만원, 다만 연간 16만원", "2만원"]),
        ([["", "연간 16만원", ""], LAMP], ["머리를", "8만원, 다만 연간 16만원", "2만원"]),
        ([["보호하는 장비", "연간 16만원", ""]], ["머리를 보호하는 장비", "8만원, 다만 연간 16만원", "2만원"]),
        ([["", "연간 16만원", ""]], ["머리를", "8만원, 다만 연간 16만원", "2만원"]),
    ],
    ids=["header repeated", "label repeated", "nothing repeated", "last row", "one cell of the last row"],
)
def test_a_row_that_the_page_cuts_is_one_row(book, read, below, row):
    lines = read(broken(book, ["머리를", "8만원, 다만", "2만원"], below))
    assert lines == [HEADER, "---", row, *([LAMP] if LAMP in below else [])]


def test_a_new_row_with_an_empty_cell_is_not_the_rest_of_the_last(book, read):
    rows = [["헬멧", "8만원", "2만원"], ["전조등", "4만원", ""]]
    assert read(broken(book, rows[0], [HEADER, rows[1]]))[2:] == rows


def test_a_label_that_is_merged_across_the_break_is_on_the_rows_after_it(book, read):
    lines = read(broken(book, ["헬멧", "8만원", "2만원"], [["", "4만원", "1만원"], LAMP]))
    assert lines[3:] == [["헬멧", "4만원", "1만원"], LAMP]


def test_a_label_that_is_printed_again_stays_out_of_a_long_cells_sentence(book, read):
    items = [f"{number}. 비용을 드립니다." for number in range(1, 6)]
    start = "6. 회사는 여행 중에 생긴 사고로 피보험자가 입은 손해를 "
    book.heading("제1조(한도)").table([["종목", "내용"], ["상해", [*items, start]]], xs=(50, 120, 450))
    book.page().table([["종목", "내용"], ["상해", ["모두 드립니다.", *items]]], xs=(50, 120, 450)).heading(
        "제2조(삭제)"
    )
    assert read(book) == ["종목 / 내용", "상해", *items, start + "모두 드립니다.", *items]


def test_so_does_the_header_of_a_table_with_one_column():
    def boxed(text, page, *, bold=False):
        return Line(page, text, 50, 100, 450, 110, Style("f", 10, bold, 0), len(text), boxed=True)

    start, end = boxed("① 치료에 소", 1), boxed("요된 비용", 2)
    header, again = (boxed("보상하지 않는 사항", page, bold=True) for page in (1, 2))
    assert across_page_breaks([header, start, again, end]) == [header, start, end]


def test_a_table_runs_on_from_the_left_of_two_facing_pages_to_the_right(book, read):
    first = [[None if n else "Grade 1", f"{n + 1}. An injury of the first grade"] for n in range(14)]
    book.page(width=900).table([["Grade", "Injury"], *first], xs=(50, 150, 400))
    book.y = 100
    second = [[None if n else "Grade 2", f"{n + 1}. An injury of the second grade"] for n in range(6)]
    book.table([["", "15. The last of the first grade"], *second], xs=(500, 600, 850))
    assert [row[0] for row in read(book)[2:]] == ["Grade 1"] * 15 + ["Grade 2"] * 6
