import asyncio
import datetime

import pytest
from openai import AsyncOpenAI, OpenAI
from pydantic import BaseModel

from evals.benchmarks.scripted_openai import ANY, EMBEDDINGS, TEXT, CutShort, Fail, Hang, Refuse
from tests.support.scripted_openai import API_KEY
from tools.core.errors import BadReplyError, ModelError
from tools.core.usage import Usage
from tools.models import ChatModel, required_embedder, using_client
from tools.models.client import chat_endpoint
from tools.models.served import served_models

MODEL = ChatModel("gpt-6-luna")


class Verdict(BaseModel):
    covered: bool


async def streamed(model=MODEL):
    return [piece async for piece in model.stream("system", "user")]


async def test_a_structured_reply_is_parsed_and_counted(openai):
    openai.on("Verdict", {"covered": True})
    verdict, usage = await MODEL.structured(Verdict, "system", "user")
    assert verdict.covered
    assert usage == Usage(calls=1, input_tokens=5, output_tokens=8)
    assert openai.requests[0].authorization == f"Bearer {API_KEY}"


async def test_a_stream_comes_in_pieces_and_ends_with_its_cost(openai):
    openai.on(TEXT, "청약은 15일 안에 철회할 수 있습니다.")
    *pieces, usage = await streamed()
    assert len([piece for piece in pieces if piece]) > 1
    assert "".join(pieces) == "청약은 15일 안에 철회할 수 있습니다."
    assert usage.calls == 1 and usage.output_tokens > 0


@pytest.mark.parametrize("client_class", [OpenAI, AsyncOpenAI])
async def test_a_callers_own_client_is_used(openai, set_env, client_class):
    set_env(OPENAI_BASE_URL=None, OPENAI_API_KEY=None)
    openai.on(TEXT, "through my own client")
    with using_client(client_class(base_url=openai.url, api_key="mine")):
        *pieces, _ = await streamed()
    assert "".join(pieces) == "through my own client"
    assert openai.requests[0].authorization == "Bearer mine"


async def test_temperature_is_sent_only_when_set(openai):
    openai.on(TEXT, "fine")
    await streamed()
    assert "temperature" not in openai.requests[0].body
    with pytest.raises(ModelError, match="temperature"):
        await streamed(ChatModel("gpt-6-luna", temperature=0.2))


async def test_the_server_refuses_a_schema_that_is_not_strict(openai):
    class Loose(BaseModel):
        anything: dict[str, str]

    openai.on("Loose", {"anything": {}})
    with pytest.raises(ModelError, match="Invalid schema"):
        await MODEL.structured(Loose, "system", "user")


@pytest.mark.parametrize(
    ("reply", "kind", "cause"),
    [
        (Fail(401, f"Incorrect API key {API_KEY}"), ModelError, "refused the key"),
        (Fail(429, retry_after="3600"), ModelError, "rate limit"),
        (Fail(500, f"lost {API_KEY}"), ModelError, "HTTP 500"),
        (Hang(), ModelError, "timed out"),
        (Refuse(), BadReplyError, "refused to reply"),
        (CutShort('{"cov'), BadReplyError, "cut short"),
    ],
)
async def test_a_fault_names_its_cause_and_never_the_key(openai, reply, kind, cause):
    model = ChatModel("gpt-6-luna", timeout=0.3 if isinstance(reply, Hang) else 30)
    openai.on(ANY, reply)
    for call in (lambda: model.structured(Verdict, "system", "user"), lambda: streamed(model)):
        with pytest.raises(ModelError, match=cause) as caught:
            await call()
        assert type(caught.value) is kind
        assert API_KEY not in str(caught.value)


@pytest.mark.parametrize("reply", ["Sure, it is covered!", "{}"])
async def test_prose_or_an_empty_object_is_a_bad_reply(openai, reply):
    openai.on("Verdict", reply)
    with pytest.raises(BadReplyError, match="JSON"):
        await MODEL.structured(Verdict, "system", "user")


async def test_a_retired_model_is_named_with_where_to_find_another(openai):
    with pytest.raises(ModelError, match=r"gpt-5-mini .* does not exist.* retired or misspelt.* `gakju doctor`"):
        await streamed(ChatModel("gpt-5-mini"))


async def test_embedding_requests_keep_to_the_limits(openai):
    openai.width = 4
    openai.on(EMBEDDINGS, lambda request: [[1.0, 0.0, 0.0, float(len(text))] for text in request.body["input"]])
    texts = ["가" * 5_000] * 40 + ["short"] * 2_100 + [""]
    vectors, usage = await required_embedder().embed(texts)
    assert vectors.shape == (len(texts), 4)
    assert vectors[40][3] == len("short")
    assert usage.embedding_calls == len(openai.requests) > 2


async def test_the_server_refuses_an_oversized_embedding_batch(openai):
    with pytest.raises(Exception, match="over a limit"):
        await AsyncOpenAI(base_url=openai.url, api_key="x").embeddings.create(model="m", input=["a"] * 2_049)


async def test_served_models_carry_their_shutdown_dates(openai):
    models = await served_models(chat_endpoint())
    assert models["gpt-6-luna"] is None
    assert models["gpt-4o"] == datetime.date(2027, 1, 14)


def test_calls_work_from_one_event_loop_after_another(openai):
    assert [len(asyncio.run(required_embedder().embed(["a"]))[0]) for _ in range(2)] == [1, 1]
