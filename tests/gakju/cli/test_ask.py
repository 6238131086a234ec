import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from gakju.cli import app, main
from tests.support.answers import WITHDRAWAL
from tools.core.workers.parent import cores


def run(*arguments, typed=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed)


def test_a_file_is_ingested_once_and_asked_alone(collection, policy_pdf, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("청약 철회는 99일 안에 할 수 있습니다.")
    run("ingest", other, "--collection", collection)
    first, again = (run("ask", WITHDRAWAL, policy_pdf, "--collection", collection) for _ in range(2))
    assert first.exit_code == 0 and first.stdout == again.stdout
    assert "15일" in first.stdout and "제12조(청약의 철회), p.8]" in first.stdout and "99일" not in first.stdout
    assert "Reading" in first.stderr and "Reading" not in again.stderr


def test_json_is_all_of_stdout_and_no_answer_is_not_a_failure(sample_collection):
    result = run("ask", "반려견 예방접종 비용도 보상되나요?", "--json", "--collection", sample_collection)
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (0, "no_answer")


def test_a_batch_answers_each_line_under_its_id_past_a_failure(sample_collection, tmp_path):
    lines = [{"id": "a", "query": WITHDRAWAL, "sources": ["missing.pdf"]}, {"id": 7, "query": WITHDRAWAL}]
    batch = tmp_path / "batch.jsonl"
    batch.write_text("".join(json.dumps(line) + "\n" for line in lines))
    result = run("ask", "--batch", batch, "--collection", sample_collection)
    replies = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(reply["id"], reply["status"]) for reply in replies] == [("a", "error"), (7, "answered")]
    assert result.exit_code == 1 and "a: No source is named 'missing.pdf'" in result.stderr


def test_a_batch_line_narrows_its_own_question_and_an_unused_field_is_named(sample_collection, tmp_path):
    batch = tmp_path / "batch.jsonl"
    batch.write_text(json.dumps({"id": 1, "query": "자기부담금은 얼마예요?", "within": ["배상책임"], "source": "x"}))
    result = run("ask", "--batch", batch, "--collection", sample_collection)
    reply = json.loads(result.stdout)
    assert {citation["scope"][-1] for citation in reply["citations"]} == {"배상책임 특별약관"}
    assert reply["messages"][-1]["response_metadata"]["gakju"]["status"] == reply["status"]
    assert "not used: source." in result.stderr


def test_the_contracts_date_and_riders_come_from_the_options_or_from_a_batch_line(sample_collection, tmp_path):
    question, batch = "항공편이 결항되면 숙박비도 나오나요?", tmp_path / "batch.jsonl"
    lines = [
        {"id": 1, "query": question},
        {"id": 2, "query": question, "as_of": "2026년 6월", "holds": ["항공기 지연"]},
    ]
    batch.write_text("".join(json.dumps(line) + "\n" for line in lines))
    options = "--as-of", "2026.05.01", "--holds", "휴대품손해", "--collection", sample_collection
    replies = map(json.loads, run("ask", "--batch", batch, *options).stdout.splitlines())
    assert [(reply["scope"]["as_of"], reply["not_held"]) for reply in replies] == [
        ("2026-05-01", ["항공기 지연 특별약관"]),
        ("2026-06-01", []),
    ]


def test_chat_resolves_a_follow_up_and_can_be_resumed(sample_collection, collection):
    options = "--collection", sample_collection, "--thread", collection, "--json"
    first = run("chat", *options, typed="청약 철회를 할 수 있나요?\n\nexit\n이 줄은 읽지 않습니다\n")
    later = run("chat", *options, typed="그럼 그건 언제까지야?\n")
    assert len(first.stdout.splitlines()) == 1
    assert "15일" in json.loads(later.stdout)["final_answer"]


@pytest.mark.parametrize(
    "arguments", [[], [" "], [__file__], ["--batch", "x.jsonl", "--thread", "t"], ["Q", "--as-of", "어제"]]
)
def test_wrong_usage_exits_2(arguments):
    assert run("ask", *arguments).exit_code == 2


def test_a_missing_file_is_one_line_and_exit_1(collection, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["gakju", "ask", WITHDRAWAL, "missing.pdf", "--collection", collection])
    with pytest.raises(SystemExit) as exit:
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert exit.value.code == 1 and line.startswith("error:") and "missing.pdf" in line


def test_a_new_process_gives_the_same_answer_without_loading_what_it_does_not_need(sample_collection):
    arguments = ["ask", WITHDRAWAL, "--collection", sample_collection]
    script = "import sys, gakju.cli\ntry: gakju.cli.main()\nfinally: print(*sys.modules, file=sys.stderr)"
    cold = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True)
    assert cold.stdout == CliRunner().invoke(app, arguments).stdout
    unneeded = {"openai", "sqlalchemy", "langsmith.types.run", "tools.readers.registry", "tools.readers.pdf.reader"}
    assert not (unneeded | ({"kiwipiepy"} if cores() > 1 else set())) & set(cold.stderr.split())
