# %% [markdown]
# # Streaming
# A sentence is sent as soon as code has checked it. It is a draft until the final answer comes.

# %%
import gakju
from evals.samples import POLICY_PDF

gakju.ingest([POLICY_PDF], collection="tutorial")
question = "수하물이 늦게 도착하면 보상되나요?"

draft = ""
for event in gakju.stream(question, collection="tutorial"):
    if event["type"] == "progress":
        print("...", event["task"])
    elif event["type"] == "draft":
        draft = draft[: event["offset"]] + event["text"]  # offset 0 starts again
        print("draft:", len(draft), "characters")
    else:
        print(event["output"]["final_answer"])

# %% The graph itself has all of LangGraph's stream modes. `updates` shows what each node changed.
from gakju.twins import blocking_iterator
from graphs.rag_workflow import graph

for update in blocking_iterator(graph.astream)({"query": question, "collection": "tutorial"}, stream_mode="updates"):
    for node, changed in update.items():
        print(node, list(changed)[:4])
