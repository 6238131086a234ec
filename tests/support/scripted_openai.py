import pytest

from evals.benchmarks.scripted_openai import ScriptedOpenAI

API_KEY = "sk-test-secret-0123456789"


@pytest.fixture
def openai(set_env):
    """Turns the model mode on, against a scripted server."""
    with ScriptedOpenAI() as server:
        set_env(OPENAI_BASE_URL=server.url, OPENAI_API_KEY=API_KEY)
        yield server
