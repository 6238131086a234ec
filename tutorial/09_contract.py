# %% [markdown]
# # One customer's terms
# A claim is decided by the edition that was sold on the contract's date, and by the riders that the customer holds.

# %%
import uuid

import gakju
from evals.samples import EARLIER_POLICY_PDF, POLICY_PDF

COLLECTION = "tutorial-editions"
LIMIT = "휴대품 1개당 보상한도가 얼마예요?"
gakju.ingest([EARLIER_POLICY_PDF, POLICY_PDF], collection=COLLECTION)

# %% With no date the newest edition answers, and says that the earlier one differs.
output = gakju.ask(LIMIT, collection=COLLECTION)
print(output["scope"]["sources"], output["scope"]["notices"])

# %% The contract's date picks the edition, from the filter or from the question's own words.
output = gakju.ask(LIMIT, collection=COLLECTION, filter={"as_of": "2025-03-01"})
print(output["scope"]["sources"], output["citations"][0]["quote"])

# %% A thread remembers what the customer has said. Cover in a rider that they lack is never shown as theirs.
thread = str(uuid.uuid4())
gakju.ask(f"2025년 3월에 가입했고 휴대품 특약만 들었는데 {LIMIT}", collection=COLLECTION, thread_id=thread)
output = gakju.ask("항공편이 결항되면 숙박비가 나오나요?", collection=COLLECTION, thread_id=thread)
print(output["status"], output["not_held"])
print(output["final_answer"])

# %% An insurer that is not stored is said to be missing. No other insurer answers for it.
output = gakju.ask(f"현대해상 {LIMIT}", collection=COLLECTION)
print(output["status"], output["scope"]["missing"])
