import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from gakju.cli import app

HEAVY = ("psycopg", "kiwipiepy", "langchain_openai", "openai", "mcp")
RUN_AND_LIST_HEAVY_MODULES = f"""
import atexit, sys
from gakju.cli import main
atexit.register(lambda: print("loaded:", [name for name in {HEAVY} if name in sys.modules], file=sys.stderr))
main()
"""


def test_parse_prints_only_json_and_loads_no_database_analyser_or_model_client(policy_pdf, tmp_path):
    command = [sys.executable, "-c", RUN_AND_LIST_HEAVY_MODULES, "parse", policy_pdf, "--json"]

    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)

    result = json.loads(done.stdout)
    assert (result["doc_id"], result["job_status"], result["error"]) == ("gureum_travel", "completed", None)
    assert (tmp_path / "out/gureum_travel_parsed.csv").samefile(result["csv_path"])
    assert len(list((tmp_path / "out/gureum_travel").iterdir())) == 2 * len(result["sections"])
    assert "Reading gureum_travel.pdf" in done.stderr
    assert "loaded: []" in done.stderr


def test_a_person_sees_the_tree_and_where_the_csv_is(manual_pdf, tmp_path):
    result = CliRunner().invoke(app, ["parse", str(manual_pdf), "--out", str(tmp_path)])

    assert "    5    3.2 Replacing the HEPA filter\n" in result.stdout
    assert result.stdout.endswith(f"by the layout engine: {tmp_path / 'brisa_manual_parsed.csv'}\n")


def test_a_format_with_no_pages_is_cut_with_null_pages(tmp_path):
    (tmp_path / "terms.html").write_text("<p>제1조(목적) 우산을 보상한다.", encoding="utf-8")

    result = CliRunner().invoke(app, ["parse", str(tmp_path / "terms.html"), "--out", str(tmp_path), "--json"])

    job = json.loads(result.stdout)
    [section] = job["sections"]
    assert (job["total_pages"], section["page_start"], section["page_end"]) == (None, None, None)
    assert "제1조(목적),,,제1조(목적)" in (tmp_path / "terms_parsed.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(("content", "reason"), [(b"", "is empty"), (b"hello", "is not a PDF")])
def test_a_bad_file_exits_1_with_a_failed_job_and_one_line(tmp_path, content, reason):
    (tmp_path / "bad.pdf").write_bytes(content)

    result = CliRunner().invoke(app, ["parse", str(tmp_path / "bad.pdf"), "--out", str(tmp_path), "--json"])

    job = json.loads(result.stdout)
    assert (result.exit_code, job["job_status"]) == (1, "failed")
    assert reason in job["error"]
    assert result.stderr == f"error: {job['error']}\n"
