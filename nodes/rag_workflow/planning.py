"""Decides what to search for within the turn's scope: by rule, and then better with a model."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.prompts import MAX_LISTED_DOCUMENTS, PLANNER, planning_request
from nodes.rag_workflow.replies import VARIATIONS, PlannedFilter, SearchPlan
from nodes.rag_workflow.state import RagState
from nodes.steps import Update, report
from tools.answer.scope import settle
from tools.core.cache import BoundedCache, digest
from tools.core.errors import ModelError
from tools.core.usage import Usage
from tools.document.filters import EntityFilter, SearchFilter
from tools.models import ChatModel, endpoint_in_use
from tools.query.conversation import Conversation
from tools.query.pages_and_kinds import KINDS, KINDS_ON_A_PAGE, PAGE_WORD
from tools.query.planned_filters import plannable_sources, validated
from tools.query.plans import MAX_SUBTASKS, Plan, Subtask, comparison, plan_by_rule
from tools.query.scope import Scope
from tools.query.shelf import Shelf
from tools.retrieval.survey import best_matches, survey

_plans: BoundedCache[SearchPlan] = BoundedCache(512)


async def planning(state: RagState, runtime: Runtime[Context]) -> Update:
    turn, conversation, scope = state.turn, state.conversation, state.settled
    assert conversation and scope
    report(runtime, "planning", "Planning")
    allowed = await asyncio.to_thread(survey, turn.collection, turn.filter)
    plan = plan_by_rule(conversation, scope)
    update: Update = {"plans_made": state.plans_made + 1, "observations": [], "warnings": []}
    if plan.strategy == "list" and conversation.places.categories:
        update["mode"] = "extractive"  # all figures of some pages: there is nothing to plan or to write
    elif state.uses_model:
        try:
            reply, update["usage"] = await _ask(context_of(runtime).chat_model, state, allowed.shelf)
        except ModelError as error:
            update |= without_model("planning", error)
        else:
            plan = _adopt(reply, conversation, scope, allowed.shelf)
            if scope.is_undecided and not plan.compared:  # the model's words may match where the asker's did not
                conversation, scope = await settle(conversation, allowed, turn.filter, plan.wordings)
                plan = _adopt(reply, conversation, scope, allowed.shelf)
                update |= {"conversation": conversation, "settled": scope}
    for subtask in plan.subtasks:
        filter, dropped = validated(subtask.filter, scope, allowed.shelf)
        # A listing keeps an impossible filter: without it, it would list what nobody asked for.
        if subtask.wordings or not dropped:
            subtask.filter = filter
            update["warnings"] += dropped
    return update | {"plan": plan}


async def _ask(model: ChatModel, state: RagState, shelf: Shelf) -> tuple[SearchPlan, Usage]:
    request = await asyncio.to_thread(_request, model, state, shelf)
    key = digest(endpoint_in_use(), model, shelf.version, request)
    if reply := _plans.get(key):
        return reply, Usage()
    reply, usage = await model.structured(SearchPlan, PLANNER, request)
    _plans.put(key, reply)
    return reply, usage


def _request(model: ChatModel, state: RagState, shelf: Shelf) -> str:
    """Where there is too much, the oldest exchanges go first, and then the documents that match the question least."""
    assert state.conversation and state.settled
    sources, history = plannable_sources(state.settled, shelf), state.turn.history
    if len(sources) <= MAX_LISTED_DOCUMENTS:
        whole = planning_request(state, shelf, sources, history)
        if model.fits(PLANNER, whole, SearchPlan):
            return whole
    best = best_matches([state.conversation.words], state.conversation.collection, state.settled.filter)
    listed = sorted(sources, key=lambda source: -best.get(source, 0))[:MAX_LISTED_DOCUMENTS]

    def with_first(count: int) -> str:
        exchanges = max(count - len(listed), 1)  # a follow-up means nothing without the last
        return planning_request(state, shelf, listed[:count], history[-exchanges:])

    return with_first(model.most_that_fit(PLANNER, with_first, len(listed) + len(history), SearchPlan))


def _adopt(reply: SearchPlan, conversation: Conversation, scope: Scope, shelf: Shelf) -> Plan:
    """The model's searches, in the documents that the scope has settled on.

    The model's own choice of documents counts only in a comparison that no name decided, and among documents that are
    nobody's terms. So it can neither drop a product that was named nor pick one that was not.
    """
    question = reply.question.strip() or conversation.question
    planned = list({task.id: task for task in reply.subtasks if task.query.strip()}.values())[:MAX_SUBTASKS]
    sure = conversation.places if len(planned) == 1 or scope.compared else SearchFilter()
    subtasks = [
        Subtask(
            **task.model_dump(include={"id", "query", "priority", "dependencies"}),
            variations=task.variations[:VARIATIONS],
            filter=_asked_for(task.filter, f"{conversation.question} {question}", sure),
        )
        for task in planned
    ] or plan_by_rule(conversation, scope).subtasks
    if scope.compared:
        return comparison(question, subtasks, scope.compared, scope.sources)
    allowed = set(plannable_sources(scope, shelf))
    picked = {
        source: shelf.by_source[source].label
        for task in subtasks
        for source in task.filter.sources
        if source in allowed
    }
    if reply.strategy == "compare" and len(picked) > 1:
        return comparison(question, subtasks, picked, list(picked))
    for task in subtasks:
        if scope.focus.gave or any(shelf.by_source[source].is_terms for source in picked):
            task.filter = task.filter.model_copy(update={"sources": ()})
    return Plan(
        strategy="lookup" if reply.strategy == "compare" else reply.strategy, question=question, subtasks=subtasks
    )


def _asked_for(planned: PlannedFilter, question: str, sure: SearchFilter) -> SearchFilter:
    """Models are eager to filter. A field stays only if the question has a word that could have asked for it."""
    kinds = {kind for word, named in (KINDS | KINDS_ON_A_PAGE).items() if word.search(question) for kind in named}
    pages = [page for page in planned.pages if page > 0] if PAGE_WORD.search(question) else []
    entity = EntityFilter(type=planned.entity_type, keywords=tuple(planned.entity_keywords))
    return SearchFilter(
        sources=tuple(planned.sources),
        pages=sure.pages or tuple(pages),
        categories=sure.categories or tuple(kind for kind in planned.categories if kind in kinds),
        caption=planned.caption if planned.caption and planned.caption in question else None,
        entity=entity if entity != EntityFilter() else None,
    )
