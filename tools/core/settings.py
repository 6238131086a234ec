"""Keys, addresses and folders, from the environment or `.env`. No run or request can change them."""

import os
import re
from functools import cache
from pathlib import Path
from typing import Literal

import platformdirs
from dotenv import dotenv_values
from pydantic import AliasChoices, Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from tools.core.env_file import check_env_file
from tools.core.errors import InputError

LONGEST_TIMEOUT = 3_600  # seconds
PLAIN_FORM = "{text}"


def running_as_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _default_home() -> Path:
    # Root's home is closed to the unprivileged user that runs PostgreSQL.
    return Path("/var/lib/gakju") if running_as_root() else platformdirs.user_data_path("gakju")


def _default_cache() -> Path:
    return Path("/var/cache/gakju") if running_as_root() else platformdirs.user_cache_path("gakju")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    openai_api_key: SecretStr | None = None
    openai_base_url: str | None = None
    openai_model: str = "gpt-6-luna"
    openai_embedding_model: str = "text-embedding-3-small"
    toc_model: str = "gpt-6.1-terra"
    toc_allowed_models: str | None = None  # comma-separated
    gakju_context_tokens: int | None = Field(default=None, ge=2_048)
    gakju_model_timeout: float = Field(default=60, gt=0, le=LONGEST_TIMEOUT)
    gakju_calls_at_once: int | None = Field(default=None, ge=1, le=256)
    gakju_reasoning_effort: str | None = None
    gakju_schema_in_prompt: bool = False

    gakju_embeddings: Literal["endpoint", "local", "off"] = "endpoint"
    gakju_embedding_base_url: str | None = None
    gakju_embedding_api_key: SecretStr | None = None
    gakju_embedding_dimensions: int | None = Field(default=None, ge=1)
    gakju_embedding_query_model: str | None = None
    gakju_embedding_query_form: str = PLAIN_FORM
    gakju_embedding_passage_form: str = PLAIN_FORM
    gakju_local_embedding_model: str = "ibm-granite/granite-embedding-107m-multilingual"

    database_url: SecretStr | None = None
    db_host: str | None = None
    db_port: int | None = None
    db_name: str | None = None
    db_user: str | None = None
    db_password: SecretStr | None = None

    tavily_api_key: SecretStr | None = None
    tavily_base_url: str | None = None
    langsmith_api_key: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices("langsmith_api_key", "langchain_api_key")
    )
    langsmith_endpoint: str | None = Field(
        default=None, validation_alias=AliasChoices("langsmith_endpoint", "langchain_endpoint")
    )
    mcp_base: str | None = None

    gakju_home: Path = Field(default_factory=_default_home)
    gakju_cache: Path = Field(default_factory=_default_cache)
    gakju_docs_dir: Path | None = None
    gakju_glossary: Path | None = None
    gakju_insurers: Path | None = None
    gakju_api_token: SecretStr | None = None

    gakju_oidc_issuer: str | None = None
    gakju_oidc_audience: str = "gakju"
    gakju_oidc_name_claim: str = "sub"
    gakju_oidc_role_claim: str = "roles"
    gakju_oidc_roles: str | None = None  # comma-separated, as claim=role
    gakju_oidc_collections_claim: str | None = None
    gakju_questions_per_minute: int = Field(default=120, ge=0)
    gakju_retention_days: float | None = Field(default=None, gt=0, le=36_500)

    @field_validator("gakju_home", "gakju_cache", "gakju_docs_dir", "gakju_glossary", "gakju_insurers")
    @classmethod
    def _absolute(cls, path: Path | None) -> Path | None:
        return path.expanduser().absolute() if path else None

    @field_validator("gakju_local_embedding_model")
    @classmethod
    def _absolute_if_a_folder(cls, model: str) -> str:
        """The server loads the model after it has left the user's folder."""
        return str(Path(model).absolute()) if os.path.isdir(model) else model  # noqa: PTH112 - Path may raise

    @field_validator("gakju_oidc_issuer")
    @classmethod
    def _secure(cls, url: str | None) -> str | None:
        if url and not re.match(r"https://.|http://(localhost|127\.0\.0\.1|\[::1\])([:/]|$)", url):
            raise ValueError("it must begin with https://, since its keys decide who is let in")
        return url

    @field_validator("gakju_embedding_query_form", "gakju_embedding_passage_form")
    @classmethod
    def _has_a_place_for_the_text(cls, form: str) -> str:
        if form.count(PLAIN_FORM) != 1:
            raise ValueError(f'it must hold {PLAIN_FORM} once, as in "query: {PLAIN_FORM}"')
        return form

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)


@cache
def get_settings() -> Settings:
    """The settings, read once for each process. A bad value raises InputError."""
    try:
        if isinstance(file := Settings.model_config["env_file"], str):
            check_env_file(Path(file), Settings.model_fields)
        _export_langsmith_settings()
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0]).upper()
        raise InputError(f"{name}: {problem['msg']}. Correct it in the environment or .env.") from None
    except UnicodeDecodeError:
        raise InputError(".env is not UTF-8 text. Save it again as UTF-8.") from None


def _export_langsmith_settings() -> None:
    """Copy LangSmith's settings from `.env` into the environment, which is all that its client reads."""
    if isinstance(file := Settings.model_config["env_file"], str):
        for name, value in dotenv_values(file, encoding="utf-8-sig").items():
            if value and name.startswith(("LANGSMITH_", "LANGCHAIN_")) and not os.environ.get(name):
                os.environ[name] = value
