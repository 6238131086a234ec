"""What `gakju doctor` asks of the models. It makes one structured call and one embedding."""

import datetime
from collections.abc import AsyncIterator, Iterable

from pydantic import BaseModel

from gakju.checks import Check, check
from nodes.context import Context
from tools.core.errors import GakjuError
from tools.core.settings import Settings
from tools.models import ChatModel, Embedder, current_embedder
from tools.models.client import Endpoint, chat_endpoint
from tools.models.served import Served, listed_name, served_models
from tools.models.toc import allowed_toc_models
from tools.store.index.embeddings import EmbeddingModel

PROBE = 'This is a test of the connection. Pass over the filler words, and reply {"ok": true}.'
FILLER = "of "  # one token for any tokenizer, so that the server's count shows a cut
LONG_PROMPT = 9_000  # tokens: about the writer's longest
MOST_CHOICES = 8


class Probe(BaseModel):
    ok: bool


async def model_checks(settings: Settings, stored: EmbeddingModel | None) -> AsyncIterator[Check]:
    """`stored` made the database's vectors."""
    lists: dict[Endpoint, Served | GakjuError] = {}

    async def listed(endpoint: Endpoint) -> Served | GakjuError:
        if endpoint not in lists:
            try:
                lists[endpoint] = await served_models(endpoint)
            except GakjuError as error:
                lists[endpoint] = error
        return lists[endpoint]

    if settings.has_model:
        called, served = await _chat_call(Context().chat_model), await listed(chat_endpoint())
        works = called.status == "ok"
        if isinstance(served, GakjuError):  # some servers have no list
            yield check("model endpoint", "warning" if works else "broken", served)
        yield _model("OPENAI_MODEL", settings.openai_model, served, works)
        yield called
        for each in _toc_model(settings, served, works and settings.toc_model == settings.openai_model):
            yield each
    if embedder := current_embedder():
        called = await _embedding(embedder, stored)
        if embedder.endpoint:
            yield _model(embedder.setting, embedder.model, await listed(embedder.endpoint), called.status == "ok")
        yield called
    else:
        remedy = "" if settings.gakju_embeddings == "off" else " GAKJU_EMBEDDINGS=local adds them with no server."
        yield check("embedding", "ok", f"off: search is by keyword, with no vectors.{remedy}")


async def _chat_call(model: ChatModel) -> Check:
    """The prompt is as long as real ones, except for OpenAI, whose contexts hold them all."""
    room = model.room(PROBE, Probe)
    words = 1 if chat_endpoint().is_openai else min(LONG_PROMPT, LONG_PROMPT if room is None else room)
    try:
        _, usage = await model.structured(Probe, PROBE, FILLER * words)
    except GakjuError as error:
        return check("structured call", "broken", error)
    read = f"and read all {usage.input_tokens:,} tokens of the prompt"
    if usage.input_tokens < words:
        read = "but the server's count of tokens cannot show whether it read the whole prompt"
    return check("structured call", "ok", f"{model.name} sent the JSON asked for, {read}.")


async def _embedding(embedder: Embedder, stored: EmbeddingModel | None) -> Check:
    try:
        vectors, _ = await embedder.embed(["보험금"], "query")
    except GakjuError as error:
        return check("embedding", "broken", f"{error} GAKJU_EMBEDDINGS=off does without vectors.")
    width = vectors.shape[1]
    if stored and stored.name == embedder.name and (problem := stored.mismatch(embedder.name, width)):
        return check("embedding", "broken", problem)
    place = "at its endpoint" if embedder.endpoint else "in this process"
    return check("embedding", "ok", f"{embedder.query_model} gave a vector {width} wide, {place}.")


def _toc_model(settings: Settings, served: Served | GakjuError, works: bool) -> Iterable[Check]:
    """A model that the endpoint no longer has is never offered as allowed."""
    name, allowed = settings.toc_model, allowed_toc_models()
    gone = [] if isinstance(served, GakjuError) else [each for each in allowed if not _is_in_service(each, served)]
    if allowed and name not in allowed:
        usable = ", ".join(each for each in allowed if each not in gone)
        remedy = f"Choose one of {usable}, or add it" if usable else "Add it"
        yield check("TOC_MODEL", "broken", f"{name} is not allowed. {remedy} to TOC_ALLOWED_MODELS.")
    else:
        yield _model("TOC_MODEL", name, served, works)
    if gone and settings.toc_allowed_models:
        yield check("TOC_ALLOWED_MODELS", "warning", f"Retired or misspelt: {', '.join(gone)}. Take them off the list.")


def _is_in_service(name: str, served: Served) -> bool:
    listed = listed_name(name, served)
    return listed is not None and (served[listed] or datetime.date.max) > datetime.date.today()


def _model(setting: str, name: str, served: Served | GakjuError, works: bool) -> Check:
    """Check that the endpoint lists the model and has announced no shutdown. llama.cpp `works` under any name."""
    listed = None if isinstance(served, GakjuError) else listed_name(name, served)
    if works and not listed:
        return check(setting, "ok", name)
    if isinstance(served, GakjuError):
        return check(setting, "warning", f"{name} could not be looked up. {served}")
    current = sorted(model for model, shutdown in served.items() if not shutdown)
    default = Settings.model_fields[setting.lower()].default
    others = f"one that the endpoint has: {', '.join(current[:MOST_CHOICES]) or 'none'}"
    remedy = f"Set {setting} to {default if default in current else others}."
    if not listed:
        return check(setting, "broken", f"The endpoint has no {name}: it is retired or misspelt. {remedy}")
    if not (shutdown := served[listed]):
        return check(setting, "ok", name)
    if shutdown <= datetime.date.today():
        return check(setting, "broken", f"{name} was retired on {shutdown}. {remedy}")
    return check(setting, "warning", f"{name} shuts down on {shutdown}. {remedy}")
