import os

import pytest
from hypothesis import settings as hypothesis_settings

from tools.core.settings import Settings, get_settings

pytest_plugins = [
    f"tests.support.{name}"
    for name in ("answers", "bicycle_insurers", "database", "people", "samples", "scripted_openai", "server", "tavily")
]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# A developer's own keys and data must never reach a test.
OWN_SETTINGS = ("OPENAI_", "TAVILY_", "LANGSMITH_", "LANGCHAIN_", "DATABASE_", "DB_", "MCP_", "TOC_", "GAKJU_")
for name in [name for name in os.environ if name.startswith(OWN_SETTINGS) and name != "GAKJU_CACHE"]:
    del os.environ[name]
Settings.model_config["env_file"] = None


@pytest.fixture
def set_env(monkeypatch):
    """set_env(NAME="value") changes settings for one test; None unsets."""

    def change(**values):
        for name, value in values.items():
            if value is None:
                monkeypatch.delenv(name, raising=False)
            else:
                monkeypatch.setenv(name, str(value))
        get_settings.cache_clear()

    yield change
    get_settings.cache_clear()
