import re

from tools.document.geometry import Box, LineBox
from tools.document.model import Picture, Section
from tools.structure.passages.sections import cut_sections


def printed(*lines, path=("약관", "제1조(목적)"), **fields):
    """Twenty lines to a page."""
    text = "\n".join(lines)
    boxes = tuple(
        LineBox(line.start(), line.end(), Box(1 + number // 20, 0.1, number % 20 / 20, 0.9, 1))
        for number, line in enumerate(re.finditer(".+", text))
    )
    return Section(path, "body", 1, 1 + len(lines) // 20, text, lines=boxes, **fields)


def test_each_line_of_a_passage_points_to_where_it_is_printed_even_a_repeated_lead_in():
    section = printed("다음은 보상하지 않습니다.", *(f"{n}. {'우산을 잃은 손해 ' * 8}{n}" for n in range(1, 60)))
    where = {section.text[line.start : line.end]: line.box for line in section.lines}
    passages = cut_sections([section])
    assert len(passages) > 2
    for passage in passages:
        shown = {passage.page_content[line.start : line.end]: line.box for line in passage.lines}
        assert shown == {line: where[line] for line in passage.page_content.split("\n")}
        items = [box.page for line, box in shown.items() if "우산" in line]
        assert (passage.page, passage.page_end) == (min(items), max(items))
        assert passage.category == "list"


def test_short_sections_are_not_merged():
    passages = cut_sections([printed("하나입니다."), printed("둘입니다.", path=("약관", "제2조(정의)"))])
    assert [(p.page_content, p.path[-1], p.section) for p in passages] == [
        ("하나입니다.", "제1조(목적)", 0),
        ("둘입니다.", "제2조(정의)", 1),
    ]


def test_a_table_takes_its_caption_from_the_line_above_or_else_from_its_section():
    table = "| 구분 | 금액 |", "| --- | --- |", "| 우산 | 1만원 |"
    passages = cut_sections([printed("<표 1> 한도", *table), printed(*table)])
    assert [(p.category, p.caption) for p in passages] == [("table", "<표 1> 한도"), ("table", "제1조(목적)")]


def test_a_figure_is_a_passage_with_its_caption_and_its_box():
    box = Box(1, 0.1, 0.2, 0.8, 0.6)
    _, figure = cut_sections(
        [printed("순서입니다.", "그림 1. 청구 순서", pictures=(Picture(box, "그림 1. 청구 순서"),))]
    )
    assert (figure.category, figure.page_content, figure.figure) == ("figure", "그림 1. 청구 순서", box)
    assert [line.box.y0 for line in figure.lines] == [0.05]


def test_a_heading_is_a_passage_only_when_nothing_stands_under_it():
    passages = cut_sections([printed(path=("약관",)), printed(path=("약관", "제9조 (삭제)"), parent=0)])
    assert [(p.page_content, p.category) for p in passages] == [("제9조 (삭제)", "heading2")]
