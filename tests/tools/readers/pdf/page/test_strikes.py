import pytest

SENTENCE = "부담금은 3만원 5만원입니다."  # the old figure runs from 100 to 130


def annotate_line(sheet):
    sheet.add_line_annot((100, 106.5), (130, 107))


@pytest.mark.parametrize(
    "strike",
    [
        lambda sheet: sheet.draw_line((100, 106.5), (130, 106.5), color=(1, 0, 0)),
        lambda sheet: sheet.draw_rect((99, 106, 131, 106.7), color=None, fill=(0, 0, 0)),
        lambda sheet: [sheet.draw_line((100, y), (130, y), width=0.4) for y in (105.5, 107.5)],
        lambda sheet: [sheet.draw_line((x, 107), (x + 10, 107)) for x in (100, 110, 120)],
        lambda sheet: sheet.add_strikeout_annot(sheet.search_for("3만원")),
        lambda sheet: sheet.draw_line((100, 107), (130, 107), width=2),
        lambda sheet: sheet.add_ink_annot([[(100, 107), (110, 106), (120, 107.5), (130, 106)]]),
        annotate_line,
    ],
)
def test_struck_words_are_left_out_with_a_warning(book, strike):
    strike(book.text(SENTENCE).sheet)
    pdf = book.read()
    assert pdf.pages[0].text == "부담금은 5만원입니다."
    assert pdf.warnings[0].startswith("Struck-out words were left out, as not in force: page 1 of book.pdf.")


def test_a_wholly_struck_item_goes(book):
    book.text("1. Fire", "2. Flood", "3. Theft").rule(50, 123, 86, 123)
    assert book.lines() == ["1. Fire", "3. Theft"]


@pytest.mark.parametrize(
    "draw",
    [
        lambda book: book.rule(100, 111, 130, 111),
        lambda book: book.rule(100, 100.5, 130, 100.5),
        lambda book: book.rule(20, 107, 480, 107),
        lambda book: book.sheet.add_underline_annot(book.sheet.search_for("3만원")),
    ],
    ids=["underline", "overline", "rule across the page", "underline annotation"],
)
def test_other_lines_strike_nothing(book, draw):
    draw(book.text(SENTENCE))
    assert book.lines() == [SENTENCE]
