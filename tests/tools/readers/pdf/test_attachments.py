import pytest

from tools.core.errors import InputError
from tools.readers.pdf.render import render_page


@pytest.fixture
def attach(book):
    def attach(files, *, portfolio):
        book.text("Open this in a viewer that shows portfolios.")
        for name, text in files.items():
            book.document.embfile_add(name, type(book)().text(text).content() if name.endswith(".pdf") else b"PK")
        if portfolio:
            book.document.xref_set_key(book.document.pdf_catalog(), "Collection", "<</Type/Collection>>")
        return book

    return attach


def test_a_portfolio_is_read_as_the_pdfs_in_it_and_its_other_files_are_named(attach):
    book = attach({"a.pdf": "Main terms.", "b.pdf": "A rider.", "rates.xlsx": ""}, portfolio=True)
    pdf = book.read()
    assert [page.text for page in pdf.pages] == ["Main terms.", "A rider."]
    assert "a.pdf from page 1, b.pdf from page 2" in pdf.warnings[0]
    assert pdf.warnings[1].startswith("book.pdf: Attached files were not read: rates.xlsx.")
    assert render_page(book.content(), 2).startswith(b"\x89PNG")


def test_a_portfolio_with_no_pdf_is_refused(attach):
    with pytest.raises(InputError, match=r"^book\.pdf is a portfolio with no readable PDF in it.*rates\.xlsx"):
        attach({"rates.xlsx": ""}, portfolio=True).read()


def test_the_attachments_of_an_ordinary_pdf_are_named(attach):
    pdf = attach({"rider.pdf": "A rider."}, portfolio=False).read()
    assert len(pdf.pages) == 1
    assert pdf.warnings[0].startswith("book.pdf: Attached files were not read: rider.pdf.")
