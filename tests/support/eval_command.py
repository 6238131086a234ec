"""Shorthands for the tests of `gakju eval`."""

import json

from typer.testing import CliRunner

from gakju.cli import app
from tests.support.answers import WITHDRAWAL

ANSWERABLE = {
    "id": "withdrawal",
    "pdf": "gureum_travel.pdf",
    "question": WITHDRAWAL,
    "answer": "15일 이내",
    "evidence": [{"any_of": [{"page": 8, "quote": "15일 이내에 청약을 철회"}]}],
}
UNANSWERABLE = {"id": "dog", "question": "반려견 예방접종 비용도 보상되나요?", "answer": None, "evidence": []}


def write_lines(path, *rows):
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")
    return path


def gakju_eval(*arguments):
    """A GakjuError is raised, as `main` would get it."""
    return CliRunner().invoke(app, ["eval", *map(str, arguments)], catch_exceptions=False)


def report_of(*arguments, exit_code=0):
    result = gakju_eval("run", *arguments, "--json")
    assert result.exit_code == exit_code, result.stderr
    return json.loads(result.stdout)


def figures_of(report, target):
    [experiment] = [each for each in report["experiments"] if each["target"] == target]
    return {name: measure["value"] for name, measure in experiment["figures"].items()}
