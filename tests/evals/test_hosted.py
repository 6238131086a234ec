import pytest
from langchain_core.tracers.langchain import wait_for_all_tracers
from langsmith.utils import get_env_var

from tests.support.answers import WITHDRAWAL
from tests.support.eval_command import ANSWERABLE, UNANSWERABLE, figures_of, gakju_eval, report_of, write_lines
from tests.support.langsmith_server import KEY, LoopbackLangSmith
from tools.core.errors import GakjuError
from tools.core.settings import Settings


@pytest.fixture
def langsmith(set_env):
    with LoopbackLangSmith() as server:
        set_env(LANGSMITH_ENDPOINT=server.url, LANGSMITH_API_KEY=KEY)
        get_env_var.cache_clear()
        yield server
    get_env_var.cache_clear()


@pytest.fixture
def questions(tmp_path):
    return write_lines(tmp_path / "claims.jsonl", ANSWERABLE, UNANSWERABLE)


def test_pushing_again_writes_nothing(langsmith, tmp_path):
    more_than_a_page = write_lines(tmp_path / "many.jsonl", *({"question": f"질문 {n}"} for n in range(130)))
    assert "many: 130 created." in gakju_eval("push", more_than_a_page).stdout
    langsmith.requests.clear()
    assert "many: 130 unchanged." in gakju_eval("push", more_than_a_page).stdout
    assert len(langsmith.examples) == 130 and {method for method, _ in langsmith.requests} == {"GET"}


def test_a_changed_example_is_updated_in_place_and_keeps_its_split(langsmith, questions):
    gakju_eval("push", questions)
    key = next(iter(langsmith.examples))
    langsmith.examples[key]["metadata"]["dataset_split"] = ["test"]
    write_lines(questions, {"question": "새 질문"}, ANSWERABLE | {"answer": "보름"})
    assert "claims: 1 created, 1 updated, 1 kept." in gakju_eval("push", questions).stdout
    example = langsmith.examples[key]
    assert (example["outputs"]["answer"], example["metadata"]["dataset_split"]) == ("보름", ["test"])
    assert "claims: 2 unchanged, 1 removed." in gakju_eval("push", questions, "--prune").stdout
    assert {each["inputs"]["query"] for each in langsmith.examples.values()} == {"새 질문", WITHDRAWAL}


def test_an_example_made_on_langsmith_is_matched_by_its_question(langsmith, tmp_path):
    langsmith.add_dataset("mine", ({"question": WITHDRAWAL}, {"answer": "7일"}), ({"image": "x"}, None))
    path = write_lines(tmp_path / "any.jsonl", {"question": WITHDRAWAL, "answer": "15일"})
    assert "mine: 1 updated, 1 kept." in gakju_eval("push", path, "--name", "mine").stdout


def test_a_hosted_dataset_is_run_and_recorded_as_an_experiment(langsmith, questions, sample_collection):
    gakju_eval("push", questions)
    questions.unlink()
    report = report_of("claims", "--collection", sample_collection, "--target", "rag_workflow")
    [dataset], [session], [experiment] = langsmith.datasets, langsmith.sessions.values(), report["experiments"]
    assert session["reference_dataset_id"] == dataset and session["id"] in experiment["url"]
    roots = {key: run for key, run in langsmith.runs.items() if run.get("reference_example_id")}
    assert {run["reference_example_id"] for run in roots.values()} == set(langsmith.examples)
    assert {run["outputs"]["status"] for run in roots.values()} == {"answered", "no_answer"}
    assert "retrieval" in {run["name"] for run in langsmith.runs.values()}
    sent = {
        (roots[each["run_id"]]["inputs"]["query"], each["key"]): each["score"] for each in langsmith.feedback.values()
    }
    scored = {(case["input"], name): value for case in experiment["cases"] for name, value in case["scores"].items()}
    assert sent == pytest.approx(scored, abs=1e-4) and sent[WITHDRAWAL, "evidence"] == 1


@pytest.mark.parametrize("prefix", ["LANGSMITH", "LANGCHAIN"])
def test_a_key_in_dotenv_records_a_local_file_too(langsmith, set_env, monkeypatch, tmp_path, prefix):
    (tmp_path / ".env").write_text(f"{prefix}_API_KEY={KEY}\n{prefix}_ENDPOINT={langsmith.url}\n")
    monkeypatch.setitem(Settings.model_config, "env_file", tmp_path / ".env")
    set_env(LANGSMITH_ENDPOINT=None, LANGSMITH_API_KEY=None)
    path = write_lines(tmp_path / "given.jsonl", {"question": "Why?", "vector_results": [], "answerable": False})
    assert figures_of(report_of(path), "answer_generator")["right_declines"] == 1
    assert (len(langsmith.datasets), len(langsmith.examples), len(langsmith.sessions)) == (1, 1, 1)


@pytest.mark.parametrize(("key", "flags"), [(None, []), (KEY, ["--local"])])
def test_with_no_key_or_with_local_nothing_is_sent_though_tracing_is_on(
    langsmith, empty_database, model, set_env, tmp_path, key, flags
):
    set_env(LANGSMITH_API_KEY=key, LANGSMITH_TRACING="true")
    model.on("Judgement", {"reason": "", "verdict": "correct"})
    path = write_lines(tmp_path / "q.jsonl", {"pdf": "brisa_manual", "question": "HEPA filter?", "answer": "8 months"})
    assert figures_of(report_of(path, *flags), "rag_workflow")["correctness"] == 1
    wait_for_all_tracers()
    assert langsmith.requests == []


def test_a_run_leaves_alone_someone_elses_dataset_of_the_same_name(langsmith, tmp_path):
    langsmith.add_dataset("given", ({"question": "Why?", "vector_results": []}, {"answer": "Theirs"}))
    with pytest.raises(GakjuError, match="that gakju did not make"):
        gakju_eval("run", write_lines(tmp_path / "given.jsonl", {"question": "Why?", "vector_results": []}))
    assert {method for method, _ in langsmith.requests} == {"GET"}
    assert figures_of(report_of("given"), "answer_generator")["wrong_declines"] == 1


def test_an_experiment_that_did_not_arrive_is_a_failure_but_is_still_reported(langsmith, tmp_path):
    langsmith.refused |= {"/runs/multipart", "/feedback"}
    path = write_lines(tmp_path / "given.jsonl", {"question": "Why?", "vector_results": [], "answerable": False})
    report = report_of(path, exit_code=1)
    assert "did not receive the whole experiment" in report["errors"][0] and report["experiments"][0]["figures"]


@pytest.mark.parametrize(
    ("key", "arguments", "message"),
    [
        ("lsv2-wrong", ["push", "sample"], "LangSmith refused the key"),
        (None, ["push", "sample"], "LANGSMITH_API_KEY is not set"),
        (None, ["run", "claims"], "not a file or folder. For a dataset on LangSmith, set"),
        (KEY, ["run", "claims"], "neither a file nor a dataset on LangSmith"),
        (KEY, ["run", "claims.csv"], "claims.csv does not exist"),
    ],
)
def test_a_missing_key_or_dataset_is_one_line(langsmith, set_env, key, arguments, message):
    set_env(LANGSMITH_API_KEY=key)
    with pytest.raises(GakjuError, match=message) as raised:
        gakju_eval(*arguments)
    assert "\n" not in str(raised.value) and "lsv2" not in str(raised.value)
