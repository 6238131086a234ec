import pytest

from tools.text.quantities import find_quantities


def read(text):
    return [(float(figure.value), figure.unit) for figure in find_quantities(text)]


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (
            (10_000_000, "won"),
            [
                "1천만원",
                "10,000,000원",
                "1,000만 원",
                "천만원",
                "일천만 원을",
                "1000 만원",
            ],
        ),
        ((10_000_000, "won"), ["₩10,000,000", "KRW 10,000,000", "10 million won", "ten million won", "0.1억원"]),
        ((150_000_000, "won"), ["1억 5천만원", "1억5,000만 원", "1.5억원", "일억오천만원"]),
        ((15_500, "won"), ["1만 5,500원", "1만5천5백원", "15500원인 경우"]),
        ((500_000, "rupee"), ["Rs. 5,00,000", "₹5 lakhs", "INR 500,000"]),
        ((50, "percent"), ["100분의 50", "50%", "50 퍼센트", "2분의 1", "1/2", "절반", "fifty per cent"]),
        ((15, "day"), ["15일", "15 일 이내", "보름", "십오일", "fifteen (15) days", "a 15-day period"]),
        ((14, "day"), ["2주", "2주일", "두 주간", "two weeks", "14일간"]),
        ((36, "month"), ["3년", "36개월", "삼년", "three years"]),
        ((3, "month"), ["3개월", "세 달", "석 달", "3 months"]),
        ((360, "minute"), ["6시간", "6 시간", "여섯 시간", "6 hours", "360분"]),
        ((3, "business day"), ["3영업일", "three working days"]),
        ((20250301, "date"), ["2025년 3월 1일", "2025.03.01", "2025-3-1", "March 1, 2025", "1st March 2025"]),
        ((1, "month"), ["within a month", "한 달"]),
        ((330, "minute"), ["5시간 30분", "5.5 hours"]),
        ((5_000_000, "euro"), ["€5m", "5 million euros"]),
        ((1_000_000, "dollar"), ["a million dollars"]),
        ((5_000_000, "won"), ["최대오백만원"]),
        ((65, "age"), ["65세", "65 years old", "aged 65 years"]),
        ((20250331, "date"), ["31/03/2025", "03/31/2025"]),
        ((56, "code C"), ["C56", "난소암(C56)은"]),
        ((5.002, "article"), ["제5조의2", "Article 5-2"]),
    ],
)
def test_spellings_of_one_figure_read_alike(expected, spellings):
    assert {spelling: read(spelling) for spelling in spellings} == {spelling: [expected] for spelling in spellings}


@pytest.mark.parametrize(
    "text",
    [
        "구원자와 사원은 이 일을 만일 원하면",
        "one of them may apply",
        "제2항 제3호와 별표 1",
        "세부 내용",
        "제3자",
        "Section 4.1 on page 3",
        "$ a month",
    ],
)
def test_words_that_only_resemble_numbers_are_not_figures(text):
    assert read(text) == []


def test_both_ends_of_a_range_get_its_unit():
    assert read("10~20만원, 3-5일") == [(100_000, "won"), (200_000, "won"), (3, "day"), (5, "day")]


def test_a_set_is_not_a_trillion_and_neighbours_stay_apart():
    assert read("1개 또는 1조, 만 15세") == [(1, "count"), (1, ""), (15, "age")]
    assert read("5만원 3회") == [(50_000, "won"), (3, "count")]


@pytest.mark.parametrize(
    ("claimed", "stated", "holds"),
    [
        ("2025년 3월", "2025년 3월 1일", True),
        ("2025년 3월 1일", "2025년 3월", False),
        ("3일", "3영업일", False),
        ("3일", "3개월", False),
        ("$200", "200원", False),
        ("15", "15일", True),
        ("2명", "2일", False),
        ("5", "제5조", False),
    ],
)
def test_a_figure_is_stated_only_by_its_equal(claimed, stated, holds):
    assert find_quantities(claimed)[0].is_stated_by(find_quantities(stated)[0]) is holds
