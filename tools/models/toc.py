"""Which models may read tables of contents."""

from tools.core.errors import InputError
from tools.core.settings import get_settings

DEFAULT_ALLOWED = ("gpt-6.1-terra", "gpt-6.1-sol", "gpt-6.2-sol")


def allowed_toc_models() -> list[str]:
    """Empty if any model is."""
    settings = get_settings()
    allowed = [model.strip() for model in (settings.toc_allowed_models or "").split(",") if model.strip()]
    return allowed if allowed or settings.openai_base_url else list(DEFAULT_ALLOWED)  # another server has its own names


def check_toc_model(name: str) -> None:
    if (allowed := allowed_toc_models()) and name not in allowed:
        raise InputError(
            f"TOC_MODEL {name} is not allowed. Choose one of {', '.join(allowed)}, or add it to TOC_ALLOWED_MODELS."
        )
