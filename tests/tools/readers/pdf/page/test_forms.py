import pymupdf
import pytest


def add_field(book, kind, area, value):
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.rect, field.field_value = kind, str(area), pymupdf.Rect(area), value
    field.text_fontsize, field.border_color = 10, (0, 0, 0)
    book.sheet.add_widget(field)


def test_a_filled_field_is_read_where_it_stands(book):
    book.text("Sum insured: ________ a year")
    add_field(book, pymupdf.PDF_WIDGET_TYPE_TEXT, (112, 99, 155, 114), "$5,000")
    assert book.lines() == ["Sum insured: $5,000 a year"]


def test_check_boxes_say_whether_they_are_ticked(book):
    book.text("Theft", "Flood", x=66)
    for top, ticked in ((101, True), (117, False)):
        add_field(book, pymupdf.PDF_WIDGET_TYPE_CHECKBOX, (50, top, 60, top + 10), ticked)
    assert book.parse().sections[0].text == "☑ Theft\n☐ Flood"


@pytest.mark.parametrize(
    "tick",
    [
        lambda sheet: sheet.insert_text((51, 109), "3", fontname="zadb", fontsize=10),
        lambda sheet: sheet.draw_polyline([(52, 106), (55, 109), (59, 102)]),
    ],
)
def test_the_boxes_of_a_flattened_form_are_read_too(book, tick):
    book.text("Theft", "Flood", x=66)
    for top in (101, 117):
        book.sheet.draw_rect((50, top, 60, top + 10))
    tick(book.sheet)
    assert book.lines() == ["☑ Theft", "☐ Flood"]


def test_comments_and_stamps_are_not_the_documents_text(book):
    sheet = book.text("The excess is $60.").sheet
    sheet.add_freetext_annot((150, 98, 300, 114), "Should be $90?", fill_color=(1, 1, 0))
    sheet.add_text_annot((300, 100), "Ask legal")
    sheet.add_stamp_annot((50, 150, 250, 200))
    assert book.lines() == ["The excess is $60."]


def test_a_correction_typed_over_words_takes_their_place(book):
    sheet = book.text("The excess is $600").sheet
    sheet.add_freetext_annot(sheet.search_for("$600")[0], "$75", fontsize=10, fill_color=(1, 1, 1))
    assert book.lines() == ["The excess is $75"]
