"""Small policies written as outlines, so that graph and quoting tests need no PDF."""

import asyncio
import re

from tools.answer.quote import QUOTING_POOL, choose_provisions
from tools.document.blocks import Content, Heading, Paragraph
from tools.document.model import SourceFile
from tools.ingest.documents import save_document
from tools.retrieval.evidence import gather_evidence
from tools.structure.document import build_document
from tools.structure.links.edges import find_links


def policy(outline, title="시험 약관"):
    """`#` lines are headings. Each section has a page of its own."""
    blocks, found = [], re.findall(r"^ *(#+) (.*)\n?((?:(?! *#).*\n?)*)", outline, re.M)
    for page, (marks, heading, text) in enumerate(found, 1):
        blocks += [Heading(heading, level=len(marks), page=page)]
        blocks += [Paragraph(line.strip()) for line in text.strip().split("\n")]
    return build_document(Content(title, tuple(blocks), title=title, page_labels=(None,) * len(found)))


def triples(outline, *predicates):
    edges = find_links(policy(outline)).edges
    return [(e.source, e.predicate, e.target) for e in edges if e.predicate in predicates and e.origin == "rule"]


def save(collection, outline, name="policy.pdf", title="시험 약관"):
    file = SourceFile(name, outline.encode(), replace=True)
    return save_document(file, policy(outline, title), collection=collection)[0]


def quote(collection, question, filter=None):
    found = gather_evidence([question], collection=collection, filter=filter, limit=QUOTING_POOL, use_vectors=False)
    return choose_provisions(question, asyncio.run(found).hits, collection, filter)


def words_of(quoting, *roles):
    chosen = [provision for provision in quoting.provisions if not roles or provision.role in roles]
    return "\n".join(each.evidence.content[start:end] for each in chosen for start, end in each.spans)


BICYCLE_POLICY = """
# 보통약관
## 제1조(용어의 정의)
1. 자전거: 페달을 밟아 움직이는 두 바퀴 차를 말합니다.
## 제2조(보험금의 지급사유)
회사는 피보험자가 자전거를 타다가 다치면 보험금을 지급합니다.
## 제3조(보험금을 지급하지 않는 사유)
회사는 다음의 사고에는 보험금을 지급하지 않습니다.
1. 경주에 나가서 생긴 사고. 다만, 자선 행사는 보장합니다.
2. 지진으로 생긴 사고
## 제4조(보험금의 청구)
보험금을 청구하려면 진단서와 신분증을 내야 합니다.
## 제5조(가지급)
조사가 길어지면 예상액의 절반을 선급금으로 드립니다.
# 골절 특별약관
## 제1조(보험금의 지급사유)
회사는 피보험자가 [별표1]에 있는 골절로 진단받으면 20만원을 지급합니다.
## 제2조(준용규정)
이 특별약관에서 정하지 않은 사항은 보통약관을 따릅니다. 다만, 보통약관 제5조(가지급)는 제외합니다.
# 도난 특별약관
## 제1조(보상하는 손해)
회사는 자전거를 도난당하여 생긴 손해를 보상합니다.
## 제2조(보상하지 않는 손해)
회사는 다음의 손해는 보상하지 않습니다.
1. 자물쇠를 채우지 않아 생긴 손해
2. 보통약관 제3조(보험금을 지급하지 않는 사유)의 사고로 생긴 손해
## 제3조(지급보험금의 계산)
보험금은 한 대에 70만원을 한도로 합니다.
# 경주 위험 특별약관
## 제1조(보상하는 손해)
회사는 보통약관 제3조(보험금을 지급하지 않는 사유)에도 불구하고 경주에 나가서 생긴 사고를 보상합니다.
# [별표1] 골절 분류표
| 부위 | 분류번호 |
| --- | --- |
| 쇄골 | S42 |
| 손목 | S62 |
"""
