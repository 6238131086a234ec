import json

import pytest
from typer.testing import CliRunner

from gakju.cli import app
from tests.support.policies import BICYCLE_POLICY, save
from tools.core.errors import NotFoundError


@pytest.fixture
def run(collection):
    save(collection, BICYCLE_POLICY + "# 끝 특별약관\n## 제1조(끝)\n제9조에 따릅니다.")
    return lambda *args: CliRunner().invoke(app, ["graph", *map(str, args), "--collection", collection])


def test_a_term_is_shown_with_where_each_relation_is_stated(run):
    assert "도난 특별약관 --[grants]--> 도난 특별약관 제1조(보상하는 손해)  (policy.pdf p.11)" in run("도난").stdout


def test_json_has_the_relations_and_only_their_rules(run):
    shown = json.loads(run("도난 특약", "--json").stdout)
    assert shown["center_term"] == "도난 특별약관" and shown["relations"][0]["page"] == 11
    assert {rule["predicate"] for rule in shown["rules"]} == {relation["predicate"] for relation in shown["relations"]}


def test_imported_names_stay_text_in_mermaid(run, tmp_path):
    fact = {"source": "우산", "predicate": "covers", "target": 'a"]; <b>', "confidence": 0.5}
    (tmp_path / "facts.json").write_text(json.dumps([fact]))
    assert json.loads(run("--import", tmp_path / "facts.json", "--json").stdout)["relations"] == 1
    assert run("우산", "--mermaid").stdout.split("\n")[:4] == [
        "flowchart LR",
        '    n0["우산"]',
        '    n1["a#34;]; #60;b#62;"]',
        '    n0 -.->|"covers"| n1',
    ]


def test_broken_references_and_rules_are_listed(run):
    assert run("--unresolved").stdout == "policy.pdf p.18: 끝 특별약관 제1조(끝) cites 제9조\n"
    assert "coverage --[covers]--> disease" in run("--rules").stdout


def test_an_unknown_term_is_an_error(run):
    assert isinstance(run("없는 말").exception, NotFoundError)


@pytest.mark.parametrize("args", [(), ("a", "--rules"), ("a", "--mermaid", "--json"), ("a", "--replace")])
def test_wrong_usage_exits_2(args):
    assert CliRunner().invoke(app, ["graph", *args]).exit_code == 2
