import pytest

from tools.document.filters import SearchFilter
from tools.query.pages_and_kinds import read_places

FIGURES = ("figure", "chart")


@pytest.mark.parametrize(
    ("question", "pages", "categories", "words"),
    [
        ("3페이지의 안전 기능 표", (3,), ("table",), "안전 기능"),
        ("10-15페이지 사이의 모든 그림", (10, 11, 12, 13, 14, 15), FIGURES, ""),
        ("2쪽부터 4쪽까지 표를 보여줘", (2, 3, 4), ("table",), ""),
        ("3, 5페이지 내용 알려줘", (3, 5), (), ""),
        ("Show all figures between pages 2 and 4", (2, 3, 4), FIGURES, ""),
        ("What is on page 7?", (7,), (), ""),
        ("filter table on p. 5", (5,), ("table",), "filter"),
        ("What tables are on page 20?", (20,), ("table",), ""),
        ("15페이지 요약해줘", (15,), (), ""),
        ("3페이지에 표 있어?", (3,), ("table",), ""),
        ("On page 3, 15 days means what?", (3,), (), ", 15 days means what?"),
        ("4999페이지 이후의 표", (4999, 5000), ("table",), ""),
        ("지급률 표 보여줘", (), ("table",), "지급률"),
    ],
)
def test_pages_and_kinds_are_read(question, pages, categories, words):
    assert read_places(question) == (SearchFilter(pages=pages, categories=categories), words)


@pytest.mark.parametrize(
    "question",
    [
        "표준 약관을 보여줘", "제3조의 내용", "비행기 표를 찾아줘", "그림을 도난당했는데 보상돼요?", "표로 정리해서 보여줘",
        "모든 사진을 삭제하려면?", "홈페이지 3곳", "한쪽 눈을 다쳤어요",
        "치아 2쪽이 깨졌어요", "진단서 2페이지를 내야 하나요?", "여행 중 파손된 그림", "Find the limit for a damaged table",
        "Show how to figure out the limit",
    ],
)  # fmt: skip
def test_no_filter_is_read_where_none_is_asked_for(question):
    assert read_places(question) == (SearchFilter(), question)
