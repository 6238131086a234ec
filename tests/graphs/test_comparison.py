import csv
import io
import json

import openpyxl
import pytest
from typer.testing import CliRunner

import gakju
from evals.benchmarks.scripted_openai import TEXT
from evals.benchmarks.scripted_replies import xml_of
from gakju.cli import app

LIMIT = "도난 보험금 한도"
FRACTURE = "골절 진단을 받으면 얼마를 지급하나요?"


def test_each_product_has_a_cell_with_its_own_rider_or_not_found(bicycle_insurers):
    grid = gakju.compare([LIMIT], ["hanwha", "db.md", "carrot"], collection=bicycle_insurers)
    hanwha, db, carrot = grid.rows[0].cells
    assert [column.label.split()[0] for column in grid.documents] == ["한화손해보험", "DB손해보험", "캐롯손해보험"]
    assert "90만원" in hanwha.text and "70만원" in carrot.text and (db.status, db.citations) == ("not_found", [])
    assert hanwha.place == "자전거 도난손해 특별약관 제3조(지급보험금의 계산)"
    assert {citation.source for citation in hanwha.citations} == {"hanwha.md"} and grid.rows[0].verdict is None


def test_products_that_agree_are_said_to(bicycle_insurers):
    [row] = gakju.compare(FRACTURE, ["hanwha", "carrot"], collection=bicycle_insurers).rows
    assert row.verdict == "인용한 조항의 내용은 모두 같습니다."


def test_two_editions_of_one_product_each_get_their_own_cell(bicycle_insurers):
    [row] = gakju.compare([LIMIT], ["carrot_2024", "carrot"], collection=bicycle_insurers).rows
    assert "50만원" in row.cells[0].text and "70만원" in row.cells[1].text


@pytest.mark.parametrize(
    ("winner", "stands"), [("한화(90만원)가 캐롯(70만원)", True), ("캐롯(70만원)이 한화(90만원)", False)]
)
def test_a_models_verdict_is_shown_only_if_the_figures_bear_it_out(model, bicycle_insurers, winner, stands):
    def write(request):
        chunks = {chunk.findtext("Content"): chunk.get("id") for chunk in xml_of(request).iter("Chunk")}
        cites = {text: f'<cite id="{key}">{text}</cite>' for text, key in chunks.items() if "한 대에" in text}
        cells = [f"{text} {cite}" for text, cite in cites.items()]
        return "\n".join([*cells, f"보험금 한도는 {winner}보다 높습니다. {''.join(cites.values())}"])

    model.on(TEXT, write)
    [row] = gakju.compare([LIMIT], ["carrot", "hanwha"], collection=bicycle_insurers).rows
    assert (row.mode, bool(row.verdict)) == ("llm", stands)
    assert [cell.status for cell in row.cells] == ["found" if stands else "unsure"] * 2


@pytest.mark.parametrize(
    ("points", "sources", "cause"),
    [
        ([" "], ["carrot", "db"], "0 points"),
        ([f"한도 {n}" for n in range(21)], ["carrot", "db"], "21 points"),
        (["?"], ["carrot", "db"], "no words"),
        ([LIMIT], ["carrot", "carrot.md"], "2 to 10 different"),
        ([LIMIT], ["carrot", "hanhwa"], "Did you mean hanwha"),
        (["현대해상 도난 한도"], ["carrot", "db"], "Leave names of insurers out"),
    ],
)
def test_bad_input_names_its_cause(bicycle_insurers, points, sources, cause):
    with pytest.raises(gakju.GakjuError, match=cause):
        gakju.compare(points, sources, collection=bicycle_insurers)


def test_the_command_writes_a_csv_in_which_no_cell_is_a_formula(bicycle_insurers, tmp_path):
    arguments = ["compare", "--source", "carrot", "--source", "db", "--collection", bicycle_insurers, f"={LIMIT}"]
    result = CliRunner().invoke(app, [*arguments, "--json", "--out", str(tmp_path / "table.CSV")])
    header, row, legend = csv.reader((tmp_path / "table.CSV").open(encoding="utf-8-sig", newline=""))
    assert header[1:3] == ["캐롯손해보험 자전거보험 (2026-01-01)", "DB손해보험 자전거보험 (2026-01-01)"]
    assert row[0] == f"'={LIMIT}" and "[도난 특별약관 제3조" in row[1] and row[2] == legend[0] == "찾지 못함"
    assert "70만원" in json.loads(result.stdout)["rows"][0]["cells"][0]["text"]
    assert "70만원" in CliRunner().invoke(app, arguments).stdout
    assert CliRunner().invoke(app, [*arguments, "--out", "table.pdf"]).exit_code == 2


def test_the_route_gives_json_or_a_workbook_of_text(http, bicycle_insurers):
    body = {"points": [f"={LIMIT}"], "sources": ["carrot", "hanwha"], "collection": bicycle_insurers}
    assert "90만원" in http.post("/api/compare", json=body).json()["rows"][0]["cells"][1]["text"]
    download = http.post("/api/compare", json=body | {"format": "xlsx"})
    sheet = openpyxl.load_workbook(io.BytesIO(download.content)).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == (f"={LIMIT}", "s") and "90만원" in sheet["C2"].value
    assert http.post("/api/compare", json=body | {"sources": ["carrot", "none"]}).status_code == 404
