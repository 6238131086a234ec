import datetime
import io

import openpyxl
import pytest
from openpyxl.styles import Font

from tests.support.documents import read_document
from tests.support.office import texts_of, warnings_of
from tools.core.errors import InputError
from tools.document.model import SourceFile
from tools.readers.office import csv_files
from tools.readers.office.xlsx import shown_value
from tools.text.terms import terms_of


def table(header, row):
    return f"| {' | '.join(header)} |\n{'| --- ' * len(header)}|\n| {' | '.join(row)} |"


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("delimiter", ",;\t|")
def test_each_row_is_a_section_under_its_title_and_header(delimiter):
    text = '예금 금리\n(단위: %)\n\n상품@금리@한도\n정기예금@2.9@"1,000"\n\n적금@3.1@\n※ 세전\n'.replace("@", delimiter)
    assert texts_of("a.csv", text.encode("cp949")) == {
        "예금 금리 (단위: %)": "※ 세전",
        "예금 금리 (단위: %) > 5행 정기예금": table(["상품", "금리", "한도"], ["정기예금", "2.9", "1,000"]),
        "예금 금리 (단위: %) > 7행 적금": table(["상품", "금리"], ["적금", "3.1"]),
    }


def test_a_second_table_has_its_own_header_and_a_group_keeps_the_last():
    texts = texts_of("a.csv", "Men\nAge,Fee\n40,10\n\nWomen\n40,8\n\nPart,Months\nFilter,6")
    assert texts["Women > Row 6"] == table(["Age", "Fee"], ["40", "8"])
    assert texts["Part Months > Row 9 Filter"] == table(["Part", "Months"], ["Filter", "6"])


def test_a_cell_of_prose_follows_its_row_under_its_columns_name():
    texts = texts_of("a.csv", f"Name,Rate,Terms\nSaver,3.3,{'Long terms. ' * 30}")
    assert texts["Row 2 Saver"].startswith(table(["Name", "Rate"], ["Saver", "3.3"]) + "\nTerms: Long terms.")


def test_rows_that_name_contracts_are_only_data():
    document = read_document(SourceFile("a.csv", "구분,보험료\n주계약,100\n암 특약,20\n합계,120".encode()))
    assert ({section.kind for section in document.sections}, document.contracts) == ({"body"}, ())


def test_a_rows_number_is_not_searched_as_a_figure():
    assert "40" not in terms_of("Row 40 Saver").words


@pytest.mark.parametrize(
    ("text", "reason"),
    [("Name,Fee\nA,1\nB,1,000\nC,2", "row 3 has more cells"), ('a,b\n"1,2\n3,4', "not closed"), ("a,b\n" * 9, "rows")],
)
def test_a_csv_that_would_be_misread_or_is_too_long_is_refused(text, reason, monkeypatch):
    monkeypatch.setattr(csv_files, "MOST_ROWS", 8)
    with pytest.raises(InputError, match=reason):
        texts_of("a.csv", text)


def test_a_workbook_is_read_as_excel_shows_it():
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "요율"
    for row in (
        ["보험료표"],
        ["구분", "나이", "요율"],
        [None, None, "남", "여"],
        ["상해", 40, 0.029, 0.02],
        [None, 41, 0.03, "=1+1"],
    ):
        sheet.append(row)
    for cells in "A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5":
        sheet.merge_cells(cells)
    sheet["C4"].number_format = sheet["C5"].number_format = "0.0%"
    sheet["D4"].font = Font(strike=True)
    book.create_sheet("초안").sheet_state = "hidden"
    header = ["구분", "나이", "요율 남"]
    assert texts_of("a.xlsx", saved(book)) == {
        "요율": "",
        "요율 > 보험료표": "",
        "요율 > 보험료표 > 4행 상해": table(header, ["상해", "40", "2.9%"]),
        "요율 > 보험료표 > 5행 상해": table(header, ["상해", "41", "3.0%"]),
    }
    for warning, cause in zip(warnings_of("a.xlsx", saved(book)), ["요율!D5", "초안", "Struck-out"], strict=True):
        assert cause in warning and "a.xlsx" in warning


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (1234567.5, '#,##0"원"', "1,234,568원"),
        (-1500, "#,##0_);[Red](#,##0)", "-1,500"),
        (1500, '_-[$₩-412]* #,##0_-;\\-#,##0;"-"', "₩1,500"),
        (2500000, '#,##0,"천원"', "2,500천원"),
        (40, 'General"세"', "40세"),
        (7, "000", "007"),
        (1e-7, "0.00E+00", "0.0000001"),
        (datetime.datetime(2026, 4, 1), "mm-dd-yy", "2026-04-01"),
    ],
)
def test_a_value_is_written_under_its_format(value, number_format, shown):
    assert shown_value(value, number_format) == shown


def test_a_row_of_units_is_part_of_the_header():
    assert texts_of("a.csv", "상품,금리,한도\n,(%),(만원)\n적금,3,50") == {
        "3행 적금": table(["상품", "금리 (%)", "한도 (만원)"], ["적금", "3", "50"])
    }


def test_groups_of_columns_above_the_header_join_their_names():
    book = openpyxl.Workbook()
    for row in ["Who", None, "Fee"], ["Name", "Age", "Day", "Month"], ["Kim", 40, 3, 30]:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("C1:D1")
    assert texts_of("a.xlsx", saved(book))["Sheet > Row 3 Kim"].startswith(
        "| Who Name | Who Age | Fee Day | Fee Month |"
    )


@pytest.mark.parametrize("amount", ["2,000원", "3만 원", "2.9E+00", "２．９"])
def test_an_amount_does_not_name_its_row(amount):
    assert list(texts_of("a.csv", f"\ufeff업무;수수료\n재발급;{amount}")) == ["2행 재발급"]


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("구분,보험료,\n상품,남,여", ["구분 상품", "보험료 남", "보험료 여"]),
        ("상품,보험료,한도\n,(원),-", ["상품", "보험료 (원)", "한도"]),
    ],
)
def test_a_header_of_two_rows_names_every_column(header, names):
    assert texts_of("a.csv", f"{header}\n우산,100,90") == {"3행 우산": table(names, ["우산", "100", "90"])}
