import pymupdf
import pytest

from tests.support.documents import parse_pdf
from tools.core.errors import InputError, NotFoundError
from tools.document.geometry import Box
from tools.readers.pdf import reader
from tools.readers.pdf.ocr_data import find_tesseract
from tools.readers.pdf.page.glyphs import name_glyphs, private_code
from tools.readers.pdf.pages import Line, Style, span_lines
from tools.readers.pdf.reader import get_info
from tools.readers.pdf.render import render_page


def test_characters_stored_out_of_order_are_read_by_position(book):
    book.page().at(50, 110, "제").at(66, 110, "조").at(80, 110, "목적").at(60, 110, "1").at(76, 110, "(").at(
        100, 110, ")"
    )
    assert book.lines() == ["제1조(목적)"]


def test_a_gap_is_a_space_where_the_file_stores_none(book):
    book.page().at(50, 110, "보험금을").at(95, 110, "드립니다")
    assert book.lines() == ["보험금을 드립니다"]


def test_text_printed_twice_is_read_once_as_bold(book):
    (line,) = book.page().at(50, 110, "지급사유").at(50.3, 110, "지급사유").read().pages[0].lines
    assert (line.text, line.style.bold) == ("지급사유", True)


def test_outlined_text_is_bold_and_the_rest_of_its_line_is_not(book):
    page = book.page().at(50, 110, "가입대상", bold=True).at(95, 110, "누구나").read().pages[0]
    assert [(span.line, span.text, span.bold) for span in span_lines(page)] == [(1, "가입대상 누구나", True)]
    assert page.lines[0].lead == len("가입대상")


def test_a_raised_digit_does_not_join_the_number_beside_it(book):
    book.page().at(50, 110, "Limit 500").at(90.6, 106.5, "2", size=6)
    assert book.lines() == ["Limit 500²"]


def test_a_slanted_watermark_is_left_out(book):
    book.text("Cover starts today.").at(100, 300, "DRAFT", size=40, morph=(pymupdf.Point(100, 300), pymupdf.Matrix(30)))
    assert book.lines() == ["Cover starts today."]


def test_private_glyphs_become_the_circled_numbers_that_their_order_shows():
    one, two, three = (private_code("Font", glyph) for glyph in (9, 4, 30))
    texts = [f"{one}가", f"{two}나", f"{three}제{one}항", f"{one}다", f"{two}라", "\U000f02b4마", "\uf09f바"]
    lines = [Line(1, text, 0, 0, 1, 1, Style("Font", 10, False, 0), len(text)) for text in texts]
    name_glyphs(lines)
    assert [line.text for line in lines] == ["① 가", "② 나", "③ 제①항", "① 다", "② 라", "④ 마", "• 바"]


def test_two_columns_are_read_one_after_the_other_though_stored_row_by_row(book):
    book.page().at(150, 80, "A title that crosses both of the columns")
    for row in range(6):
        book.at(50, 110 + 16 * row, f"left column line {row} goes on a long way")
        book.at(260, 110 + 16 * row, f"right column line {row} goes on a long way")
    assert [line.split()[0] for line in book.lines()] == ["A"] + ["left"] * 6 + ["right"] * 6


def test_the_wide_spaces_of_a_justified_line_make_no_columns(book):
    wide = "An opening line that runs right across the page from one margin to the other one"
    book.text(wide, "the second line starts here and", "and the third line ends it.", wide)
    book.at(220, 126, "goes").at(280, 126, "right").at(350, 126, "across")
    assert book.lines()[1:3] == ["the second line starts here and goes right across", "and the third line ends it."]


def test_labels_and_their_values_are_read_across(book):
    book.page()
    for row, (label, value) in enumerate(
        [("Insurer", "Cloud Mutual"), ("Term", "One year"), ("Area", "Worldwide")] * 2
    ):
        book.at(50, 110 + 16 * row, label).at(250, 110 + 16 * row, value)
    assert book.lines()[:2] == ["Insurer Cloud Mutual", "Term One year"]


def test_a_box_stored_last_is_read_where_it_stands(book):
    book.page().at(50, 110, "Before.").at(50, 200, "After.").at(60, 155, "Inside.")
    book.sheet.draw_rect((50, 140, 400, 170))
    assert book.lines() == ["Before.", "Inside.", "After."]


@pytest.mark.parametrize(
    ("footer", "labels"),
    [
        ("- {} -", ["7", "8", "9"]),
        ("특약-{}", ["특약-7", "특약-8", "특약-9"]),
        ("Cloud Cover 2026 | {}", ["7", "8", "9"]),
    ],
)
def test_running_headers_tabs_and_footers_leave_only_the_page_label(book, footer, labels):
    texts = ["The first page says one thing.", "Another page says something else.", "The last page has the final word."]
    for number, text in enumerate(texts, 7):
        book.page().at(50, 40, "Cloud Travel Policy", size=8).at(200, 670, footer.format(number), size=8)
        book.at(480, 110, "별").at(480, 122, "표").text(text)
    pages = book.read().pages
    assert [page.text for page in pages] == texts
    assert [page.label for page in pages] == labels


def test_a_clause_that_every_rider_repeats_in_one_place_is_not_a_header(book):
    for _ in range(4):
        book.page().article("제1조(준용규정)", "보통약관을 따릅니다.")
    assert book.lines(page=3) == ["제1조(준용규정)", "보통약관을 따릅니다."]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_boxes_are_on_the_page_as_it_is_shown(book, rotation):
    book.text("This sentence is long enough to show which way is up.").sheet.set_rotation(rotation)
    (section,) = book.parse().sections
    box = section.lines[0].box
    ink = book.sheet.search_for(section.text)[0] * book.sheet.rotation_matrix
    shown = book.sheet.rect
    expected = (ink.x0 / shown.width, ink.y0 / shown.height, ink.x1 / shown.width, ink.y1 / shown.height)
    assert (box.x0, box.y0, box.x1, box.y1) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    ("content", "reason"), [(b"", "is empty"), (b"<html>", "is not a PDF"), (b"%PDF-1.7\nnonsense", "is damaged")]
)
def test_an_unusable_file_is_refused_in_one_line(content, reason):
    with pytest.raises(InputError, match=rf"^bad\.pdf {reason}[^\n]*$"):
        parse_pdf(content, name="bad.pdf")


def test_a_password_is_a_reason_only_when_it_is_needed_to_open_the_file(book):
    book.text("secret")
    with pytest.raises(InputError, match="locked with a password"):
        get_info(book.content(encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="x"), name="a.pdf")
    assert get_info(book.content(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="x"), name="a.pdf").page_count == 1


@pytest.mark.parametrize(("limit", "value"), [("MAX_PAGES", 1), ("MAX_BYTES", 100)])
def test_a_file_past_a_limit_is_refused(book, monkeypatch, limit, value):
    monkeypatch.setattr(reader, limit, value)
    with pytest.raises(InputError, match="over the limit"):
        get_info(book.page().page().content(), name="a.pdf")


@pytest.fixture
def scanned(book):
    book.page(300, 200).text("Baggage is covered abroad.", x=45, size=14)
    scan = pymupdf.open()
    scan.new_page(width=300, height=200).insert_image((0, 0, 300, 200), pixmap=book.sheet.get_pixmap(dpi=150))
    return scan.tobytes()


def test_a_scan_is_named_in_a_warning_when_ocr_is_not_there(scanned, monkeypatch, tmp_path):
    monkeypatch.setenv("TESSDATA_PREFIX", str(tmp_path))
    parsed = parse_pdf(scanned, name="scan.pdf")
    assert parsed.sections == ()
    assert "page 1" in parsed.warnings[0] and "gakju fetch-ocr" in parsed.warnings[0]


def test_a_scan_is_read_by_ocr_and_says_so(scanned):
    tesseract = find_tesseract([])
    if not tesseract or "eng" not in tesseract.languages:
        pytest.skip("needs Tesseract's English data")
    parsed = parse_pdf(scanned, name="scan.pdf")
    assert [section.text for section in parsed.sections] == ["Baggage is covered abroad."]
    assert parsed.warnings[0].startswith("Read by OCR")
    assert parsed.title == "scan"


def test_a_backdrop_is_not_a_scan(book):
    book.page().picture(0, 0, 500, 700).text("Short.").page().picture(0, 0, 500, 700)
    assert book.read().warnings == ()


def test_a_page_or_a_part_of_it_is_rendered(book):
    content = book.text("x").content()
    whole, part = (pymupdf.Pixmap(render_page(content, 1, clip)) for clip in (None, Box(1, 0, 0, 0.5, 0.25)))
    assert ((whole.width, whole.height), (part.width, part.height)) == ((1000, 1400), (500, 350))
    with pytest.raises(NotFoundError, match="no page 2"):
        render_page(content, 2)
