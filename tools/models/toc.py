"""Which models may read tables of contents."""

from tools.core.errors import InputError
from tools.core.settings import get_settings

DEFAULT_ALLOWED = ("gpt-5", "gpt-5-mini", "gpt-6.1-terra", "gpt-6.1-sol", "gpt-6.2-sol")


def check_toc_model(name: str) -> None:
    settings = get_settings()
    allowed = [model.strip() for model in (settings.toc_allowed_models or "").split(",") if model.strip()]
    if not allowed and not settings.openai_base_url:  # another server has its own names
        allowed = list(DEFAULT_ALLOWED)
    if allowed and name not in allowed:
        raise InputError(
            f"TOC_MODEL {name} is not allowed. Choose one of {', '.join(allowed)}, or add it to TOC_ALLOWED_MODELS."
        )
