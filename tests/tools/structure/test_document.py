import re

import pytest

from evals.samples import POLICY_PDF
from tests.support.documents import read_document
from tests.support.policies import BICYCLE_POLICY, policy
from tools.document.model import SourceFile
from tools.readers.pdf.blocks import read_by_layout
from tools.structure.document import build_document


def typed(text, name="terms.txt"):
    return read_document(SourceFile(name, text.encode()))


def articles_of(document):
    return [(document.contract_of(each).name, each.title) for each in document.sections if each.is_article]


def structure_of(document):
    sections, contracts = document.sections, document.contracts
    return {
        "contracts": [(each.name, each.kind, [contracts[n].name for n in each.inherits]) for each in contracts],
        "carved out": [sections[index].label for each in contracts for index in each.carves_out],
        "articles": [(each.path, each.number, each.role, each.kind) for each in sections if each.is_article],
        "links": [
            (sections[each.section].label, each.predicate, each.label, each.miss) for each in document.references
        ],
        "tables": [[[cell.text for cell in row] for row in table.rows] for each in sections for table in each.tables],
    }


@pytest.mark.parametrize("name", ["policy.md", "policy.txt", "unmarked.md"])
def test_one_policy_has_the_same_structure_in_every_format(name):
    source = re.sub(r"(?m)^@.*\n", "", POLICY_PDF.with_suffix(".txt").read_text(encoding="utf-8"))
    text = source if name == "policy.md" else re.sub(r"(?m)^#+ ", "", source)
    printed = structure_of(build_document(read_by_layout(POLICY_PDF.read_bytes(), name="policy.pdf")))
    assert len(printed["contracts"]) > 5 and len(printed["links"]) > 10 and printed["tables"]
    assert structure_of(typed(text, name)) == printed


def test_a_contract_knows_what_it_inherits_and_carves_out():
    document = policy(BICYCLE_POLICY)
    main, fracture, *_ = document.contracts
    assert (main.kind, fracture.kind, fracture.inherits) == ("main", "rider", (0,))
    assert [document.sections[index].label for index in fracture.carves_out] == ["보통약관 제5조(가지급)"]


def test_a_reference_keeps_the_span_that_states_it():
    document = policy(BICYCLE_POLICY)
    cited = {document.sections[each.section].text[each.start : each.end]: each.label for each in document.references}
    assert cited["제5조(가지급)"] == "보통약관 제5조(가지급)"


TYPED = """\
목차
보통약관
제1조(목적) ....... 1
제2조(범위) ....... 1
보통약관
제1조(목적) 우산을 보장합니다.
제2조(범위) 국내에서 보장합니다.
제2-1조(연장) 해외에서도 보장합니다.
상법
제651조(고지의무위반) 보험자는 계약을 해지할 수 있다.
제3조(해지) 언제든지 해지할 수 있습니다.
장화 특별약관
제1조(보상) 장화를 보상합니다.
보험료정산 추가약관
제1조(정산) 해마다 정산합니다.
단체 특칙
제1조(범위) 단체에 적용합니다.
상법
제651조(고지의무위반) 보험자는 계약을 해지할 수 있다.
"""


def test_typed_terms_keep_each_article_in_its_own_contract():
    document = typed(TYPED)
    assert articles_of(document) == [
        *(("보통약관", title) for title in ("제1조(목적)", "제2조(범위)", "제2-1조(연장)", "제3조(해지)")),
        ("장화 특별약관", "제1조(보상)"),
        ("보험료정산 추가약관", "제1조(정산)"),
        ("단체 특칙", "제1조(범위)"),
        ("상법", "제651조(고지의무위반)"),
    ]
    kinds = [(each.kind, each.parent) for each in document.contracts]
    assert kinds == [("main", None), ("rider", None), ("add_on", 1), ("rider", None), ("statute", None)]


@pytest.mark.parametrize(
    "law", ["상법 제651조(고지의무위반)", "[관련법규]\n제651조(고지의무위반)", "제651조(고지의무위반)"]
)
def test_law_quoted_after_the_last_article_is_no_article_of_the_terms(law):
    document = typed(f"보통약관\n제1조(목적) 우산을 보장합니다.\n{law} 보험자는 계약을 해지할 수 있다.")
    assert [title for contract, title in articles_of(document) if contract == "보통약관"] == ["제1조(목적)"]


def test_a_statute_on_its_own_is_binding_text():
    document = typed("우산법\n제1조(목적) 이 법은 우산에 관한 것으로 한다.\n제2조 삭제\n제3조(벌칙) 벌금에 처한다.")
    assert [each.kind for each in document.contracts] == ["main"]
    assert [(each.title, each.kind) for each in document.sections[2:]] == [
        ("제2조 삭제", "body"),
        ("제3조(벌칙)", "body"),
    ]


def test_markdown_may_mark_only_some_of_its_headings():
    document = typed("# 우산 보통약관\n**제1조(목적)** 우산을 보장합니다.\n\n**제2조(범위)**\n\n국내입니다.", "a.md")
    assert articles_of(document) == [("우산 보통약관", "제1조(목적)"), ("우산 보통약관", "제2조(범위)")]


@pytest.mark.timeout(60)  # at the square of its size, each takes many minutes
def test_long_runs_and_many_broken_references_cost_no_more_than_their_size():
    articles = "\n".join(f"제{n}조(조항) 제9999조(없음)와 별표9에 따릅니다." for n in range(2, 2_000))
    document = typed(f"보통약관\n제1조(목적) 앞{' ' * 200_000}뒤 {'제9998조 및 ' * 2_000}\n{articles}")
    assert sum(each.miss == "broken" for each in document.references) == 2_000 + 2 * 1_998
