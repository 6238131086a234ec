import pytest

from evals.benchmarks.scripted_replies import cooperate, xml_of
from tools.answer.citations import find_quote

WITHDRAWAL = "청약 철회는 며칠 안에 할 수 있나요?"


@pytest.fixture
def model(openai):
    """The scripted server, as a model that cooperates until a test says otherwise."""
    cooperate(openai)
    return openai


def writing(*sentences):
    """A writer of (sentence, quote) pairs, which cites whichever chunk has the quote."""

    def reply(request):
        chunks = {chunk.get("id"): chunk.findtext("Content") for chunk in xml_of(request).iter("Chunk")}
        return "\n".join(
            f'{sentence} <cite id="{key}">{quote}</cite>'
            for sentence, quote in sentences
            for key in [next((key for key, text in chunks.items() if find_quote(quote, text)), "c0")]
        )

    return reply


def chat_calls(server):
    return [request.kind for request in server.requests if request.kind != "embeddings"]
