"""The documents' own choices are given, so that these tests turn on the lining up alone."""

import pytest

from tests.support.policies import save
from tools.answer.compare import alignment
from tools.answer.compare.alignment import Comparison
from tools.answer.placed_clauses import clauses_in
from tools.answer.quote import Provision, Quoting
from tools.document.filters import SearchFilter
from tools.retrieval.hybrid import search

MAIN = """
# 보통약관
## 제1조(청약의 철회)
① 계약자는 보험증권을 받은 날부터 {days}일 이내에 청약을 철회할 수 있습니다.
② 회사는 청약의 철회를 접수한 날부터 3영업일 이내에 보험료를 돌려드립니다.
# 항공기납치 특별약관
## 제1조(보상하는 손해)
회사는 항공편의 도착이 12시간 이상 지연되면 그 비용을 보상합니다.
"""
DELAY = "# {name} 특별약관\n## 제1조(보상하는 손해)\n회사는 항공편의 출발이 {hours}시간 이상 지연되면 그 비용을 보상합니다.\n"
NO_TYPHOONS = "## 제2조(보상하지 않는 손해)\n태풍으로 생긴 손해는 보상하지 않습니다.\n"
POLICIES = {
    "a.pdf": MAIN.format(days=15) + DELAY.format(name="항공기 지연", hours=4),
    "b.pdf": MAIN.format(days=30) + DELAY.format(name="항공편 결항 비용", hours=6) + NO_TYPHOONS,
    "c.pdf": MAIN.format(days=15),
}


@pytest.fixture(scope="module")
def policies(database):
    for name, outline in POLICIES.items():
        save("lined up", outline, name, title=name)
    return "lined up"


@pytest.fixture
def line_up(policies, monkeypatch):
    async def lining_up(*choices):
        """Each document chooses the clause with these words, with this confidence."""
        chosen = dict(zip(POLICIES, choices, strict=True))

        def choose(question, passages, collection, filter):
            words, confidence = chosen[filter.sources[0]]
            likely = [(each, 1.0) for each in clauses_in(passages, collection) if words in each.clause.text]
            provisions = tuple(Provision(each.passage, (each.span,), "answer") for each, _ in likely)
            return Quoting(provisions, confidence, likely=tuple(likely))

        monkeypatch.setattr(alignment, "choose_provisions", choose)
        found = (await search(["회사"], collection=policies, k=20, use_vectors=False)).hits
        found += (await search(["태풍"], collection=policies, k=1, use_vectors=False)).hits
        cells = await Comparison("어떻게 되나요", found, policies, SearchFilter()).line_up(list(POLICIES))
        return [" ".join(p.evidence.content[a:b] for p in cell.provisions for a, b in p.spans) for cell in cells]

    return lining_up


async def test_a_document_that_chose_another_paragraph_is_brought_to_the_others(line_up):
    a, b, c = await line_up(("15일", 0.8), ("30일", 0.8), ("3영업일", 0.9))
    assert "15일" in a and "30일" in b and "15일" in c and "영업일" not in c


async def test_flight_delay_is_never_set_against_hijacking(line_up):
    a, b, c = await line_up(("4시간", 0.9), ("12시간", 0.3), ("12시간", 0.3))
    assert "4시간" in a and "6시간" in b and c == ""


async def test_an_exclusion_that_only_one_insurer_has_stays_in_its_cell(line_up):
    a, b, _ = await line_up(("4시간", 0.9), ("태풍", 0.8), ("없는 말", 0))
    assert "태풍" not in a and b.startswith("태풍") and "6시간" in b
