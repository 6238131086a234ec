import pytest

FEES = [["Item", "Limit", "Excess"], ["Frame", "$1,000", "$50"], ["Helmet", "$100", ""], ["Lamp", "", "$10"]]


def test_text_in_columns_is_a_table_and_an_empty_cell_keeps_its_place(book, columns, read):
    book.text("We pay up to these limits.")
    lines = read(columns(FEES).text("Nothing else is paid for under this plan, whatever its cause may be."))
    assert lines[1:-1] == [FEES[0], "---", *FEES[1:]]
    assert lines[-1].startswith("Nothing else")


def test_a_korean_table_needs_no_figures(columns, read):
    rows = [["구분", "국내", "해외"], ["상해", "보상", "보상"], ["질병", "보상", "면책"], ["배상", "면책", "보상"]]
    assert read(columns(rows)) == [rows[0], "---", *rows[1:]]


def test_a_groups_label_belongs_to_the_rows_under_it(columns, read):
    rows = [["구분", "항목", "한도"], ["상해", "입원", "5천만원"], ["", "통원", "25만원"], ["질병", "입원", "3천만원"]]
    assert read(columns(rows, xs=(50, 90, 130)))[3] == ["상해", "통원", "25만원"]


def test_a_wrapped_cell_stays_in_its_row(columns, read):
    rows = [FEES[0], ["Frame and", "$1,000", "$50"], ["front fork"], ["Parts that are"], ["not fitted", "$90", "$5"]]
    assert read(columns([*rows, FEES[2]], step=12))[2:4] == [
        ["Frame and front fork", "$1,000", "$50"],
        ["Parts that are not fitted", "$90", "$5"],
    ]


def test_a_label_over_a_group_of_columns_belongs_to_each(book, columns, read):
    columns([["", "Members", "Guests"]], xs=(50, 185, 345))
    rows = [["Box", "Dry", "Cold", "Dry", "Cold"], ["Small", "5.00", "9.00", "6.00", "9.50"], ["Big", *"8294"]]
    assert read(columns(rows, xs=(50, 160, 240, 320, 400)))[:4] == [
        ["Box", "Members", "Members", "Guests", "Guests"],
        rows[0],
        "---",
        rows[1],
    ]


def test_figures_that_stand_close_together_are_cut_apart_and_leaders_go(columns, read):
    rows = [["Year", "Low", "High"], ["First ............", "1,360", "1,440"], ["Second .......", "2,720", "2,880"]]
    assert read(columns(rows, xs=(50, 150, 181)))[2:] == [["First", "1,360", "1,440"], ["Second", "2,720", "2,880"]]


def test_a_table_beside_a_column_of_prose_takes_none_of_it(book, columns, read):
    prose = "and so the words of this column go on to fill it"
    book.text(*[prose] * 12, x=260)
    book.y = 110
    book.text(*[prose] * 5)
    lines = read(columns(FEES, xs=(50, 130, 200)))
    assert [line for line in lines if isinstance(line, list)] == FEES


@pytest.mark.parametrize(
    "rows",
    [
        [["Title", "Page"], ["Scope", "3"], ["Claims", "5-6"], ["Refunds", "9"]],
        [["1.", "Loss by fire"], ["2.", "Loss by theft"], ["3.", "Loss by flood"]],
        [["1. 진찰", "2. 약제", "3. 수술"], ["4. 재활", "5. 입원", "6. 간호"], ["7. 이송", "8. 검사", "9. 처치"]],
        [["계약일", "종료일", "재개일"], ["(2020. 1. 1.)", "(2020. 9. 1.)", "(2021. 1. 1.)"], ["시작", "끝", "다시"]],
        [["Phone", "555 0100"], ["Fax", "555 0101"], ["Telex", "555 0102"]],
    ],
    ids=["contents", "list", "items side by side", "timeline", "labels with no header"],
)
def test_other_text_in_columns_is_no_table(columns, read, rows):
    assert not any(isinstance(line, list) for line in read(columns(rows)))


def test_the_points_of_a_timeline_are_read_one_after_the_other(columns, read):
    book = columns([["Start", "End", "Renewal"], ["(2020. 1. 1.)", "(2020. 9. 1.)", "(2021. 1. 1.)"]])
    assert read(book) == ["Start (2020. 1. 1.) / End (2020. 9. 1.) / Renewal (2021. 1. 1.)"]


def test_justified_prose_is_no_table(book, read):
    book.page()
    for words in (
        ["보험", "가액이란", "재산의", "값"],
        ["으로", "사고에서", "생기는", "큰"],
        ["손해액", "금액이며", "회사", "낸"],
    ):
        x = 50
        for word in words:
            book.at(x, book.y, word)
            x += 10 * len(word) + 18
        book.y += 16
    assert not any(isinstance(line, list) for line in read(book))
