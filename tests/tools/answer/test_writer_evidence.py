from tests.support.policies import save
from tools.answer.writer_evidence import evidence_for_writer

FILLER = "회사는 서류를 받으면 접수증을 드리고 절차를 안내합니다. " * 32
TERMS = f"""
# 약관 요약서
우산이 망가지면 수리비를 드립니다.
# 보통약관
## 제1조(보상하는 손해)
① 회사는 우산이 망가지면 제2항에 따라 우산 수리비를 보상합니다. {FILLER}
② 금액은 증권에 적힌 대로입니다. {FILLER}
③ 접수는 창구에서 합니다. {FILLER}
④ 제1항에도 불구하고 바람으로 생긴 것은 보상하지 않습니다. {FILLER}
"""


async def test_the_writer_gets_the_paragraphs_that_a_hit_cites_or_that_restrict_it_and_no_guide(collection):
    save(collection, TERMS)
    found = await evidence_for_writer(["우산 수리비"], collection=collection, filter=None, limit=5, use_vectors=False)
    assert [hit.content[0] for hit in found.hits] == ["①", "②", "④"]


async def test_a_limit_comes_with_the_cover_that_it_limits(collection):
    terms = "# 우산 특별약관\n## 제1조(보상하는 손해)\n회사는 파손을 보상합니다.\n## 제2조(지급보험금의 계산)\n1개당 한도는 2만원입니다."
    save(collection, terms)
    found = await evidence_for_writer(["1개당 한도"], collection=collection, filter=None, limit=1, use_vectors=False)
    assert [hit.path[-1][:3] for hit in found.hits] == ["제2조", "제1조"]


async def test_a_cited_table_comes_second_if_it_matches_the_question_and_otherwise_not_at_all(collection):
    rule = "# 보통약관\n## 제1조(보상하는 손해)\n회사는 [별표1]의 위반으로 낸 합의금을 보상합니다."
    save(collection, f"{rule}\n# [별표1] 위반의 종류\n1. 신호 무시\n2. 과속")
    for question, count in (("신호 무시 합의금 보상 손해", 2), ("합의금 보상", 1)):
        found = await evidence_for_writer([question], collection=collection, filter=None, limit=1, use_vectors=False)
        assert len(found.hits) == count
