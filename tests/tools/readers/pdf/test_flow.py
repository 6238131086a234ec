FULL = "회사는 여행 중에 생긴 사고로 피보험자가 입은 "


def text_of(book):
    return "\n".join(section.text for section in book.parse().sections)


def test_a_broken_korean_word_is_mended_and_a_wrap_between_words_keeps_its_space(book):
    book.text(FULL + "손해", "액과 그 밖에 꼭 필요하였다고 보는 모든 비용을 ", "드립니다.")
    assert text_of(book) == FULL + "손해액과 그 밖에 꼭 필요하였다고 보는 모든 비용을 드립니다."


def test_without_spaces_at_line_ends_the_documents_own_words_decide(book):
    book.text(
        "손해액은 실제 비용을 말합니다.",
        FULL + "손해",
        "액과 그 밖에 꼭 필요하였다고 보는 그 모든 실제",
        "비용을 드립니다.",
    )
    assert text_of(book).endswith("손해액과 그 밖에 꼭 필요하였다고 보는 그 모든 실제 비용을 드립니다.")


def test_each_item_is_a_line_but_a_wrapped_verb_ending_is_no_item(book):
    book.text("1. " + FULL + "것입니", "다. 다만 뺍니다.", "가. 고의", "나. 전쟁")
    assert text_of(book).split("\n") == ["1. " + FULL + "것입니다. 다만 뺍니다.", "가. 고의", "나. 전쟁"]


def test_an_english_hyphen_stays_only_where_it_belongs_to_the_word(book):
    book.text(
        "We pay for treatment.",
        "We pay the cost of any urgent treat-",
        "ment, but never for any old and pre-",
        "existing illness.",
    )
    assert text_of(book).endswith("urgent treatment, but never for any old and pre-existing illness.")


def test_a_wrapped_cross_reference_is_no_item(book):
    book.text("Damage from misuse is described in section", "1.1. However, we may help.")
    assert text_of(book) == "Damage from misuse is described in section 1.1. However, we may help."


def test_every_box_holds_exactly_its_slice_of_the_text(book):
    book.heading("제1조(목적)").text(FULL + "손해", "액을 드립니다.").table(
        [["구분", "금액"], ["입원", "3만원"]]
    ).articles(2)
    section = book.sections()["제1조(목적)"]
    pieces = [section.text[line.start : line.end] for line in section.lines]
    assert pieces == [FULL + "손해", "액을 드립니다.", "구분", "금액", "입원", "3만원"]
    for piece, line in zip(pieces, section.lines, strict=True):
        area = (line.box.x0 * 500, line.box.y0 * 700 + 3, line.box.x1 * 500, line.box.y1 * 700 - 3)
        assert book.sheet.get_textbox(area).strip() == piece


def test_a_table_becomes_markdown_with_its_merged_labels_on_every_row(book):
    book.page().table(
        [["Cover", "Case", "Limit"], ["Bags", "Lost", "500"], [None, "Late | wet", "100"]], xs=(50, 150, 300, 450)
    )
    (section,) = book.parse().sections
    assert section.has_table
    assert section.text.split("\n") == [
        "| Cover | Case | Limit |",
        "| --- | --- | --- |",
        "| Bags | Lost | 500 |",
        r"| Bags | Late \| wet | 100 |",
    ]


def test_a_table_ruled_only_between_rows_is_a_table(book):
    book.page().table([["Cover", "Limit"], ["Bags", "500"], ["Delay", "100"]], upright=False)
    assert text_of(book).endswith("| Bags | 500 |\n| Delay | 100 |")


def test_items_and_rates_listed_in_one_pair_of_cells_get_a_row_each(book):
    book.page().table([["장해", "지급률"], [["1) 두 눈", "2) 한 눈", "3) 한 귀"], ["100", "50", "25"]]])
    assert text_of(book).split("\n")[2:] == ["| 1) 두 눈 | 100 |", "| 2) 한 눈 | 50 |", "| 3) 한 귀 | 25 |"]


def test_a_table_is_joined_across_pages_without_its_repeated_header(book):
    book.article("제1조(한도)").table([["구분", "금액"], ["입원", "3만원"]])
    book.page().table([["구분", "금액"], ["통원", "1만원"]]).articles(2)
    section = book.sections()["제1조(한도)"]
    assert section.text.split("\n")[1:] == ["| 구분 | 금액 |", "| --- | --- |", "| 입원 | 3만원 |", "| 통원 | 1만원 |"]
    assert (section.page_start, section.page_end) == (1, 2)


def test_a_cell_that_holds_a_whole_clause_stays_text_with_an_item_a_line(book):
    items = [f"{number}. 비용을 드립니다." for number in range(1, 7)]
    (section,) = book.page().table([["종목", "내용"], ["상해", items]], xs=(50, 120, 450)).parse().sections
    assert section.text.split("\n")[-7:] == ["상해", *items]
    assert section.has_table


def test_the_words_table_and_figure_make_neither(book):
    (section,) = book.text("See Table 1 and Figure 2 | below.").parse().sections
    assert (section.has_table, section.pictures) == (False, ())


def test_a_figure_has_its_caption_and_belongs_to_the_section_around_it(book):
    book.title("Setup").text("Plug it in.").picture(50, 170, 250, 280)
    book.y = 295
    sections = book.text("Figure 1. The plug").title("Care").text("Wipe it.").sections()
    assert [figure.caption for figure in sections["Setup"].pictures] == ["Figure 1. The plug"]
    assert sections["Care"].pictures == ()


def test_a_footnote_goes_with_the_article_that_carries_its_mark(book):
    book.article("제1조(목적)", "회사는 사고가 나면 가지급금1)을 먼저 드립니다.").articles(2).rule(50, 560, 150, 560)
    sections = book.at(50, 574, "1) 미리 드리는 돈입니다.", size=8).sections()
    assert sections["제1조(목적)"].text.endswith("\n1) 미리 드리는 돈입니다.")
    assert "미리" not in sections["제2조(조항다)"].text
