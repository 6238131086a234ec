import io

import openpyxl

from tools.text.workbooks import LONGEST_CELL, Run, workbook_bytes


def first_row(*cells):
    content = workbook_bytes("표", [20] * len(cells), [cells])
    return openpyxl.load_workbook(io.BytesIO(content), rich_text=True).active[1]


def test_text_stays_text():
    texts = ["=1+1", "-5% 할인", "007", "2026-04-01", "#N/A", "<b>&amp;"]
    assert [(cell.value, cell.data_type) for cell in first_row(*texts)] == [(text, "s") for text in texts]


def test_a_stressed_run_is_underlined():
    [cell] = first_row([Run("=한도 "), Run("30만원", is_stressed=True), Run(" "), Run("이내", is_stressed=True)])
    assert str(cell.value) == "=한도 30만원 이내"
    assert [run.font.u for run in cell.value[1:]] == ["single", "single"]


def test_what_excel_cannot_hold_is_left_out_visibly():
    control, long = first_row("가\x0b나", "가" * 40_000)
    assert control.value == "가나"
    assert len(long.value) == LONGEST_CELL and long.value.endswith("[…]")
