from contextlib import nullcontext

import pytest

from tools.core.errors import InputError
from tools.models.toc import check_toc_model

LOCAL = {"OPENAI_BASE_URL": "http://localhost:11434/v1"}


@pytest.mark.parametrize(
    ("settings", "name", "allowed"),
    [
        ({}, "gpt-6.1-terra", True),
        ({}, "gpt-6-luna", False),
        ({}, "gpt-5-mini", False),
        ({"TOC_ALLOWED_MODELS": "a, gpt-6-luna,"}, "gpt-6-luna", True),
        ({"TOC_ALLOWED_MODELS": "a"}, "gpt-6.1-terra", False),
        (LOCAL, "qwen3", True),
        (LOCAL | {"TOC_ALLOWED_MODELS": "a"}, "qwen3", False),
    ],
)
def test_only_listed_models_are_allowed_and_another_server_has_no_default_list(set_env, settings, name, allowed):
    set_env(**settings)

    with nullcontext() if allowed else pytest.raises(InputError, match="TOC_ALLOWED_MODELS"):
        check_toc_model(name)
