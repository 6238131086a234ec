from hypothesis import given
from hypothesis import strategies as st

from nodes.toc_parser.parse_toc import LINES_PER_PART, split_contents
from tools.readers.pdf.pages import SpanLine


def spans_of(lines):
    return [SpanLine(page, number, text, "Sans", 9, False) for number, (page, text) in enumerate(lines, 1)]


@given(st.dictionaries(st.integers(1, 12), st.integers(1, 150), max_size=6), st.integers(1, 70))
def test_parts_hold_every_line_once_and_are_neither_too_long_nor_across_a_gap(line_counts, numbered_every):
    pages = [page for page, count in sorted(line_counts.items()) for _ in range(count)]
    spans = spans_of((page, "title" if n % numbered_every else "title 3") for n, page in enumerate(pages))

    parts = list(split_contents(spans))

    assert [span for part in parts for span in part] == spans
    for part in parts:
        assert 0 < len(part) <= LINES_PER_PART
        assert {span.page for span in part} == set(range(part[0].page, part[-1].page + 1))


def test_a_wrapped_title_is_not_split_between_parts():
    lines = [(1, "제1조(목적) .... 3")] * (LINES_PER_PART - 1) + [(1, "아주 긴 이름의"), (1, "특별약관 .... 9")]

    _, second = split_contents(spans_of(lines))

    assert [span.text for span in second] == ["아주 긴 이름의", "특별약관 .... 9"]
