from datetime import date

import pytest

from tools.core.errors import InputError
from tools.text.dates import find_dates, read_date


@pytest.mark.parametrize(
    "written",
    [
        *("2026-04-15", "2026.04.15", "2026. 4. 15.", "2026/4/15", "20260415", "26.04.15", "'26. 4. 15."),
        *("2026년 4월 15일(수)", "2026년04월15일부터", "26년 4월 15일", "2026年4月15日", "２０２６．０４．１５"),
        *("15 April 2026", "April 15th, 2026", "15-Apr-2026", "15/04/2026", "4/15/2026", "2026-04-15T09:30:00+09:00"),
    ],
)
def test_a_day_is_read_however_it_is_written(written):
    assert read_date(written, "--as-of") == date(2026, 4, 15)


@pytest.mark.parametrize(
    "written", ["2026년 4월", "2026.04", "2026. 4.", "2026-04", "202604", "04/2026", "'26.4", "Apr 2026"]
)
def test_a_month_with_no_day_is_its_first_day(written):
    assert read_date(written, "--as-of") == date(2026, 4, 1)


@pytest.mark.parametrize(
    "written", ["2026.02.30", "2026년 13월", "03/04/2026", "2026년", "내일", "", "2026.1.1 ~ 2026.3.31", "2026.04.015"]
)
def test_what_is_not_one_clear_date_is_refused(written):
    with pytest.raises(InputError, match=r"--as-of is .* Write it as"):
        read_date(written, "--as-of")


def test_dates_are_found_in_a_sentence_with_the_days_that_they_span():
    text = "2024년 2월에 가입했고 2025년판과 2026.4.1. 개정판이 있어요"
    found = [(text[each.start : each.end], each.date, each.last_day) for each in find_dates(text)]
    assert found == [
        ("2024년 2월", date(2024, 2, 1), date(2024, 2, 29)),
        ("2025년", date(2025, 1, 1), date(2025, 12, 31)),
        ("2026.4.1", date(2026, 4, 1), date(2026, 4, 1)),
    ]


@pytest.mark.parametrize(
    "text", ["제2025-0414호", "10년 6개월", "200005원", "1588-2010-11", "이율 2000.5%", "10.1.2.3"]
)
def test_other_numbers_are_no_dates(text):
    assert list(find_dates(text)) == []
