import csv
import json

import pytest

import gakju
from evals import targets
from evals.benchmarks.scripted_openai import ANY, Fail
from evals.samples import POLICY_PDF
from tests.support.answers import WITHDRAWAL
from tests.support.eval_command import ANSWERABLE, UNANSWERABLE, figures_of, gakju_eval, report_of, write_lines
from tools.core.errors import GakjuError
from tools.document.filters import SearchFilter
from tools.store.documents import summarize_collection
from tools.store.feedback import Feedback, save_feedback

GIVEN = {
    "question": "How long is the warranty?",
    "vector_results": [{"chunk_id": 1, "content": "The warranty lasts two years."}],
    "answer": "Two <years>",
}
MISLABELLED = ANSWERABLE | {"id": "[bold]wrong", "evidence": [{"any_of": [{"page": 9, "quote": "3년 동안"}]}]}


@pytest.fixture
def questions(tmp_path):
    return write_lines(tmp_path / "claims.jsonl", ANSWERABLE, UNANSWERABLE, MISLABELLED)


def test_the_sample_evaluates_every_graph_in_a_collection_of_its_own(database):
    before = summarize_collection("default").version
    report = report_of("sample")
    assert [each["target"] for each in report["experiments"]] == [
        "search",
        "rag_workflow",
        "answer_generator",
        "toc_parser",
    ]
    assert report["experiments"][1]["collection"].startswith("eval-samples-")
    assert summarize_collection("default").version == before
    answers = figures_of(report, "rag_workflow")
    assert answers["evidence"] > 0.6 and answers["right_declines"] > 0.5 and answers["citation_validity"] == 1
    assert figures_of(report, "toc_parser")["section_accuracy"] == 1
    assert figures_of(report, "answer_generator")["evidence"] > 0.7
    unmeasured = [check["name"] for check in report["success_figures"] if check["value"] is None]
    assert unmeasured == ["Precision at 10", "Mean grade", "Served under load and faults"]


def test_the_table_shows_figures_and_the_worst_case_and_json_is_saved(questions, sample_collection, tmp_path):
    result = gakju_eval("run", questions, "--collection", sample_collection, "--out", tmp_path / "report.json")
    assert result.exit_code == 0 and "not measured" in result.stdout
    assert "[bold]wrong" in result.stdout and 'did not cite p.9 "3년 동안"' in result.stdout
    report = json.loads((tmp_path / "report.json").read_text())
    answers = figures_of(report, "rag_workflow")
    assert (answers["evidence"], answers["misleading_answers"], answers["right_declines"]) == (0.5, 0.5, 1)
    assert report["experiments"][1]["worst"] == ["[bold]wrong"] and answers["tokens"] == 0


def test_two_run_settings_are_compared_and_the_first_is_gated(openai, tmp_path):
    openai.on(ANY, '# summary\nIt lasts nine years. <cite id="c1">The warranty lasts</cite>')
    path = write_lines(
        tmp_path / "given.jsonl", GIVEN | {"id": "w", "evidence": [{"any_of": [{"quote": "two years"}]}]}
    )
    compare = ("--no-judge", "--set", "use_model=false", "--against", "use_model=true", "--threshold", "right=1")
    result = gakju_eval("run", path, *compare, "--out", tmp_path / "report.json")
    assert result.exit_code == 0 and "Right only with use_model=False: w" in result.stdout
    [first] = json.loads((tmp_path / "report.json").read_text())["experiments"]
    assert (first["modes"], first["against"]["modes"]) == ({"extractive": 1}, {"llm": 1})
    assert "fallbacks" not in first["figures"] and first["against"]["figures"]["right"]["value"] == 0


@pytest.mark.parametrize(("setting", "message"), [("use_modle=no", "use_model"), ("max_iterations=9", "less than")])
def test_a_bad_run_setting_is_refused(setting, message):
    result = gakju_eval("run", "sample", "--against", setting)
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.parametrize(
    ("threshold", "exit_code", "message"),
    [
        ("evidence=0.5", 0, ""),
        ("misleading_answers=0.5", 0, ""),
        ("evidence=0.51", 1, "answer_generator.evidence is 0.5, and must be at least 0.51"),
        ("misleading_answers=0.4", 1, "must be at most 0.4"),
        ("correctness=0", 1, "correctness was not measured"),
        ("search.seconds=99", 1, "search.seconds was not measured"),
        ("evidense=0.5", 2, "evidence"),
        ("wrong_declines=10", 2, "share"),
        ("evidence", 2, "FIGURE=NUMBER"),
    ],
)
def test_a_threshold_decides_the_exit_status(tmp_path, threshold, exit_code, message):
    cases = [GIVEN | {"id": quote, "evidence": [{"any_of": [{"quote": quote}]}]} for quote in ("two years", "a month")]
    result = gakju_eval("run", write_lines(tmp_path / "given.jsonl", *cases), "--threshold", threshold)
    assert result.exit_code == exit_code and message in result.stderr


def test_a_beir_folder_is_ingested_and_ranked_by_record(database, tmp_path):
    pears = [{"_id": f"p{n}", "text": f"Pear number {n} is ripe."} for n in range(10)]
    write_lines(
        tmp_path / "corpus.jsonl", {"_id": 7, "text": "Otters hold hands. " * 300}, {"_id": "x", "text": "Mud."}, *pears
    )
    write_lines(tmp_path / "queries.jsonl", *({"_id": text, "text": text} for text in ("otters", "pear", "unjudged")))
    (tmp_path / "qrels").mkdir()
    rows = [
        "query-id\tcorpus-id\tscore",
        "otters\t7\t1",
        "otters\tx\t1",
        "otters\tp1\t0",
        *(f"pear\tp{n}\t1" for n in range(10)),
    ]
    (tmp_path / "qrels" / "test.tsv").write_text("\n".join(rows))
    report = report_of(tmp_path, "--concurrency", 2)
    figures = figures_of(report, "search")
    assert (figures["recall@10"], figures["precision@10"], figures["mrr@10"]) == (0.75, 0.55, 1)
    assert (report["success_figures"][0]["value"], report["success_figures"][0]["met"]) == (1, True)


def test_the_judge_sees_the_reference_as_text_and_its_calls_are_not_the_answers(model, tmp_path):
    model.on("Judgement", {"reason": "", "verdict": "correct"}, {"reason": "No start date.", "verdict": "incomplete"})
    path = write_lines(tmp_path / "given.jsonl", GIVEN, GIVEN | {"question": "What warranty is there?"})
    report = report_of(path, "--judge-model", "stern")
    figures, [first, _] = figures_of(report, "answer_generator"), model.calls("Judgement")
    assert (figures["correctness"], figures["model_calls"], figures["fallbacks"]) == (0.75, 1, 0) and figures["tokens"]
    assert first.body["model"] == "stern" and "Two &lt;years&gt;" in first.user and "lasts two years" in first.user
    assert report["experiments"][0]["cases"][1]["faults"] == ["correctness 0.50: No start date."]
    assert "correctness" not in figures_of(report_of(path, "--no-judge"), "answer_generator")


def test_with_a_model_the_grade_is_a_success_figure(model, sample_collection, tmp_path):
    path = write_lines(tmp_path / "q.jsonl", {"question": WITHDRAWAL})
    grade = report_of(path, "--collection", sample_collection)["success_figures"][3]
    assert (grade["name"], grade["value"], grade["met"]) == ("Mean grade", pytest.approx(0.9), True)


def test_a_model_that_fails_shows_as_a_fallback_and_an_unjudged_answer_fails_the_run(
    model, sample_collection, tmp_path
):
    model.on(ANY, Fail(400))
    report = report_of(write_lines(tmp_path / "q.jsonl", ANSWERABLE), "--collection", sample_collection, exit_code=1)
    figures = figures_of(report, "rag_workflow")
    assert figures["fallbacks"] == 1 and "correctness" not in figures and "Not scored in full" in report["errors"][0]


def test_an_example_that_fails_is_counted_and_is_not_a_decline(sample_collection, tmp_path):
    path = write_lines(tmp_path / "q.jsonl", UNANSWERABLE, UNANSWERABLE | {"id": "bad", "within": "화성 탐사 특약"})
    report = report_of(path, "--collection", sample_collection, exit_code=1)
    figures = figures_of(report, "rag_workflow")
    assert (figures["served"], figures["right_declines"]) == (0.5, 0.5)
    assert "1 of 2 examples failed, first bad" in report["errors"][0]


def test_a_bug_in_a_target_is_raised_and_not_logged_away(monkeypatch, tmp_path):
    monkeypatch.setitem(targets.TARGETS, "answer_generator", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        gakju_eval("run", write_lines(tmp_path / "given.jsonl", GIVEN))


@pytest.mark.parametrize(
    ("row", "flags", "message"),
    [
        (ANSWERABLE, ["--collection", "nothing-here"], "--docs"),
        (UNANSWERABLE, ["--collection", "nothing-here"], "is empty"),
        (ANSWERABLE, ["--target", "toc_parser"], "cannot evaluate toc_parser"),
        ({"pdf": "absent.pdf", "sections": []}, [], "Cannot find absent.pdf"),
        ({"pdf": str(POLICY_PDF), "sections": []}, [], "Cannot find"),
    ],
)
def test_a_run_that_could_measure_nothing_stops_before_it_starts(database, tmp_path, row, flags, message):
    with pytest.raises(GakjuError, match=message):
        gakju_eval("run", write_lines(tmp_path / "q.jsonl", row), *flags)


def test_docs_are_ingested_for_questions_that_name_no_source(database, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "kettle.md").write_text("# Kettle\n\nDescale the kettle every month.")
    (tmp_path / "q.csv").write_text("question,quote\nHow often should I descale the kettle?,every month\n")
    figures = figures_of(report_of(tmp_path / "q.csv", "--docs", tmp_path / "docs"), "rag_workflow")
    assert (figures["evidence"], figures["citation_validity"]) == (1, 1)


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_thumbs_down_answers_become_examples_that_notice_the_same_answer(collection, tmp_path, ending):
    (tmp_path / "kettle.md").write_text("Descale the kettle every month.")
    gakju.ingest([tmp_path / "kettle.md"], collection=collection)
    question, out = "When do I descale the kettle?", tmp_path / f"down.{ending}"
    answer = gakju.ask(question, collection=collection)["final_answer"]
    known = {"thread_id": collection, "collection": collection, "question": question, "answer": answer, "citations": []}
    known |= {"filter": SearchFilter(sources=("kettle",)), "comment": "=too short"}
    for name, helpful in (("up", True), ("down", False)):
        save_feedback(Feedback(message_id=name, helpful=helpful, **known))
    [line] = map(json.loads, gakju_eval("feedback", "--collection", collection).stdout.splitlines())
    assert (line["id"], line["sources"], line["answerable"]) == ("feedback-down", ["kettle"], None)

    gakju_eval("feedback", out, "--collection", collection)
    if ending == "csv":
        assert next(csv.DictReader(out.read_text("utf-8-sig").splitlines()))["comment"] == "'=too short"
    [case] = report_of(out, "--collection", collection)["experiments"][0]["cases"]
    assert case["faults"] == ["rejected_again 1.00: =too short"]
    with pytest.raises(GakjuError, match="File exists"):
        gakju_eval("feedback", out, "--collection", collection)


def test_evidence_that_is_not_in_the_document_is_named(sample_collection, tmp_path):
    printed_page = ANSWERABLE | {"id": "slip", "evidence": [{"any_of": [{"page": 5, "quote": "3년 동안"}]}]}
    path = write_lines(tmp_path / "q.jsonl", ANSWERABLE, MISLABELLED, printed_page)
    [warning] = report_of(path, "--collection", sample_collection, "--target", "search")["warnings"]
    assert 'not in the stored text: 1, such as slip p.5 "3년 동안"' in warning
