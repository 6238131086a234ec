"""The model writes; code checks each sentence before anyone sees it."""

from collections.abc import AsyncIterator, Iterable

from langgraph.runtime import Runtime

from nodes.answer_generator.draft import composer_for, release
from nodes.answer_generator.fitted_evidence import fit_evidence
from nodes.answer_generator.prompts import REPLY_OPENING, writer_instructions, writer_request
from nodes.answer_generator.state import AnswerState
from nodes.context import Context, context_of
from nodes.steps import Update
from tools.answer.check.drafts import DraftReader, DraftSentence
from tools.answer.check.sentences import check_sentence, topics_without_new_figures
from tools.core.cache import BoundedCache, digest
from tools.core.errors import ModelError
from tools.core.usage import Usage
from tools.models import ChatModel, endpoint_in_use

# The key holds the evidence itself, so a changed document never meets an old reply.
_replies: BoundedCache[str] = BoundedCache(256)


async def write(state: AnswerState, runtime: Runtime[Context]) -> Update:
    context, request = context_of(runtime), state.request
    system = writer_instructions(request.query, context.persona, has_relations=bool(request.graph_relations))
    shown = fit_evidence(context.chat_model, system, request, state.context)
    composer, reader, evidence = composer_for(request, shown.caution), DraftReader(), shown.evidence
    asked = f"{request.query}\n{request.meaning}"

    def check(sentences: Iterable[DraftSentence]) -> None:
        for sentence in sentences:
            composer.add(check_sentence(sentence, evidence, asked, compares=bool(request.compared)))
            release(composer, request, runtime)

    user = writer_request(shown.context, request.brief)
    usage, reply = Usage(), ""
    try:
        async for piece in _cached_stream(context.chat_model, system, user):
            if isinstance(piece, Usage):
                usage = piece
            else:
                reply += piece
                check(reader.feed(piece))
    except ModelError as error:
        return {"error": str(error), "model_failed": True, "usage": Usage(calls=1)}
    check(reader.flush())
    result = composer.close(unanswered=topics_without_new_figures(reader.missing, asked))
    release(composer, request, runtime)
    seen = {"context": shown.context, "left_out": shown.left_out, "warnings": shown.warnings}
    return {"result": result, "reply": reply, "usage": usage, **seen}


async def _cached_stream(model: ChatModel, system: str, user: str) -> AsyncIterator[str | Usage]:
    key = digest(endpoint_in_use(), model, system, user)
    if (reply := _replies.get(key)) is not None:
        yield reply
        return
    pieces = []
    async for piece in model.stream(system, user, REPLY_OPENING):
        pieces += [piece] if isinstance(piece, str) else []
        yield piece
    _replies.put(key, "".join(pieces))
