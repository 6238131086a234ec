# %% [markdown]
# # Search and filters
# Search finds passages. It writes no answer.

# %%
import gakju
from evals.samples import MANUAL_PDF, POLICY_PDF

gakju.ingest([POLICY_PDF, MANUAL_PDF], collection="tutorial")


def show(query: str, **filter: object) -> None:
    for hit in gakju.search(query, collection="tutorial", filter=filter, k=3).hits:
        print(f"p.{hit.page}", " > ".join(hit.path[-2:]), "|", hit.text[:40].replace("\n", " "))


# %% The policy never says 핸드폰. A glossary knows that it says 휴대전화.
show("핸드폰 한도")

# %% Name an article, and you get that article.
show("보통약관 제5조")

# %% Every rider has a 자기부담금 of its own. `within` keeps to those that a customer holds.
show("자기부담금", within=["배상책임"])

# %% With no words, a filter lists what it matches.
show("", sources=["brisa_manual"], categories=["table"])
