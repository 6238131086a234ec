import pytest

CLAUSES = [f"{mark} 회사는 비용을 드립니다." for mark in "①②③④⑤"]


def test_a_merged_cell_is_in_every_row_and_column_that_it_spans(boxes, read):
    long = ["A fifth of the loss or $30,", "whichever is more"]
    book = boxes(
        *[(50, 100, 150, 120, "Item"), (150, 100, 220, 120, "Basic"), (220, 100, 290, 120, "Plus")],
        *[(290, 100, 450, 120, "Excess"), (50, 120, 150, 140, "Parts"), (150, 120, 290, 140, "$500")],
        *[
            (290, 120, 450, 160, *long),
            (50, 140, 150, 160, "Labour"),
            (150, 140, 220, 160, "$1"),
            (220, 140, 290, 160, "$2"),
        ],
    )
    assert read(book)[2:] == [["Parts", "$500", "$500", " ".join(long)], ["Labour", "$1", "$2", " ".join(long)]]
    (table,) = book.parse().sections[0].tables
    assert [(cell.row_span, cell.column_span) for cell in table.rows[1]] == [(1, 1), (1, 2), (1, 1), (2, 1)]


def test_both_tiers_are_the_header_and_a_title_across_the_top_is_not(boxes, read):
    book = boxes(
        *[(50, 80, 350, 100, "보관료"), (50, 100, 150, 140, "구분"), (150, 100, 350, 120, "냉장")],
        *[(150, 120, 250, 140, "회원"), (250, 120, 350, 140, "비회원")],
        *[(50, 140, 150, 160, "상자"), (150, 140, 250, 160, "2만원"), (250, 140, 350, 160, "3만원")],
    )
    assert read(book) == [
        "보관료",
        ["구분", "냉장", "냉장"],
        ["구분", "회원", "비회원"],
        "---",
        ["상자", "2만원", "3만원"],
    ]


def test_rules_that_nearly_line_up_put_no_value_under_the_next_header(boxes, read):
    book = boxes(
        (50, 100, 150, 120, "Item"),
        (150, 100, 300, 120, "Limit"),
        (50, 120, 157, 140, "Bags"),
        (157, 120, 300, 140, "$5"),
    )
    assert read(book) == [["Item", "Limit"], "---", ["Bags", "$5"]]


def test_columns_that_only_the_header_rules_hold_for_the_rows(boxes, read):
    book = boxes(
        (50, 100, 150, 120, "Item"),
        (150, 100, 300, 120, "Limit"),
        (50, 120, 300, 140, "Bags"),
        (50, 140, 300, 160, "Cash"),
    )
    assert read(book.at(200, 134, "$500").at(200, 154, "$90"))[2:] == [["Bags", "$500"], ["Cash", "$90"]]


def test_a_label_that_bends_round_its_rows_belongs_to_them(book, boxes, read):
    boxes((50, 100, 200, 120, "Item"), (200, 100, 300, 120, "Limit"), (50, 120, 200, 160, "Theft"))
    boxes((200, 120, 300, 140, "$900"), (60, 140, 200, 160, "Cash"), (200, 140, 300, 160, "$90"))
    assert read(book)[-1] == ["Theft", "Cash", "$90"]


def test_an_amount_that_wraps_is_not_two_rows(boxes, read):
    boxes((50, 100, 150, 120, "병원"), (150, 100, 200, 120, "공제"), (50, 120, 150, 160, "종합병원,", "요양병원"))
    assert read(boxes((150, 120, 200, 160, "1만", "5천원")))[2:] == [["종합병원, 요양병원", "1만 5천원"]]


def test_hairlines_drawn_at_another_scale_are_rules(book, read):
    book.page().at(60, 114, "Item").at(160, 114, "Limit").at(60, 134, "Bags").at(160, 134, "$500")
    lines = [f"1000 {y} m 5000 {y} l S" for y in (12000, 11600, 11200)]
    lines += [f"{x} 12000 m {x} 11200 l S" for x in (1000, 3000, 5000)]
    stream = book.sheet.get_contents()[0]
    drawn = f"q 0.05 0 0 0.05 0 0 cm 12 w {' '.join(lines)} Q ".encode()
    book.document.update_stream(stream, drawn + book.document.xref_stream(stream))
    assert read(book) == [["Item", "Limit"], "---", ["Bags", "$500"]]


def test_a_narrow_cell_breaks_neither_a_word_nor_a_figure(boxes, read):
    book = boxes(
        (50, 100, 80, 120, "형"),
        (80, 100, 120, 120, "한도"),
        (50, 120, 80, 170, *"표준형"),
        (80, 120, 120, 170, "500,0", "00"),
    )
    assert read(book)[2] == ["표준형", "500,000"]


def test_each_clause_stands_under_all_of_its_labels(boxes, read):
    book = boxes(
        *[(50, 100, 100, 120, "종목"), (100, 100, 150, 120, "구분"), (150, 100, 450, 120, "내용")],
        *[(50, 120, 100, 220, "상해"), (100, 120, 150, 200, "해외"), (150, 120, 450, 200, *CLAUSES)],
        *[(100, 200, 150, 220, "국내"), (150, 200, 450, 220, CLAUSES[0])],
    )
    assert read(book) == ["종목 / 구분 / 내용", "상해 해외", *CLAUSES, "상해 국내", CLAUSES[0]]


@pytest.mark.parametrize(
    ("left", "right"), [(110, 440), (106, 449), (100, 450)], ids=["apart", "one side", "both sides"]
)
def test_a_table_inside_a_cell_stays_under_its_paragraph_whether_or_not_their_rules_touch(boxes, read, left, right):
    book = boxes(
        *[
            (50, 100, 100, 120, "종목"),
            (100, 100, 450, 120, "내용"),
            (50, 120, 100, 230, "입원"),
            (100, 120, 450, 230, CLAUSES[0]),
        ],
        *[
            (left, 145, 250, 165, "구분"),
            (250, 145, right, 165, "금액"),
            (left, 165, 250, 185, "병실료"),
            (250, 165, right, 185, "10만원"),
        ],
    )
    assert read(book.at(104, 205, CLAUSES[1])) == [
        "종목 / 내용", "입원", CLAUSES[0], ["구분", "금액"], "---", ["병실료", "10만원"], CLAUSES[1],
    ]  # fmt: skip


def test_two_tables_with_nothing_between_them_keep_their_own_headers(book):
    book.page().table([["Cover", "Limit"], ["Bags", "500"]]).table([["Trip", "Days"], ["Short", "30"]])
    assert [table.rows[0][0].text for table in book.parse().sections[0].tables] == ["Cover", "Trip"]
    assert "| Bags | 500 |\n\n| Trip | Days |" in book.parse().sections[0].text
