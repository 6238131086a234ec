import pymupdf

from tools.readers.pdf.headings.outline import locate

TEXT = "We will pay for the loss up to the limit that is shown in the schedule."


def test_larger_type_holds_smaller_and_the_documents_title_holds_nothing(book):
    book.page().heading("Kettle Guide", size=24).text(TEXT).title("Using it").text(TEXT).heading("Boiling").text(TEXT)
    parsed = book.title("Care").text(TEXT).parse()
    assert [(section.path, section.kind) for section in parsed.sections] == [
        (("Kettle Guide",), "front_matter"),
        (("Using it",), "body"),
        (("Using it", "Boiling"), "body"),
        (("Care",), "body"),
    ]


def test_numbers_give_the_depth_where_the_type_is_the_same(book):
    for title in ["1. Cover", "1.1 Bags", "1. Lost", "2. Late", "1.2 Delay", "2. Claims"]:
        book.heading(title).text(TEXT)
    assert [len(path) for path in book.paths()] == [1, 2, 3, 3, 2, 1]


def test_numbered_clauses_are_found_in_a_document_with_one_type(book):
    book.text("1. COVER", TEXT, "1.1 Baggage", TEXT, "2. CLAIMS", TEXT)
    assert book.paths() == [("1. COVER",), ("1. COVER", "1.1 Baggage"), ("2. CLAIMS",)]


def test_a_bold_term_that_runs_into_its_text_is_a_heading(book):
    book.heading("1. Definitions").text(TEXT).at(50, 160, "1.1 Trip", bold=True).at(
        90, 160, "means a journey abroad. " + TEXT
    )
    assert book.sections()["1.1 Trip"].text.startswith("means a journey")


def test_a_part_takes_its_title_from_the_next_line_and_a_schedule_is_an_appendix(book):
    book.heading("PART I", "GENERAL").heading("Section 1 Scope").text(TEXT).heading("Schedule 1 Rates").text(TEXT)
    assert [(section.path, section.kind) for section in book.parse().sections] == [
        (("PART I GENERAL",), "body"),
        (("PART I GENERAL", "Section 1 Scope"), "body"),
        (("Schedule 1 Rates",), "appendix"),
    ]


def test_a_note_in_the_margin_titles_the_clause_beside_it(book):
    book.page(600)
    for number, note in enumerate([("Right to", "travel."), ("Right to", "rest.")], 1):
        book.at(420, book.y, note[0], size=8).at(420, book.y + 9, note[1], size=8).text(f"{number}. {TEXT}", TEXT, TEXT)
    assert [(s.title, s.text[:6]) for s in book.parse().sections] == [
        ("1. Right to travel", "We wil"),
        ("2. Right to rest", "We wil"),
    ]


def test_a_bold_address_is_not_a_row_of_headings(book):
    book.title("Cover").text(TEXT).title("Contact").text(TEXT).heading(
        "Cloud Mutual", "Harbour Street", "Valletta"
    ).text(TEXT)
    assert book.paths() == [("Cover",), ("Contact",)]


def test_with_no_structure_the_pages_are_the_sections(book):
    book.text(TEXT).page().page().text("Nothing more is promised.")
    assert locate(book.read()).headings == ()
    assert [(section.title, section.kind) for section in book.parse().sections] == [("p.1", "page"), ("p.3", "page")]


def with_steps(book, steps):
    for bold, rest in steps:
        book.at(50, book.y, bold, bold=True).text(rest, x=52 + pymupdf.get_text_length(bold, "hebo", 10))
    return book


def test_a_step_that_starts_with_bold_words_is_no_heading(book):
    with_steps(book.title("Cleaning"), [("1. Open", " the cover."), ("2. Rinse", " the tray.")]).text(TEXT)
    assert book.title("Storing").text(TEXT).paths() == [("Cleaning",), ("Storing",)]


def test_steps_with_bold_sentences_are_known_by_counting_from_one_again(book):
    for title in ("Cleaning", "Storing"):
        with_steps(book.title(title), [("1. Unplug it.", " Wait a minute."), ("2. Dry it.", " Use a cloth.")]).text(
            TEXT
        )
    assert book.paths() == [("Cleaning",), ("Storing",)]
