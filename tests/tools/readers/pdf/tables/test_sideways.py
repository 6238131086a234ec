import pytest

ROWS = [["Item", "Limit", "Excess"], ["Parts", "$500", "$50"], ["Labour", "$300", "$20"]]
PROSE = "This plan covers the repair of the boiler that is named in the schedule."


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("angle", [90, 270])
def test_a_table_on_its_side_is_read_along_its_rows_and_keeps_its_place_on_the_page(book, read, angle, ruled):
    book.text(PROSE)
    for r, row in enumerate(ROWS):
        for c, text in enumerate(row):
            x, y = (114 + 20 * r, 536 - 80 * c) if angle == 90 else (146 - 20 * r, 304 + 80 * c)
            book.at(x, y, text, rotate=angle)
    for n in range(4) if ruled else ():
        book.rule(100 + 20 * n, 300, 100 + 20 * n, 540).rule(100, 300 + 80 * n, 160, 300 + 80 * n)
    assert read(book) == [PROSE, ROWS[0], "---", *ROWS[1:]]
    (section,) = book.parse().sections
    box = section.lines[-1].box
    assert book.sheet.search_for("$20")[0].intersects((box.x0 * 500, box.y0 * 700, box.x1 * 500, box.y1 * 700))


def test_turned_labels_do_not_turn_an_upright_table(book, boxes, read):
    book.page().at(50, 70, PROSE)
    xs = range(150, 390, 40)
    boxes((50, 100, 150, 170, "Item"), (50, 170, 150, 190, "Parts"), *((x, 170, x + 40, 190, "$5") for x in xs))
    for x in xs:
        boxes((x, 100, x + 40, 170)).at(x + 15, 165, "Plan", rotate=90).at(x + 15, 125, f"{x}", rotate=90)
    assert read(book)[-1] == ["Parts", *["$5"] * 6]
