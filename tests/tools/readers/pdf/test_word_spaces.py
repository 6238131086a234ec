from tools.readers.pdf.page.glyphs import name_glyphs
from tools.readers.pdf.pages import Line, Style
from tools.readers.pdf.paragraphs.word_spaces import Spacing


def test_spaces_between_all_letters_give_way_to_spaces_between_words(book):
    book.page(width=600).text(" ".join("받은날부터15일이내에3만원을드립니다."))
    assert book.lines() == ["받은 날부터 15일 이내에 3만원을 드립니다."]


def test_wider_gaps_part_the_words_of_a_letter_spaced_line(book):
    assert book.text(" ".join("Cancel within 14 days")).lines() == ["Cancel within 14 days"]


def test_a_spread_word_is_closed_up_but_short_words_are_not(book):
    book.text("이때 보 험 기 간 안에만 드립니다.", "가입자는 그 중 한 명 이상을 정합니다.")
    assert book.lines() == ["이때 보험기간 안에만 드립니다.", "가입자는 그 중 한 명 이상을 정합니다."]


def test_a_stored_space_that_takes_no_room_parts_no_word(book):
    assert book.page().at(50, 110, "자기부 ").at(80, 110, "담금은 없습니다.").lines() == ["자기부담금은 없습니다."]


def test_a_row_of_digits_keeps_its_spaces(book):
    assert book.text("1 2 3 4 5 6 7 8 9").lines() == ["1 2 3 4 5 6 7 8 9"]


def joined(*texts):
    lines = [Line(1, text, 0, 0, 1, 1, Style("Font", 10, False, 0), len(text)) for text in texts]
    name_glyphs(lines)
    return Spacing(lines).join(lines)


def test_a_soft_hyphen_at_a_lines_end_goes():
    assert joined("your reim\xad", "bursement") == "your reimbursement"
    assert joined("자기부\xad", "담금") == "자기부담금"


def test_a_soft_hyphen_stays_in_a_number_and_in_a_word_that_the_document_hyphenates():
    assert joined("call 1588\xad", "0100") == "call 1588-0100"
    assert joined("third\xadparty or third\xad", "party") == "third-party or third-party"


def test_a_space_with_no_width_does_not_part_a_word():
    assert joined("자기\u200b부담\ufeff금") == "자기부담금"
