# %% [markdown]
# # Each node alone
# A node is a function: it takes the state and returns what changed. Here we play LangGraph's part.

# %%
from langgraph.runtime import Runtime

import gakju
from evals.samples import POLICY_PDF
from gakju.twins import blocking
from graphs.answer_generator import subgraph as answer_generator
from nodes.rag_workflow.documents import documents
from nodes.rag_workflow.executor import executor
from nodes.rag_workflow.finish import finish
from nodes.rag_workflow.grader import grader
from nodes.rag_workflow.hallucination import hallucination
from nodes.rag_workflow.planning import planning
from nodes.rag_workflow.retrieval import retrieval
from nodes.rag_workflow.review import review
from nodes.rag_workflow.state import RagState, Turn
from nodes.rag_workflow.synthesis import synthesis_with

gakju.ingest([POLICY_PDF], collection="tutorial")
context = gakju.Context()
turn = Turn(question="8페이지에서 청약 철회 기간을 알려줘", collection="tutorial")
state = RagState(turn=turn, mode=context.mode)


def run(node) -> dict:
    """Call one node, and merge what it returns into the state."""
    global state
    update = blocking(node)(state, Runtime(context=context))
    state = RagState.model_validate({**dict(state), **update})
    return update


# %% documents reads the question in its conversation, and settles which documents it is put to.
run(documents)
print(state.settled.sources, state.conversation.words)

# %% planning turns the question into subtasks. "8페이지" has become a filter.
run(planning)
print(state.plan.subtasks[0].query, state.plan.subtasks[0].filter.pages)

# %% executor picks the subtasks that wait on no other, and retrieval searches for them.
run(executor)
run(retrieval)
print([passage.path[-1] for passage in state.passages])

# %% synthesis hands the passages to the answer_generator graph.
run(synthesis_with(answer_generator))
print(state.attempt.answer.markdown)

# %% hallucination and grader judge what a model wrote. A quoted answer has nothing for them to judge.
if state.uses_model and state.attempt.answer.supported:
    print(run(hallucination), run(grader))
run(review)

# %% finish chooses what to show. (web_search would have run only with a key, and if the documents fell short.)
print(blocking(finish)(state, Runtime(context=context))["status"])
