import asyncio
from email.utils import formatdate

import pytest
from filelock import FileLock
from pydantic import BaseModel

from evals.benchmarks.scripted_habits import Habits
from evals.benchmarks.scripted_openai import ANY, EMBEDDINGS, TEXT, Fail
from nodes.context import Context
from tests.support.ingest import ingest, records_file
from tools.core.errors import BadReplyError, ModelError, QuotaError
from tools.models import ChatModel
from tools.models.slots import slot

ENRICHED = {"translation": "", "context": "맥락", "entity": None}
NO_QUOTA = Fail(429, "You exceeded your current quota.", "insufficient_quota")


class Verdict(BaseModel):
    covered: bool


def ask(model):
    return model.structured(Verdict, "system", "user")


async def streamed(model):
    return "".join([piece async for piece in model.stream("system", "user")][:-1])


@pytest.fixture
def one_at_once(set_env, tmp_path):
    set_env(GAKJU_CALLS_AT_ONCE=1, GAKJU_HOME=tmp_path)


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that calls would have slept."""
    slept, sleep = [], asyncio.sleep

    async def record(seconds):
        slept.extend([seconds] if seconds else [])
        await sleep(0)

    monkeypatch.setattr(asyncio, "sleep", record)
    return slept


async def test_a_rate_limit_is_waited_out_as_the_server_asks(openai, pauses):
    limits = [Fail(429, retry_after="3"), Fail(429, retry_after="soon"), Fail(429, retry_after="20")]
    openai.on("Verdict", *limits, {"covered": True})
    openai.on(TEXT, *limits, "fine")
    assert (await ask(ChatModel("m")))[0].covered and await streamed(ChatModel("m")) == "fine"
    assert pauses == [3, 1, 20] * 2


async def test_a_question_waits_no_longer_than_its_timeout_and_a_date_counts_too(openai, pauses):
    openai.on(ANY, Fail(429, retry_after="25"))
    with pytest.raises(ModelError, match="rate limit"):
        await ask(ChatModel("m", timeout=60))
    openai.on(ANY, Fail(429, retry_after=formatdate(2**32, usegmt=True)))
    with pytest.raises(ModelError, match="rate limit"):
        await ask(ChatModel("m", timeout=60))
    assert pauses == [25, 25]


async def test_an_ingest_goes_on_after_limits_longer_than_the_timeout(openai, empty_database, pauses):
    openai.on("Enrichment", *[Fail(429, retry_after="61")] * 6, ENRICHED)
    openai.on(EMBEDDINGS, Fail(429, retry_after="200"), None)
    report = await ingest("c", records_file("우산", "장화"), enrich=True)
    assert (report.errors, report.warnings, report.usage.calls, pauses) == ([], [], 2, [61] * 6 + [200])


@pytest.mark.parametrize("failure", [NO_QUOTA, Fail(402, "Insufficient credits.")])
async def test_an_empty_quota_is_not_retried(openai, failure):
    openai.on(ANY, failure)
    with pytest.raises(QuotaError, match=f"no quota left.*{failure.message}"):
        await ask(ChatModel("m"))
    assert len(openai.requests) == 1


async def test_an_empty_quota_ends_a_job_at_once(openai, empty_database, one_at_once):
    openai.on(ANY, NO_QUOTA)
    report = await ingest("c", records_file("우산", "장화", "모자"), enrich=True)
    assert "no quota left" in report.errors[0]
    assert [request.kind for request in openai.requests] == ["Enrichment", EMBEDDINGS]


@pytest.mark.parametrize("failure", [Fail(403, "Country not supported."), Fail(404, "Try pulling it first.")])
async def test_a_refusal_keeps_the_servers_reason_and_is_not_retried(openai, failure):
    openai.on(ANY, failure)
    with pytest.raises(ModelError, match=f"HTTP {failure.status}: {failure.message}"):
        await ask(ChatModel("m"))
    assert len(openai.requests) == 1


async def test_a_passing_fault_is_retried_once(openai):
    openai.on(TEXT, Fail(503), "fine")
    assert await streamed(ChatModel("m")) == "fine"


def test_the_timeout_is_a_setting_that_a_run_may_override(set_env):
    set_env(GAKJU_MODEL_TIMEOUT=900)
    assert (Context().chat_model.timeout, Context(model_timeout=60).chat_model.timeout) == (900, 60)


async def test_a_stream_that_flows_outlives_the_timeout_and_one_that_stalls_does_not(openai):
    openai.on(TEXT, "7 chars" * 40)
    await streamed(ChatModel("m"))  # the first call imports the client
    openai.habits = Habits(pause=0.02)
    assert await streamed(ChatModel("m", timeout=0.6)) == "7 chars" * 40
    openai.habits = Habits(pause=60)
    with pytest.raises(ModelError, match=r"timed out after 0\.05 s.*GAKJU_MODEL_TIMEOUT"):
        await streamed(ChatModel("m", timeout=0.05))


async def test_a_stream_that_never_ends_is_given_up(openai, monkeypatch):
    monkeypatch.setattr("tools.models.chat.MOST_CHUNKS", 5)
    openai.on(TEXT, "again " * 50)
    with pytest.raises(BadReplyError, match="cut short"):
        await streamed(ChatModel("m"))


async def test_calls_from_several_threads_share_the_slots(openai, one_at_once):
    openai.on("Verdict", {"covered": True})
    openai.delay = 0.05
    await asyncio.gather(*(asyncio.to_thread(asyncio.run, ask(ChatModel("m"))) for _ in range(3)))
    assert (len(openai.requests), openai.most_at_once) == (3, 1)


async def test_waiting_for_a_slot_does_not_count_and_a_cancelled_call_frees_its_place(openai, one_at_once):
    openai.on("Verdict", {"covered": True})
    await ask(ChatModel("m"))
    async with slot("chat"):
        cancelled, waiting = (asyncio.create_task(ask(ChatModel("m", timeout=0.6))) for _ in range(2))
        await asyncio.sleep(0.7)
        cancelled.cancel()
        assert len(openai.requests) == 1
    assert (await waiting)[0].covered


async def test_a_slot_that_another_process_holds_is_waited_for(openai, one_at_once, tmp_path):
    openai.on("Verdict", {"covered": True})
    await ask(ChatModel("m"))
    with FileLock(tmp_path / "slots/chat-0"):
        cancelled, waiting = (asyncio.create_task(ask(ChatModel("m"))) for _ in range(2))
        await asyncio.sleep(0.2)
        cancelled.cancel()
        assert len(openai.requests) == 1
    assert (await waiting)[0].covered
