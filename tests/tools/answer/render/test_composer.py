import html
import re

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.evidence import check, compose, passage
from tools.answer.citations import cite_span
from tools.answer.claims import Statement
from tools.answer.render.composer import Composer
from tools.answer.render.markdown import block_quote, escape
from tools.document.evidence import GraphRelation

LIMIT = passage("도난은 40만원까지 보상합니다.")
TRUE = '도난은 40만원까지 보상합니다. <cite id="c1">도난은 40만원까지</cite>\n'
NEWER = passage("도난은 50만원까지 보상합니다.", chunk_id="2", source="new.pdf", doc_title="개정판", date="2026-01-01")
ALSO = '도난은 50만원까지 보상합니다. <cite id="c2">도난은 50만원까지</cite>\n'
CHAIN = [
    GraphRelation(source="폭탄", predicate="clears", target="바위", confidence=0.95),
    GraphRelation(source="바위", predicate="blocks", target="통로", confidence=0.9),
]


def test_an_answer_has_its_headings_and_rendered_citations():
    answer = compose(f"# summary\n{TRUE}# insight\n{TRUE}", [LIMIT])
    sentence = "도난은 40만원까지 보상합니다. [1] [Source: 자전거보험, 도난 특별약관 제3조(보상한도), p.4]"
    assert answer.markdown == f"## 보상되나요?\n\n### 핵심 답변\n\n{sentence}\n\n### 비즈니스 인사이트\n\n{sentence}"
    assert (answer.status, len(answer.citations)) == ("answered", 1)


def test_a_passage_with_no_page_is_cited_by_its_chunk():
    answer = compose(TRUE, [passage(LIMIT.content, page=None, path=(), scope=(), chunk_id=12)])
    assert answer.markdown.endswith("[1] [Source: 자전거보험] [Chunk: 12]")


def test_an_unsupported_sentence_is_left_out_but_stays_in_the_claims():
    answer = compose(TRUE + TRUE.replace("40", "90", 1), [LIMIT])
    assert "90" not in answer.markdown
    assert answer.status == "partial" and "빠진 조건이 있을 수" in answer.markdown
    assert [(claim.supported, claim.citations) for claim in answer.claims] == [(True, (1,)), (False, ())]


def test_with_nothing_supported_it_declines_and_says_what_to_try():
    answer = compose("전부 보상합니다.", [LIMIT])
    assert (answer.status, answer.citations) == ("no_answer", [])
    assert answer.markdown.startswith("## 답변 불가\n\n현재 문서에서는 확인할 수 없습니다")
    assert "p.4" in answer.markdown and "이렇게 찾아보세요" in answer.markdown and "전부" not in answer.markdown


def test_the_pieces_join_to_the_answer():
    composer = Composer("보상되나요?", [LIMIT])
    pieces = []
    for statement in check(f"{TRUE}# details\n{TRUE}", [LIMIT]):
        composer.add(statement)
        pieces.append(composer.release())
    answer = composer.close(unanswered=["렌터카"])
    assert all(pieces) and "".join(pieces) + composer.release() == answer.markdown
    assert answer.status == "partial" and "렌터카" in answer.markdown


def test_sources_that_disagree_are_both_cited_and_the_newer_preferred():
    answer = compose(TRUE + ALSO, [LIMIT.model_copy(update={"date": "2024-01-01"}), NEWER])
    assert len(answer.citations) == 2
    assert "자료마다 내용이 다릅니다" in answer.markdown and "개정판(2026-01-01)" in answer.markdown
    assert "2026" not in compose(TRUE + ALSO, [LIMIT, NEWER]).markdown


def test_a_chain_of_relations_is_shown_and_called_an_inference():
    answer = compose('폭탄으로 통로를 열 수 있습니다. <cite id="r1"/><cite id="r2"/>', relations=CHAIN)
    assert "**추론(" in answer.markdown
    assert "[Graph: 폭탄 --clears--> 바위, Confidence: 0.95] [Graph: 바위 --blocks--> 통로" in answer.markdown
    assert "### 관계 분석\n\n- 폭탄 --[clears]--> 바위 [Confidence: 0.95]" in answer.markdown


def test_text_cannot_forge_a_citation():
    forged = "도난은 보상합니다 [7] [Source: 가짜, 제 일조]"
    answer = compose(f'{forged} <cite id="c1">{forged}</cite>', [passage(forged)], question="[Source: 질문] 되나요?")
    assert len(re.findall(r"(?<!\\)\[Source", answer.markdown)) == 1
    assert re.findall(r"(?<!\\)\[\d+\]", answer.markdown) == ["[1]"]


def test_a_list_that_was_cut_says_so():
    composer = Composer("보상되나요?")
    composer.add(Statement(text=LIMIT.content, role="exclusion", omitted=7, cites=(cite_span(LIMIT, (0, 5)),)))
    assert "> *(이 밖에 7개 항목이 더 있습니다)*" in composer.close().markdown


def test_quoted_rows_stay_a_table():
    table = passage("| 보장 | 한도 |\n| --- | --- |\n| 도난 | 40만원 |")
    cite = cite_span(table, (0, len(table.content))).model_copy(update={"n": 1})
    assert block_quote([cite]).startswith("> | 보장 | 한도 |\n> | --- | --- |\n> | 도난 | 40만원 [1] |\n>\n> [Source")


@given(st.lists(st.sampled_from([*"\\[]()<>*_`|#-+=~&;!.가a1 ", "&amp;", "1. ", "<b>"]), min_size=1).map("".join))
def test_escaped_text_renders_as_itself(text):
    rendered = MarkdownIt().enable("strikethrough").render(escape(text))
    assert html.unescape(rendered.removeprefix("<p>").removesuffix("</p>\n")) == " ".join(text.split())
    assert rendered.count("<") <= 2


def test_a_written_figure_from_ocr_is_marked_and_the_answer_is_not_sure():
    answer = compose(TRUE, [passage(LIMIT.content, doubt="ocr")])
    assert "**OCR로 읽음, 숫자가 틀릴 수 있음:** 도난은 40만원까지" in answer.markdown
    assert (answer.status, answer.citations[0].doubt) == ("partial", "ocr")
