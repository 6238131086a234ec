import asyncio
import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from evals.benchmarks.scripted_habits import ANTHROPIC, GEMINI, LLAMA_CPP, OLLAMA, Habits
from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail
from gakju.cli import app
from gakju.diagnosis import diagnose
from graphs.calls import ingest
from tests.support.scripted_openai import API_KEY
from tools.core.settings import Settings
from tools.store.keys import revoke_key

ENV_EXAMPLE = Path(__file__).parents[2] / ".env.example"


pytestmark = pytest.mark.usefixtures("collection")


def check_named(name):
    [check] = [check for check in diagnose().checks if check.name == name]
    return check


def test_with_no_model_all_is_well():
    result = CliRunner().invoke(app, ["doctor", "--json"])

    assert result.exit_code == 0
    assert json.loads(result.stdout).items() >= {"mode": "extractive", "ok": True}.items()


def test_a_working_database_and_endpoint_are_reported(model):
    checks = {check.name: check for check in diagnose().checks}

    assert "pgvector 0." in checks["database"].detail
    assert {checks[name].status for name in ("OPENAI_MODEL", "OPENAI_EMBEDDING_MODEL", "TOC_MODEL")} == {"ok"}
    assert "read all" in checks["structured call"].detail and "64 wide" in checks["embedding"].detail
    assert sorted(request.kind for request in model.requests) == ["Probe", EMBEDDINGS, "models"]


@pytest.mark.parametrize(
    ("habits", "cause", "remedy"),
    [
        (OLLAMA, "read only 4,096 tokens.*OLLAMA_CONTEXT_LENGTH.*GAKJU_CONTEXT_TOKENS=4096", {"GAKJU_CONTEXT_TOKENS": 3072}),
        (Habits(context=8_192), "maximum context length is 8192.*GAKJU_CONTEXT_TOKENS", {"GAKJU_CONTEXT_TOKENS": 4096}),
        (ANTHROPIC, "did not send the JSON.*GAKJU_SCHEMA_IN_PROMPT", {"GAKJU_SCHEMA_IN_PROMPT": "true"}),
    ],
)  # fmt: skip
def test_a_real_call_shows_what_the_list_of_models_cannot(model, set_env, habits, cause, remedy):
    model.habits = habits
    assert check_named("structured call").status == "broken"
    assert re.search(cause, check_named("structured call").detail)
    set_env(**remedy)
    assert check_named("structured call").status == "ok"


@pytest.mark.parametrize(("habits", "name"), [(GEMINI, "gemini-flash"), (LLAMA_CPP, "any-name")])
def test_a_model_that_answers_is_ok_however_it_is_listed(model, set_env, habits, name):
    model.habits = habits
    set_env(OPENAI_MODEL=name, TOC_MODEL=name, OPENAI_EMBEDDING_MODEL="gemini-embedding")
    assert diagnose().ok


def test_an_embedding_that_fails_is_broken_though_its_model_is_listed(model):
    model.on(EMBEDDINGS, Fail(403, "This project may not embed."))
    check = check_named("embedding")
    assert check.status == "broken" and "This project may not embed." in check.detail


def test_no_retired_model_is_offered_as_allowed(model, set_env):
    set_env(TOC_ALLOWED_MODELS="gpt-5,gpt-6.1-sol")
    checks = {check.name: check for check in diagnose().checks}
    assert "Choose one of gpt-6.1-sol, or" in checks["TOC_MODEL"].detail
    assert checks["TOC_ALLOWED_MODELS"].detail.startswith("Retired or misspelt: gpt-5.")


@pytest.mark.parametrize(
    ("settings", "name", "words"),
    [
        ({"TOC_MODEL": "gpt-5-mini"}, "TOC_MODEL", "retired or misspelt. Set TOC_MODEL to gpt-6.1-terra"),
        ({"TOC_ALLOWED_MODELS": "other"}, "TOC_MODEL", "not allowed"),
        ({"OPENAI_MODEL": "gtp-6"}, "OPENAI_MODEL", "has no gtp-6"),
        ({"DB_PORT": "abc"}, "settings", "DB_PORT"),
        ({"GAKJU_DOCS_DIR": __file__}, "GAKJU_DOCS_DIR", "not a folder"),
        ({"GAKJU_HOME": f"{__file__}/home", "DATABASE_URL": None}, "database", "GAKJU_HOME"),
    ],
)
def test_what_is_broken_is_named_with_its_remedy(openai, set_env, settings, name, words):
    set_env(**settings)

    check = check_named(name)

    assert check.status == "broken"
    assert words in check.detail


def test_a_model_with_a_shutdown_date_is_never_simply_ok(openai, set_env):
    set_env(OPENAI_MODEL="gpt-4o")

    assert "2027-01-14. Set OPENAI_MODEL to gpt-6-luna" in check_named("OPENAI_MODEL").detail


def test_an_endpoint_without_the_default_model_has_its_own_listed(openai):
    openai.habits = Habits(listed=("qwen3:latest", "gpt-4o"))

    assert check_named("OPENAI_MODEL").detail.endswith("one that the endpoint has: qwen3:latest.")


async def test_vectors_of_another_model_and_missing_vectors_are_noticed(empty_database, openai, set_env, tmp_path):
    (tmp_path / "note.txt").write_text("The filter lasts eight months.")
    set_env(OPENAI_BASE_URL=None, OPENAI_API_KEY=None)
    await ingest([tmp_path / "note.txt"])
    set_env(OPENAI_BASE_URL=openai.url)
    assert "gakju db reembed" in (await asyncio.to_thread(check_named, "vectors")).detail

    await ingest([tmp_path / "note.txt"])
    set_env(OPENAI_EMBEDDING_MODEL="text-embedding-3-large")
    assert (await asyncio.to_thread(check_named, "vectors")).status == "broken"


def test_missing_ocr_data_is_only_a_warning(set_env, tmp_path):
    set_env(TESSDATA_PREFIX=tmp_path)

    assert check_named("OCR").status == "warning"
    assert diagnose().ok


def test_failures_exit_1_and_show_no_secret(openai, set_env, tmp_path):
    openai.on("models", Fail(500, f"bad key {API_KEY}"))
    set_env(DATABASE_URL=None, DB_HOST=tmp_path, DB_PASSWORD="hidden-word", TAVILY_API_KEY="hidden-word")

    result = CliRunner().invoke(app, ["doctor"])

    assert result.exit_code == 1
    assert re.search(r"broken +database.*broken +model endpoint", result.stdout, re.S)
    assert "hidden-word" not in result.output
    assert API_KEY not in result.output


def test_the_example_env_changes_nothing_and_names_the_real_defaults():
    assert Settings(_env_file=ENV_EXAMPLE) == Settings()
    shown = dict(re.findall(r"^# (\w+_MODEL)=(.*)$", ENV_EXAMPLE.read_text(encoding="utf-8"), re.M))
    assert len(shown) >= 3
    assert shown == {name: getattr(Settings(), name.lower()) or "" for name in shown}


def test_a_server_that_would_let_in_nobody_is_a_warning(key, set_env):
    key("kim")
    assert check_named("access").status == "ok"
    revoke_key("kim")
    assert check_named("access").status == "warning" and "gakju keys add" in check_named("access").detail
    set_env(GAKJU_API_TOKEN="a-shared-token")
    assert check_named("access").status == "ok"
