"""`gakju ingest`, `gakju docs` and `gakju db`."""

import json

import pytest
from typer.testing import CliRunner

from gakju.cli import app
from tests.support.ingest import write


@pytest.fixture
def gakju(empty_database):
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)))


@pytest.fixture
def guide(tmp_path):
    return write(tmp_path / "guide.md", "# [bold]Kettle\n## Filling\nFill it to the line.")


def test_ingest_goes_past_a_bad_file_and_then_fails(gakju, guide, tmp_path):
    result = gakju("ingest", write(tmp_path / "a.pptx", "x"), guide, "--json")
    assert result.exit_code == 1
    assert [file["status"] for file in json.loads(result.stdout)["files"]] == ["failed", "added"]
    assert "error: a.pptx is a slide deck. Save it as PDF." in result.stderr
    again = gakju("ingest", guide)
    assert (again.exit_code, again.stdout.split()[:2]) == (0, ["unchanged", "guide.md"])


def test_documents_are_listed_shown_and_removed(gakju, guide):
    gakju("ingest", guide)
    assert "[bold]Kettle" in gakju("docs", "list").stdout
    assert "default (1)" in gakju("docs", "list", "--collection", "other").stdout
    assert "2    Filling" in gakju("docs", "show", "guide").stdout
    assert json.loads(gakju("docs", "show", "guide.md", "--json").stdout)["sections"][1]["page_start"] is None
    assert gakju("docs", "show", "guide", "--section", 2).stdout == "[bold]Kettle > Filling\nFill it to the line.\n"
    assert "no document 'typo'" in str(gakju("docs", "remove", "guide", "typo").exception)
    assert json.loads(gakju("docs", "remove", "guide", "--json").stdout)["removed"] == ["guide.md"]
    assert json.loads(gakju("docs", "list", "--json").stdout)["documents"] == []


def test_all_documents_of_one_collection_are_removed_only_on_request(gakju, guide):
    gakju("ingest", guide)
    gakju("ingest", guide, "--collection", "other")
    assert gakju("docs", "remove").exit_code == 2
    gakju("docs", "remove", "--all", "--collection", "other")
    assert json.loads(gakju("docs", "list", "--json").stdout)["collections"] == {"default": 1}


def test_status_shows_the_gap_that_reembed_fills(gakju, guide, request):
    gakju("ingest", guide)
    assert json.loads(gakju("db", "status", "--json").stdout)["passages_without_vectors"] == 1
    assert "OPENAI_API_KEY" in str(gakju("db", "reembed").exception)
    request.getfixturevalue("openai")
    assert gakju("db", "reembed").stdout == "Passages embedded: 1\n"
    assert "text-embedding-3-small, 64 wide; passages without: 0" in gakju("db", "status").stdout


def test_stop_leaves_alone_a_database_that_gakju_does_not_run(gakju, set_env, tmp_path):
    set_env(GAKJU_HOME=tmp_path)
    assert json.loads(gakju("db", "stop", "--json").stdout) == {"stopped": False}
    assert json.loads(gakju("db", "status", "--json").stdout)["running"] is True
