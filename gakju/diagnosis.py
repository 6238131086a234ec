"""The checks of `gakju doctor`. They show no key."""

import asyncio
from collections.abc import Iterator
from typing import Literal

from pydantic import BaseModel, computed_field

from gakju.checks import Check, check
from gakju.model_checks import model_checks
from gakju.server.issuer import check_issuer, roles_by_claim
from graphs.threads import make_tables
from tools.core.errors import GakjuError
from tools.core.progress import OnProgress, Progress, ignore_progress
from tools.core.settings import Settings, get_settings
from tools.models import current_embedder
from tools.readers.pdf.ocr_data import FETCH_COMMAND, find_tesseract
from tools.store.database.connection import open_database
from tools.store.database.status import database_status
from tools.store.index.embeddings import EmbeddingModel, recorded_model
from tools.store.keys import list_keys


class Diagnosis(BaseModel):
    """`mode` is None when the settings cannot be read."""

    mode: Literal["llm", "extractive"] | None
    checks: list[Check]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return all(each.status != "broken" for each in self.checks)


def diagnose(progress: OnProgress = ignore_progress) -> Diagnosis:
    try:
        settings = get_settings()
    except GakjuError as error:
        return Diagnosis(mode=None, checks=[check("settings", "broken", error)])
    database = list(_database(settings, progress))
    stored = recorded_model() if database[0].status == "ok" else None
    if settings.has_model or current_embedder():
        progress(Progress("Calling the models"))
    checks = [_mode(settings), *database, *asyncio.run(_models(settings, stored)), _ocr(), *_extras(settings)]
    return Diagnosis(mode="llm" if settings.has_model else "extractive", checks=checks)


def _mode(settings: Settings) -> Check:
    if settings.has_model:
        return check("mode", "ok", "llm: a model reads contents, and writes and checks answers.")
    remedy = "Set OPENAI_API_KEY or OPENAI_BASE_URL for written answers."
    return check("mode", "ok", f"extractive: answers quote the documents. {remedy}")


def _database(settings: Settings, progress: OnProgress) -> Iterator[Check]:
    """Starts the private database, as any command would: only that shows whether it can start."""
    try:
        open_database(progress)
        make_tables()
        status = database_status()
    except GakjuError as error:
        yield check("database", "broken", error)
        return
    versions = f"PostgreSQL {status.postgres_version}, pgvector {status.pgvector_version}"
    yield check("database", "ok", f"{status.label}: {versions}, {status.documents} documents.")
    yield _access(settings)
    if not (embedder := current_embedder()):
        return
    if status.embedding_model and (problem := status.embedding_model.mismatch(embedder.name, embedder.dimensions)):
        yield check("vectors", "broken", problem)
    elif status.passages_without_vectors:
        detail = f"{status.passages_without_vectors} passages are found by keyword only. Run `gakju db reembed`."
        yield check("vectors", "warning", detail)


def _access(settings: Settings) -> Check:
    ways = ["GAKJU_API_TOKEN"] if settings.gakju_api_token else []
    if keys := list_keys():
        in_force = sum(not key.revoked_at for key in keys)
        if not (in_force or ways or settings.gakju_oidc_issuer):
            remedy = "Run `gakju keys add NAME --role admin`, or set GAKJU_API_TOKEN."
            return check("access", "warning", f"Every key is revoked, so the server lets in nobody. {remedy}")
        ways.append(f"keys ({in_force} in force)")
    if settings.gakju_oidc_issuer:
        try:
            roles_by_claim()
            check_issuer()
        except GakjuError as error:
            return check("access", "broken", error)
        ways.append(f"tokens of {settings.gakju_oidc_issuer} for {settings.gakju_oidc_audience}")
    kept = f"for {settings.gakju_retention_days:g} days" if settings.gakju_retention_days else "until they are deleted"
    return check("access", "ok", f"The server lets in {', '.join(ways) or 'this machine only'}. Threads stay {kept}.")


async def _models(settings: Settings, stored: EmbeddingModel | None) -> list[Check]:
    return [each async for each in model_checks(settings, stored)]


def _ocr() -> Check:
    tesseract = find_tesseract(typed_lines=())
    if tesseract and "kor" in tesseract.languages:
        return check("OCR", "ok", f"{tesseract.languages}, from {tesseract.folder}")
    remedy = f"Run `{FETCH_COMMAND}`, or set TESSDATA_PREFIX to a folder with kor.traineddata."
    return check("OCR", "warning", f"Scanned Korean pages cannot be read. {remedy}")


def _extras(settings: Settings) -> Iterator[Check]:
    if folder := settings.gakju_docs_dir:
        if folder.is_dir():
            yield check("GAKJU_DOCS_DIR", "ok", folder)
        else:
            yield check("GAKJU_DOCS_DIR", "broken", f"{folder} is not a folder. Correct it, or unset it.")
    if settings.mcp_base:
        from tools.toolkit.remote import check_server

        try:
            check_server()
        except GakjuError as error:
            yield check("MCP_BASE", "broken", error)
        else:
            yield check("MCP_BASE", "ok", "It serves toc_parser's four tools.")
    web = "on, for runs that allow it" if settings.tavily_api_key else "off (no TAVILY_API_KEY)"
    yield check("web search", "ok", web)
