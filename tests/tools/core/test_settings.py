import os

import pytest

from tools.core.errors import InputError
from tools.core.settings import Settings, get_settings


@pytest.fixture
def dot_env(tmp_path, monkeypatch, set_env):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(Settings.model_config, "env_file", ".env")
    monkeypatch.setattr(os, "environ", dict(os.environ))
    set_env()
    return tmp_path / ".env"


def test_the_environment_wins_over_the_file_and_empty_means_unset(dot_env, set_env):
    dot_env.write_text("OPENAI_MODEL=from-file\r\nTOC_MODEL=from-file\r\nOPENAI_API_KEY=\r\n", encoding="utf-8-sig")
    set_env(TOC_MODEL="from-environment", OPENAI_BASE_URL="")
    settings = get_settings()
    assert (settings.openai_model, settings.toc_model, settings.has_model) == ("from-file", "from-environment", False)


def test_langsmiths_settings_reach_its_client(dot_env):
    dot_env.write_text("LANGCHAIN_PROJECT=mine\nOPENAI_API_KEY=secret\n")
    get_settings()
    assert os.environ["LANGCHAIN_PROJECT"] == "mine" and "OPENAI_API_KEY" not in os.environ


def test_a_local_models_folder_is_found_from_any_other_and_a_name_stays_a_name(dot_env, set_env):
    set_env(GAKJU_LOCAL_EMBEDDING_MODEL="models/granite")
    assert get_settings().gakju_local_embedding_model == "models/granite"
    (folder := dot_env.parent / "models" / "granite").mkdir(parents=True)
    set_env()
    assert get_settings().gakju_local_embedding_model == str(folder)


def test_a_wrong_value_is_named(dot_env):
    dot_env.write_text("DB_PORT=five")
    with pytest.raises(InputError, match="DB_PORT"):
        get_settings()
