# %% [markdown]
# # The whole workflow
# `gakju.ask` runs rag_workflow. With `OPENAI_API_KEY` set a model writes the answer; with none, the policy is quoted.

# %%
import uuid

import gakju
from evals.samples import POLICY_PDF

gakju.ingest([POLICY_PDF], collection="tutorial")
output = gakju.ask("말라리아에 걸리면 보험금이 나오나요?", collection="tutorial")
print(output["final_answer"])

# %% Each citation has the document's own words, and where they are printed.
for citation in output["citations"]:
    print(citation["n"], citation["path"][-1], f"p.{citation['page']}", citation["quote"][:30])

# %% On a thread, a question may lean on the one before.
thread = str(uuid.uuid4())
gakju.ask("청약 철회를 할 수 있나요?", collection="tutorial", thread_id=thread)
print(gakju.ask("그럼 그건 언제까지야?", collection="tutorial", thread_id=thread)["final_answer"])

# %% When the documents do not say, neither does gakju. Always look at `status`.
output = gakju.ask("반려견 예방접종 비용도 보상되나요?", collection="tutorial")
print(output["status"], output["mode"], output["warnings"])
