import pymupdf
import pytest

ROWS = [["Item", "Basic", "Plus"], ["Boiler", "", ""], ["Pipes", "", ""]]
XS = (50, 200, 300, 400)


def tick(page, x, y, color=(0, 0.5, 0), scale=1):
    corners = [(x + scale * dx, y + scale * dy) for dx, dy in ((-5, 0), (-1.5, 4), (5, -5))]
    page.draw_polyline(corners, color=color, width=1.5)


def cross(page, x, y):
    for side in (-4, 4):
        page.draw_line((x - 4, y - side), (x + 4, y + side), color=(0.8, 0, 0), width=1.5)


def filled_tick(page, x, y):
    corners = [(x + dx, y + dy) for dx, dy in ((-6, 0), (-4, -2), (-2, 1), (4, -6), (6, -4), (-2, 5))]
    page.draw_polyline(corners, color=None, fill=(0, 0, 0), closePath=True)


def tick_in_a_disc(page, x, y):
    page.draw_circle((x, y), 7.5, color=None, fill=(0, 0.5, 0))
    tick(page, x, y, color=(1, 1, 1), scale=0.7)


def pictured_cross(page, x, y):
    drawn = pymupdf.open().new_page(width=12, height=12)
    cross(drawn, 6, 6)
    page.insert_image((x - 6, y - 6, x + 6, y + 6), pixmap=drawn.get_pixmap(dpi=300))


def ring(page, x, y):
    page.draw_circle((x, y), 4.5, width=1)


def disc(page, x, y):
    page.draw_circle((x, y), 4, color=None, fill=(0, 0, 0))


def triangle(page, x, y):
    page.draw_polyline([(x, y - 5), (x + 5, y + 4), (x - 5, y + 4)], width=1, closePath=True)


def zigzag(page, x, y):
    page.draw_polyline([(x - 5, y - 5), (x + 5, y - 5), (x - 5, y + 5), (x + 5, y + 5)], width=1)


@pytest.mark.parametrize(
    ("shapes", "signs"),
    [((tick, cross, filled_tick, pictured_cross), "✓✗✓✗"), ((tick_in_a_disc, ring, disc, triangle), "✓○●△")],
)
def test_drawn_signs_are_read_as_text(book, read, shapes, signs):
    book.page().table(ROWS, xs=XS)
    for draw, place in zip(shapes, [(220, 143), (320, 143), (220, 165), (320, 165)], strict=True):
        draw(book.sheet, *place)
    assert read(book)[2:] == [["Boiler", *signs[:2]], ["Pipes", *signs[2:]]]


def test_ticks_make_the_columns_of_an_unruled_table(book, columns, read):
    columns(ROWS, xs=XS, step=22)
    for place in [(210, 128), (310, 128), (310, 150)]:
        tick(book.sheet, *place)
    assert read(book)[2:] == [["Boiler", "✓", "✓"], ["Pipes", "", "✓"]]


def test_a_sign_that_cannot_be_named_is_shown_as_unread_and_its_page_is_named(book, read):
    zigzag(book.page().table(ROWS, xs=XS).sheet, 220, 143)
    assert read(book)[2] == ["Boiler", "[?]", ""]
    assert any("page 1" in warning for warning in book.parse().warnings)


def test_a_stroke_through_an_empty_cell_is_no_tick(book, read):
    book.page().table([*ROWS[:2], ["Pipes", "$5", "$9"]], xs=XS).rule(215, 149, 227, 137)
    assert read(book)[2] == ["Boiler", "", ""]


def test_the_dots_of_a_code_are_no_sign(book, read):
    book.page().table(ROWS, xs=XS)
    for x in range(-12, 13, 4):
        for y in range(-8, 9, 4):
            book.sheet.draw_circle((230 + x, 143 + y), 1.4, color=None, fill=(0, 0, 0))
    assert not any(cell in "✓✗●[?]" for row in read(book) for cell in row if cell)


def test_a_drawn_bullet_is_no_sign(book, read):
    book.text("Call us.", "Keep the receipt.", x=70)
    for y in (107, 123):
        tick(book.sheet, 60, y)
    assert read(book) == ["Call us.", "Keep the receipt."]
