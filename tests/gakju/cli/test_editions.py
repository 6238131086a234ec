"""`gakju docs set` and `gakju diff`."""

import json

import openpyxl
import pytest
from typer.testing import CliRunner

from gakju.cli import app
from tests.support.ingest import write

GUIDE = "# Kettle\n## Filling\nFill it to the line.\n## Warranty\nIt lasts {} from the purchase."


@pytest.fixture
def gakju(collection, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "old.md", GUIDE.format("12 months"))
    write(tmp_path / "new.md", GUIDE.format("24 months"))
    return lambda *arguments: CliRunner().invoke(app, [*arguments, "--collection", collection])


def test_what_is_set_is_listed_and_cited(gakju):
    gakju("ingest", "old.md")
    assert "gakju docs set" in gakju("docs", "list").stdout
    assert gakju("docs", "set", "old").exit_code == 2
    gakju("docs", "set", "old", "--issuer", "Acme", "--alias", "pot", "--effective-date", "2026.4")

    [listed] = json.loads(gakju("docs", "list", "--json").stdout)["documents"]
    answer = json.loads(gakju("ask", "How long does the warranty last?", "--json").stdout)

    assert (listed["issuer"], listed["aliases"], listed["effective_date"]) == ("Acme", ["pot"], "2026-04-01")
    assert (answer["citations"][0]["issuer"], answer["citations"][0]["version"]) == ("Acme", listed["version"])
    assert "[Source: Acme Kettle," in answer["final_answer"]


def test_a_stored_document_is_compared_with_a_file(gakju):
    gakju("ingest", "old.md")
    shown = gakju("diff", "old", "new.md", "--out", "table.xlsx").stdout
    [change] = json.loads(gakju("diff", "old", "new.md", "--json").stdout)["changes"]

    assert "- It lasts [-12-] months" in shown and "+ It lasts {+24+} months" in shown
    assert (change["old"]["path"], change["old"]["page"], change["added"]) == (["Kettle", "Warranty"], None, ["24"])
    assert openpyxl.load_workbook("table.xlsx").active["F2"].value == "period"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["older", "new.md"], "no such file here"),
        (["lost/old.md", "new.md"], "Cannot read"),
        (["old.md", "new.md", "--out", "lost/table.xlsx"], "Cannot write"),
    ],
)
def test_what_cannot_be_compared_is_named(gakju, arguments, cause):
    assert cause in str(gakju("diff", *arguments).exception)
