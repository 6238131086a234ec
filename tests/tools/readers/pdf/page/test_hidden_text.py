import pymupdf
import pytest

WHITE, NAVY = (1, 1, 1), (0, 0, 0.4)
SENTENCE = "자기부담금은 3만원으로 합니다."
FIGURE = (120, 101, 150, 113)  # where SENTENCE has 3만원


def fill(book, area, color, **options):
    book.sheet.draw_rect(area, color=None, fill=color, **options)


def white_image(book, area):
    pixmap = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 4, 4), False)
    pixmap.clear_with(255)
    book.sheet.insert_image(area, pixmap=pixmap, keep_proportion=False)


@pytest.mark.parametrize(
    "look",
    [{"color": WHITE}, {"color": (0.97, 0.97, 0.98)}, {"render_mode": 3}, {"fill_opacity": 0}, {"size": 0.5}],
    ids=str,
)
def test_text_that_leaves_no_mark_is_left_out(book, look):
    assert book.text("The limit is $50.").at(50, 140, "The limit is $900.", **look).lines() == ["The limit is $50."]


def test_white_text_is_left_out_where_other_text_is_printed_over_it(book):
    book.page().at(50, 110, "The limit is $900.", color=WHITE).at(50, 110, "A claim is paid up to $50.")
    assert book.lines() == ["A claim is paid up to $50."]


def test_text_on_a_banner_is_read_unless_it_has_the_banners_colour(book):
    fill(book.page(), (40, 90, 400, 150), NAVY)
    assert book.at(50, 110, "Seen", color=WHITE).at(50, 135, "Unseen", color=NAVY).lines() == ["Seen"]


def test_white_text_is_read_on_a_dark_picture_and_not_on_a_white_one(book):
    white_image(book.page().picture(40, 90, 400, 120), (40, 130, 400, 160))
    assert book.at(50, 110, "Seen", color=WHITE).at(50, 150, "Unseen", color=WHITE).lines() == ["Seen"]


def annotate_square(book):
    square = book.sheet.add_rect_annot(FIGURE)
    square.set_colors(stroke=WHITE, fill=WHITE)
    square.update()


@pytest.mark.parametrize(
    "cover",
    [
        lambda book: fill(book, FIGURE, WHITE),
        lambda book: fill(book, FIGURE, (1, 1, 0.7)),
        lambda book: fill(book, FIGURE, WHITE, radius=0.2),
        lambda book: white_image(book, FIGURE),
        lambda book: book.sheet.draw_rect(FIGURE, fill=WHITE),
    ],
)
def test_a_figure_typed_on_a_patch_takes_the_place_of_the_one_under_it(book, cover):
    cover(book.text(SENTENCE))
    assert book.at(120, 110, "7만원").lines() == ["자기부담금은 7만원으로 합니다."]


@pytest.mark.parametrize("cover", [lambda book: fill(book, FIGURE, (0, 0, 0)), annotate_square])
def test_blacked_out_and_whited_out_words_are_left_out(book, cover):
    cover(book.text(SENTENCE))
    assert book.lines() == ["자기부담금은 으로 합니다."]


def test_a_highlight_over_words_hides_nothing(book):
    fill(book.text(SENTENCE), FIGURE, (1, 1, 0), fill_opacity=0.4)
    marker = book.text(SENTENCE).sheet.add_rect_annot((50, 117, 200, 129))
    marker.set_colors(fill=(1, 1, 0))
    marker.update(blend_mode=pymupdf.PDF_BM_Multiply)
    assert book.lines() == [SENTENCE, SENTENCE]


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_patch_is_seen_on_a_turned_page(book, rotation):
    fill(book.text(SENTENCE, "This line is long enough to show which way is up."), FIGURE, WHITE)
    book.at(120, 110, "7만원").sheet.set_rotation(rotation)
    assert book.lines()[0] == "자기부담금은 7만원으로 합니다."


@pytest.mark.parametrize("under_the_picture", [False, True])
def test_a_scans_ocr_layer_is_its_text(book, under_the_picture):
    pixmap = type(book)().text("The limit is $50.").sheet.get_pixmap()
    book.page().at(50, 110, "The limit is $50.", render_mode=3)
    book.sheet.insert_image(book.sheet.rect, pixmap=pixmap, overlay=under_the_picture)
    pdf = book.read()
    assert pdf.pages[0].text == "The limit is $50."
    assert "OCR: page 1 of book.pdf." in pdf.warnings[0]
