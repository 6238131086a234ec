import pytest

from nodes.toc_parser.prompts import show_window
from tools.readers.pdf.pages import Line, Page, Style


def page_of(texts):
    return Page(7, 400, 600, [Line(7, text, 0, 0, 1, 1, Style("Sans", 9, False, 0), 0) for text in texts])


@pytest.mark.parametrize("count", range(1, 19))
def test_a_short_page_is_shown_whole(count):
    texts = [f"line {number}" for number in range(count)]

    assert show_window([page_of(texts)]).split("\n")[1:-1] == texts


def test_a_dense_page_is_a_short_digest_that_keeps_its_ends_and_its_page_numbers():
    shown = show_window([page_of(f"제{n}조({'긴 제목' * 30}) {'·' * 50} {n + 100}" for n in range(1, 201))])

    assert len(shown) < 1300
    assert '<page number="7" lines="200">\n제1조(' in shown
    assert shown.endswith(".... 300\n</page>")
