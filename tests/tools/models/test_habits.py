import pytest
from pydantic import BaseModel

from evals.benchmarks.scripted_habits import ANTHROPIC, LLAMA_CPP, OLLAMA, OPENROUTER, VLLM, Habits
from evals.benchmarks.scripted_openai import ANY, TEXT
from nodes.context import Context
from tools.core.errors import BadReplyError, PromptSizeError
from tools.core.usage import Usage
from tools.models import ChatModel
from tools.models.replies import ReplyText, parse_reply
from tools.models.tokens import check_read_whole

MODEL = ChatModel("qwen3")
ANSWER = "# summary\n청약은 15일 안에 철회할 수 있습니다.\n"
CLAUSE = "계약자는 보험증권을 받은 날부터 15일 이내에 그 청약을 철회할 수 있습니다. "


class Verdict(BaseModel):
    reason: str


@pytest.mark.parametrize("habits", [OLLAMA, VLLM, LLAMA_CPP, OPENROUTER])
async def test_each_servers_replies_are_read_in_one_call(openai, habits):
    openai.habits = habits
    openai.on(TEXT, ANSWER)
    openai.on("Verdict", {"reason": "a {brace} and ```"})
    *pieces, usage = [piece async for piece in MODEL.stream("system", "user", "#")]
    assert "".join(pieces) == ANSWER and len(pieces) > 1
    assert usage == Usage(calls=1, input_tokens=5, output_tokens=len(habits.thought + ANSWER) // 2)
    assert (await MODEL.structured(Verdict, "system", "user"))[0].reason == "a {brace} and ```"
    assert len(openai.requests) == 2


@pytest.mark.parametrize("size", [1, 3, 1_000])
@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("\n<think>\n# plan\n</think>\n\n# a\nb", "# a\nb"),
        ("a thought\n</think># a", "# a"),
        ("# a\nThe tag </think> is quoted.", "# a\nThe tag </think> is quoted."),
        ("<think></think>No heading.", "No heading."),
        ("```markdown\n# a\n```\n", "# a\n"),
    ],
)
def test_thoughts_are_dropped_wherever_the_chunks_break(sent, meant, size):
    text = ReplyText("#")
    assert "".join(text.feed(sent[n : n + size]) for n in range(0, len(sent), size)) + text.flush("m") == meant


async def test_a_thought_that_never_ends_is_not_taken_for_the_reply(openai):
    openai.on(ANY, '<think>Perhaps {"reason": "x"}')
    with pytest.raises(BadReplyError, match="cut short"):
        await MODEL.structured(Verdict, "system", "user")
    with pytest.raises(BadReplyError, match="cut short"):
        await anext(MODEL.stream("system", "user"))


def test_json_may_quote_the_tag():
    assert parse_reply(Verdict, '{"reason": "</think>"}', "m").reason == "</think>"


async def test_a_server_that_ignores_the_schema_can_be_told_it_in_the_prompt(openai, set_env):
    openai.habits = ANTHROPIC
    openai.on("Verdict", {"reason": "fine"})
    with pytest.raises(BadReplyError, match="GAKJU_SCHEMA_IN_PROMPT"):
        await MODEL.structured(Verdict, "system", "user")
    set_env(GAKJU_SCHEMA_IN_PROMPT="true")
    assert (await MODEL.structured(Verdict, "system", "user"))[0].reason == "fine"


@pytest.mark.parametrize(
    ("habits", "words"), [(OLLAMA, "cut the prompt.*4,096.*OLLAMA"), (Habits(context=4_096), "length is 4096")]
)
async def test_a_prompt_that_is_cut_or_refused_is_named_with_the_remedy(openai, habits, words):
    openai.habits = habits
    openai.on(ANY, {"reason": "fine"})
    with pytest.raises(PromptSizeError, match=f"{words}.*GAKJU_CONTEXT_TOKENS"):
        await MODEL.structured(Verdict, "system", CLAUSE * 200)
    with pytest.raises(PromptSizeError, match=f"{words}.*GAKJU_CONTEXT_TOKENS"):
        [piece async for piece in MODEL.stream("system", CLAUSE * 200)]


async def test_a_prompt_of_a_contexts_length_by_chance_is_not_taken_for_cut(openai):
    openai.on(ANY, {"reason": "fine"})
    _, usage = await MODEL.structured(Verdict, "", (CLAUSE * 400)[:8_192])
    assert (usage.input_tokens, len(openai.requests)) == (4_096, 2)


def test_only_an_impossible_count_or_a_full_context_counts_as_a_cut():
    for counted in (0, 100, 3_100, 4_000, 4_097, 8_192):
        check_read_whole("m", CLAUSE * 200, counted)
    for counted in (1_500, 2_050, 4_095, 4_096):
        with pytest.raises(PromptSizeError):
            check_read_whole("m", CLAUSE * 200, counted)


@pytest.mark.parametrize(
    ("setting", "run", "sent"),
    [
        (None, {"model": "qwen3"}, None),
        (None, {"model": "gpt-6-luna"}, "low"),
        (None, {"model": "qwen3", "reasoning_effort": "low"}, "low"),
        ("none", {"model": "qwen3"}, "none"),
        ("none", {"model": "qwen3", "reasoning_effort": "high"}, "high"),
        ("high", {"model": "gpt-6-luna", "reasoning_effort": None}, None),
        (None, {"model": "gpt-4o", "reasoning_effort": "low"}, None),  # which is known to refuse any
    ],
)
async def test_an_explicit_reasoning_effort_is_sent(openai, set_env, setting, run, sent):
    set_env(GAKJU_REASONING_EFFORT=setting)
    openai.on("Verdict", {"reason": "fine"})
    await Context(**run).chat_model.structured(Verdict, "system", "user")
    assert openai.requests[0].body.get("reasoning_effort") == sent
