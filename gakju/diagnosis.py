"""The checks of `gakju doctor`. They spend no tokens and show no key."""

import asyncio
import datetime
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, computed_field

from gakju.server.issuer import check_issuer, roles_by_claim
from graphs.threads import make_tables
from tools.core.errors import GakjuError
from tools.core.progress import OnProgress, ignore_progress
from tools.core.settings import Settings, get_settings
from tools.models import served_models
from tools.models.toc import check_toc_model
from tools.readers.pdf.ocr_data import FETCH_COMMAND, find_tesseract
from tools.store.database.connection import open_database
from tools.store.database.status import database_status
from tools.store.keys import list_keys

Status = Literal["ok", "warning", "broken"]
Served = dict[str, datetime.date | None]


class Check(BaseModel):
    """`detail` of a warning or a broken check ends with what to do."""

    name: str
    status: Status
    detail: str


class Diagnosis(BaseModel):
    """`mode` is None when the settings cannot be read."""

    mode: Literal["llm", "extractive"] | None
    checks: list[Check]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return all(check.status != "broken" for check in self.checks)


def diagnose(progress: OnProgress = ignore_progress) -> Diagnosis:
    try:
        settings = get_settings()
    except GakjuError as error:
        return Diagnosis(mode=None, checks=[_check("settings", "broken", error)])
    checks = [_mode(settings), *_database(settings, progress), *_models(settings), _ocr(), *_extras(settings)]
    return Diagnosis(mode="llm" if settings.has_model else "extractive", checks=checks)


def _check(name: str, status: Status, detail: object) -> Check:
    return Check(name=name, status=status, detail=str(detail))


def _mode(settings: Settings) -> Check:
    if settings.has_model:
        return _check("mode", "ok", "llm: a model reads contents, and writes and checks answers.")
    remedy = "Set OPENAI_API_KEY or OPENAI_BASE_URL for written answers and vector search."
    return _check("mode", "ok", f"extractive: answers quote the documents. {remedy}")


def _database(settings: Settings, progress: OnProgress) -> Iterator[Check]:
    """Starts the private database, as any command would: only that shows whether it can start."""
    try:
        open_database(progress)
        make_tables()
        status = database_status()
    except GakjuError as error:
        yield _check("database", "broken", error)
        return
    versions = f"PostgreSQL {status.postgres_version}, pgvector {status.pgvector_version}"
    yield _check("database", "ok", f"{status.label}: {versions}, {status.documents} documents.")
    yield _access(settings)
    if not settings.has_model:
        return
    if status.embedding_model and (problem := status.embedding_model.mismatch(settings.openai_embedding_model)):
        yield _check("vectors", "broken", problem)
    elif status.passages_without_vectors:
        detail = f"{status.passages_without_vectors} passages are found by keyword only. Run `gakju db reembed`."
        yield _check("vectors", "warning", detail)


def _access(settings: Settings) -> Check:
    ways = ["GAKJU_API_TOKEN"] if settings.gakju_api_token else []
    if keys := list_keys():
        ways.append(f"keys ({sum(not key.revoked_at for key in keys)} in force)")
    if settings.gakju_oidc_issuer:
        try:
            roles_by_claim()
            check_issuer()
        except GakjuError as error:
            return _check("access", "broken", error)
        ways.append(f"tokens of {settings.gakju_oidc_issuer} for {settings.gakju_oidc_audience}")
    kept = f"for {settings.gakju_retention_days:g} days" if settings.gakju_retention_days else "until they are deleted"
    return _check("access", "ok", f"The server lets in {', '.join(ways) or 'this machine only'}. Threads stay {kept}.")


def _models(settings: Settings) -> Iterator[Check]:
    if not settings.has_model:
        return
    served: Served | None = None
    try:
        served = asyncio.run(served_models())
    except GakjuError as error:
        yield _check("model endpoint", "broken", error)
    yield _model("OPENAI_MODEL", settings.openai_model, served)
    yield _model("OPENAI_EMBEDDING_MODEL", settings.openai_embedding_model, served)
    try:
        check_toc_model(settings.toc_model)
    except GakjuError as error:
        yield _check("TOC_MODEL", "broken", error)
    else:
        yield _model("TOC_MODEL", settings.toc_model, served)


def _model(setting: str, name: str, served: Served | None) -> Check:
    """Check that the endpoint lists the model, and has announced no shutdown for it."""
    if served is None:
        return _check(setting, "warning", f"{name} could not be checked. Mend the endpoint first.")
    current = sorted(model for model, shutdown in served.items() if not shutdown)
    default = Settings.model_fields[setting.lower()].default
    choices = default if default in current else f"one that the endpoint has: {', '.join(current[:8]) or 'none'}"
    remedy = f"Set {setting} to {choices}."
    listed_as = next((n for n in (name, f"{name}:latest") if n in served), None)  # Ollama adds the tag
    if not listed_as:
        return _check(setting, "broken", f"The endpoint has no {name}: it is retired or misspelt. {remedy}")
    if not (shutdown := served[listed_as]):
        return _check(setting, "ok", name)
    if shutdown <= datetime.date.today():
        return _check(setting, "broken", f"{name} was retired on {shutdown}. {remedy}")
    return _check(setting, "warning", f"{name} shuts down on {shutdown}. {remedy}")


def _ocr() -> Check:
    tesseract = find_tesseract(typed_lines=())
    if tesseract and "kor" in tesseract.languages:
        return _check("OCR", "ok", f"{tesseract.languages}, from {tesseract.folder}")
    remedy = f"Run `{FETCH_COMMAND}`, or set TESSDATA_PREFIX to a folder with kor.traineddata."
    return _check("OCR", "warning", f"Scanned Korean pages cannot be read. {remedy}")


def _extras(settings: Settings) -> Iterator[Check]:
    if folder := settings.gakju_docs_dir:
        if folder.is_dir():
            yield _check("GAKJU_DOCS_DIR", "ok", folder)
        else:
            yield _check("GAKJU_DOCS_DIR", "broken", f"{folder} is not a folder. Correct it, or unset it.")
    if settings.mcp_base:
        from tools.toolkit.remote import check_server

        try:
            check_server()
        except GakjuError as error:
            yield _check("MCP_BASE", "broken", error)
        else:
            yield _check("MCP_BASE", "ok", "It serves toc_parser's four tools.")
    web = "on, for runs that allow it" if settings.tavily_api_key else "off (no TAVILY_API_KEY)"
    yield _check("web search", "ok", web)
