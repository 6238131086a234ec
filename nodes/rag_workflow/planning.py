"""Decides what to search for: by rule, and then better with a model."""

import asyncio

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.rag_workflow.fallback import without_model
from nodes.rag_workflow.prompts import PLANNER, planning_request
from nodes.rag_workflow.replies import VARIATIONS, PlannedFilter, SearchPlan
from nodes.rag_workflow.state import RagState
from nodes.steps import Update, report
from tools.core.cache import BoundedCache, digest
from tools.core.errors import ModelError
from tools.core.usage import Usage
from tools.document.filters import EntityFilter, SearchFilter
from tools.models import ChatModel, endpoint_in_use
from tools.query.conversation import is_greeting
from tools.query.holdings import Holdings
from tools.query.pages_and_kinds import KINDS, KINDS_ON_A_PAGE, PAGE_WORD
from tools.query.planned_filters import validated
from tools.query.plans import MAX_SUBTASKS, Plan, Subtask, comparison
from tools.query.rules import plan_by_rule
from tools.retrieval.survey import survey

_plans: BoundedCache[SearchPlan] = BoundedCache(512)


async def planning(state: RagState, runtime: Runtime[Context]) -> Update:
    turn = state.turn
    if is_greeting(turn.question):
        return {"plan": Plan(strategy="greeting"), "mode": "extractive"}
    report(runtime, "planning", "Planning")
    holdings = await asyncio.to_thread(survey, turn.collection, turn.filter)
    plan = await asyncio.to_thread(plan_by_rule, turn.question, [past.question for past in turn.history], holdings)
    update: Update = {"plans_made": state.plans_made + 1, "observations": [], "warnings": []}
    if plan.strategy == "list" and plan.subtasks[0].filter.categories:
        update["mode"] = "extractive"  # all figures of some pages: there is nothing to plan or to write
    elif state.uses_model:
        try:
            reply, update["usage"] = await _ask(context_of(runtime).chat_model, state, holdings)
            plan = _adopt(reply, plan, turn.question, holdings)
        except ModelError as error:
            update |= without_model("planning", error)
    warnings = [*update["warnings"], *plan.warnings]
    for subtask in plan.subtasks:
        filter, dropped = validated(subtask.filter, holdings)
        # A listing keeps an impossible filter: without it, it would list what nobody asked for.
        if subtask.wordings or not dropped:
            subtask.filter = filter
            warnings += dropped
    return update | {"plan": plan, "warnings": warnings}


async def _ask(model: ChatModel, state: RagState, holdings: Holdings) -> tuple[SearchPlan, Usage]:
    tried = [wording for subtask in state.plan.subtasks for wording in subtask.wordings] if state.plan else []
    request = planning_request(state.turn, holdings, tried, state.remarks)
    key = digest(endpoint_in_use(), model, holdings.version, request)
    if reply := _plans.get(key):
        return reply, Usage()
    reply, usage = await model.structured(SearchPlan, PLANNER, request)
    _plans.put(key, reply)
    return reply, usage


def _adopt(reply: SearchPlan, by_rule: Plan, asked: str, holdings: Holdings) -> Plan:
    """The model's plan, with what the rules are sure of."""
    question = reply.question.strip() or asked
    sure = SearchFilter() if by_rule.compared else by_rule.subtasks[0].filter
    planned = list({task.id: task for task in reply.subtasks if task.query.strip()}.values())[:MAX_SUBTASKS]
    subtasks = [
        Subtask(
            **task.model_dump(include={"id", "query", "priority", "dependencies"}),
            variations=task.variations[:VARIATIONS],
            filter=_asked_for(task.filter, f"{asked} {question}", sure if len(planned) == 1 else SearchFilter()),
        )
        for task in planned
    ] or by_rule.subtasks
    named = [*dict.fromkeys(source for task in subtasks for source in task.filter.sources if source in holdings.titles)]
    if compared := list(by_rule.compared) or (named if reply.strategy == "compare" and len(named) > 1 else []):
        return comparison(question, subtasks, compared, holdings.titles)
    strategy = "lookup" if reply.strategy == "compare" else reply.strategy
    return Plan(strategy=strategy, question=question, subtasks=subtasks)


def _asked_for(planned: PlannedFilter, question: str, sure: SearchFilter) -> SearchFilter:
    """Models are eager to filter. A field stays only if the question has a word that could have asked for it."""
    kinds = {kind for word, named in (KINDS | KINDS_ON_A_PAGE).items() if word.search(question) for kind in named}
    pages = [page for page in planned.pages if page > 0] if PAGE_WORD.search(question) else []
    entity = EntityFilter(type=planned.entity_type, keywords=tuple(planned.entity_keywords))
    return SearchFilter(
        sources=tuple(planned.sources) or sure.sources,
        pages=sure.pages or tuple(pages),
        categories=sure.categories or tuple(kind for kind in planned.categories if kind in kinds),
        caption=planned.caption if planned.caption and planned.caption in question else None,
        entity=entity if entity != EntityFilter() else None,
    )
