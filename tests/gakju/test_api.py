import subprocess
import sys

import pytest

import gakju
from tests.support.answers import WITHDRAWAL


def test_every_exported_name_resolves_and_no_other():
    assert all(getattr(gakju, name) for name in gakju.__all__)
    with pytest.raises(AttributeError):
        _ = gakju.Found


def test_help_imports_nothing_heavy():
    heavy = {"langgraph", "langchain_core", "openai", "psycopg", "pymupdf", "kiwipiepy", "numpy", "pydantic"}
    script = "import sys, gakju.cli\ntry: gakju.cli.app(['--help'])\nfinally: print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "doctor" in done.stdout and not heavy & set(done.stderr.split())


async def test_the_blocking_twins_work_inside_a_running_loop(sample_collection):
    found = gakju.search("청약 철회", collection=sample_collection, filter={"pages": [8]}, k=1)
    assert found == await gakju.asearch("청약 철회", collection=sample_collection, filter={"pages": [8]}, k=1)
    assert [hit.path[-1] for hit in found.hits] == ["제12조(청약의 철회)"]


def test_a_stream_ends_with_the_answer_that_its_drafts_spelt(sample_collection):
    *events, last = gakju.stream(WITHDRAWAL, collection=sample_collection)
    assert events[0]["type"] == "progress" and last["type"] == "answer"
    assert "".join(event["text"] for event in events if event["type"] == "draft") == last["output"]["final_answer"]


def test_a_bad_argument_is_a_gakju_error():
    with pytest.raises(gakju.GakjuError, match="pages"):
        gakju.search("청약", filter={"pages": [0]})
    with pytest.raises(gakju.InputError, match="k is -1"):
        gakju.search("청약", k=-1)
    with pytest.raises(gakju.InputError, match="temperature"):
        gakju.RAGAnswerGenerator().generate_answer("청약", [], [], [], temperature=9)


@pytest.mark.parametrize("given", [str, lambda path: path, lambda path: iter([path])], ids=["text", "path", "iterator"])
def test_ingest_takes_one_path_as_it_takes_many(given, collection, tmp_path):
    (tmp_path / "note.txt").write_text("An umbrella.")
    assert gakju.ingest(given(tmp_path / "note.txt"), collection=collection).sources == ["note.txt"]


def test_ingest_sends_nothing_when_the_model_is_turned_off(empty_database, openai, manual_pdf, tmp_path):
    (tmp_path / "note.txt").write_text("An umbrella.")
    report = gakju.ingest([manual_pdf, tmp_path / "note.txt"], context=gakju.Context(use_model=False))
    assert (len(report.sources), openai.requests) == (2, [])


def test_ingest_enriches_with_the_contexts_model(empty_database, openai, tmp_path):
    (tmp_path / "note.txt").write_text("An umbrella.")
    openai.on("Enrichment", {"translation": "", "context": "우산", "entity": None})
    gakju.ingest(tmp_path / "note.txt", enrich=True, context=gakju.Context(model="chosen"))
    assert [call.body["model"] for call in openai.calls("Enrichment")] == ["chosen"]


def test_a_misspelt_run_setting_is_refused_and_a_servers_own_is_not():
    with pytest.raises(ValueError, match="Did you mean use_model"):
        gakju.Context(use_modle=False)
    assert gakju.Context(thread_id="t", run_id="r", user_id="u") == gakju.Context()


def test_a_search_lists_without_a_query_and_its_hits_serve_as_evidence(sample_collection):
    hits = gakju.search(collection=sample_collection, filter={"pages": [8]}, k=20).hits
    output = gakju.RAGAnswerGenerator().generate_answer(WITHDRAWAL, [hit for hit in hits if "철회" in hit.text], [], [])
    assert "15일" in output["answer"] and output["citations"][0]["page"] == 8
    assert "구름손해보험" in output["answer"]


def run_beside(own_file, script, folder):
    (folder / own_file).parent.mkdir(exist_ok=True)
    (folder / own_file).write_text("print('mine ran')")
    (folder / "script.py").write_text(script)
    return subprocess.run([sys.executable, folder / "script.py"], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("own_file", ["tools.py", "nodes.py", "graphs/__init__.py"])
def test_a_users_module_that_hides_one_of_ours_is_named_and_not_run(own_file, tmp_path):
    done = run_beside(own_file, "import gakju", tmp_path)
    hiding = tmp_path / own_file.removesuffix("/__init__.py")
    assert done.stderr.splitlines()[-1].startswith(f"ImportError: Rename {hiding}: ")
    assert done.stdout == ""


@pytest.mark.parametrize("own_file", ["evals.py", "tools/notes.py"])
def test_a_users_module_that_hides_nothing_needed_does_no_harm(own_file, tmp_path):
    done = run_beside(own_file, "import gakju; print(gakju.ask.__name__, gakju.Usage().calls)", tmp_path)
    assert (done.stdout, done.stderr) == ("ask 0\n", "")
