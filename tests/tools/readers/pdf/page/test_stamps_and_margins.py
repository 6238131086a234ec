import pytest

BODY = [
    "This plan covers the boiler that is named in",
    "the schedule while it is used in a home.",
    "We pay up to $500.",
]
TOPICS = ["차체", "바퀴", "안장", "헬멧"]


@pytest.mark.parametrize(
    "look",
    [
        {"size": 50, "fill_opacity": 0.3},
        {"size": 50, "color": (0.85, 0.85, 0.85)},
        {"size": 50, "color": (1, 0, 0)},
        {"size": 12, "fill_opacity": 0.3},
    ],
    ids=str,
)
def test_a_level_watermark_is_left_out(book, look):
    assert book.text(*BODY).at(70, 143, "SAMPLE", **look).lines() == BODY


def test_a_large_grey_title_is_no_watermark(book):
    assert book.page().at(50, 70, "Boiler Plan", size=30, color=(0.7, 0.7, 0.7)).text(*BODY).lines()[0] == "Boiler Plan"


def test_what_every_page_has_faint_or_in_small_print_is_furniture(book):
    for topic in TOPICS:
        book.page().text(f"{topic}의 손해를 보상합니다.", "고의는 보상하지 않습니다.")
        book.at(150, 400, "견본", size=30, color=(0.8, 0.8, 0.8)).at(50, 640, "무단 복제를 금합니다.", size=7)
    assert book.lines(page=2) == ["바퀴의 손해를 보상합니다.", "고의는 보상하지 않습니다."]


@pytest.mark.parametrize(("x", "step"), [(30, 1), (450, 1), (30, 5)])
def test_line_numbers_in_a_margin_are_left_out(book, x, step):
    book.text(*BODY * 5)
    for number in range(step, 16, step):
        book.at(x, 94 + 16 * number, str(number))
    assert book.lines() == BODY * 5


def test_the_numbers_of_steps_and_rows_are_kept(book):
    steps = ["Open the cover.", "Take out the old filter.", "Rinse the tray.", "Fit the new filter.", "Close it."]
    book.text(*steps)
    for number in range(1, 6):
        book.at(30, 94 + 16 * number, str(number))
    assert book.lines() == [f"{number} {step}" for number, step in enumerate(steps, 1)]


@pytest.mark.parametrize(("x", "pages"), [(424, 4), (424, 1), (50, 4)])
def test_tabs_of_stacked_letters_stay_out_of_the_lines_that_they_nearly_touch(book, x, pages):
    for topic in TOPICS[:pages]:
        lines = [f"{topic}에 생긴 손해는 사고 한 번마다 {n}만원을 한도로 하여 보상합니다" for n in range(3)]
        book.page().text(*lines, x=72)
        for index, letter in enumerate("보통약관"):
            book.at(x + 10 * (index // 2 ^ 1) + 20 * (x > 100), 110 + 12 * (index % 2), letter)
    assert book.lines(page=pages) == lines


def write_downwards(book, x, text):
    y = 100
    for letter in text:
        if letter != " ":
            book.at(x, y, letter)
        y += 6 if letter == " " else 11


COLUMNS = ["물품이 멸실된 경우 회사의 배상한도는 50만원입니다", "고객은 서면으로 알리고 계약을 해지할 수 있습니다"]


def test_vertical_writing_is_read_from_the_right(book):
    book.page()
    for x, text in zip((400, 380), COLUMNS, strict=True):
        write_downwards(book, x, text)
    assert book.lines() == COLUMNS


def test_vertical_writing_on_a_level_page_is_reported(book):
    book.text(*BODY)
    for x, text in zip((340, 320), COLUMNS, strict=True):
        write_downwards(book, x, text)
    assert book.read().warnings[0].startswith("Vertical text among level text may be out of order: page 1 of book.pdf.")
