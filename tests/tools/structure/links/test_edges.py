import pytest

from tests.support.policies import BICYCLE_POLICY, policy, triples
from tools.document.identity import Identity
from tools.document.model import Document, Passage
from tools.structure.links.edges import find_links

TERMS = """
# 보통약관
## 제1조(목적)
약속입니다.
## 제2조(해지)
언제든지 해지할 수 있습니다.
## 제2조의2(환급)
돌려드립니다.
# 우산 특별약관
## 제1조(대상)
우산입니다.
## 제2조(한도)
오만원입니다.
# 장화 특별약관
## 제1조(대상)
장화입니다.
## 제2조(한도)
삼만원입니다.
## 제3조(기타)
{}
# [별표1] 요율표
요율입니다.
# 상법
## 제2조(상인)
상인을 말한다.
"""


def cited_by(sentence):
    return [target for _, _, target in triples(TERMS.format(sentence), "refers_to")]


@pytest.mark.parametrize(
    ("sentence", "targets"),
    [
        ("제2조에 따릅니다.", ["장화 특별약관 제2조(한도)"]),
        ("이 특별약관 제 2 조 제1항에 따릅니다.", ["장화 특별약관 제2조(한도)"]),
        ("보통약관 제2조에 따릅니다.", ["보통약관 제2조(해지)"]),
        ("보통 약관의 제2조의2(환급)에 따릅니다.", ["보통약관 제2조의2(환급)"]),
        ("보통약관 제1조(목적) 및 제2조에 따릅니다.", ["보통약관 제1조(목적)", "보통약관 제2조(해지)"]),
        ("우산 특약 제2조에 따릅니다.", ["우산 특별약관 제2조(한도)"]),
        ("제2조(해지)에 따릅니다.", ["보통약관 제2조(해지)"]),
        ("요율은 【별표 1】에 따릅니다.", ["[별표1] 요율표"]),
        ("「상법」 제2조에 따릅니다.", ["상법 제2조(상인)"]),
    ],
)
def test_a_reference_counts_in_its_own_contract_unless_another_is_named(sentence, targets):
    assert cited_by(sentence) == targets


@pytest.mark.parametrize(
    "sentence",
    [
        "민법 제2조에 따릅니다.",
        "국가배상법 제2조에 따릅니다.",
        "「도로교통법」 제1조, 제2조 및 제9조에 따릅니다.",
        "도로교통법 제43조의 무면허 상태 또는 제2조의 상태는 뺍니다.",
        "자동차관리법 시행규칙 [별표1]에 따릅니다.",
        "【민법 제5조(미성년자)】\n제2조에 따른 동의를 얻어야 한다.",
        "제2조(공휴일) 공휴일은 다음과 같다.",
    ],
)
def test_a_laws_article_is_neither_the_policys_nor_a_broken_reference(sentence):
    assert cited_by(sentence) == []
    assert find_links(policy(TERMS.format(sentence))).unresolved == []


def test_a_reference_that_leads_nowhere_is_reported():
    links = find_links(policy(TERMS.format("제9조(분쟁)와 [별표7]에 따릅니다.")))
    assert [edge.target for edge in links.unresolved] == ["제9조(분쟁)", "별표7"]
    assert links.unresolved[0].source == "장화 특별약관 제3조(기타)"


def test_a_wrong_number_with_the_right_title_is_only_a_hint():
    [edge] = [
        e for e in find_links(policy(TERMS.format("제7조(한도)에 따릅니다."))).edges if e.predicate == "refers_to"
    ]
    assert edge.target == "장화 특별약관 제2조(한도)" and edge.confidence < 0.8


def test_a_table_printed_inside_an_article_is_found():
    outline = "# 보통약관\n## 제1조(이자)\n<부표>에 따릅니다.\n## 제2조(표)\n<부표> 적립이율\n| 기간 | 이율 |"
    assert triples(outline, "refers_to") == [("보통약관 제1조(이자)", "refers_to", "보통약관 <부표> 적립이율")]


def test_main_terms_with_no_heading_are_still_cited_by_riders():
    outline = "# 제1편 총칙\n## 제1조(목적)\n약속입니다.\n# 우산 특별약관\n## 제1조(대상)\n보통약관 제1조에 따릅니다."
    assert triples(outline, "refers_to") == [("우산 특별약관 제1조(대상)", "refers_to", "보통약관 제1조(목적)")]


def test_each_product_of_a_booklet_has_its_own_main_terms():
    product = "# {0}\n## 보통약관\n### 제1조({0})\n약속입니다.\n## {0} 특별약관\n### 제1조(대상)\n보통약관 제1조에 따릅니다.\n"
    found = triples(product.format("갑형") + product.format("을형"), "refers_to")
    assert [target for _, _, target in found] == ["보통약관 제1조(갑형)", "보통약관 제1조(을형)"]


def test_notwithstanding_is_an_override_of_every_article_listed():
    found = triples(TERMS.format("보통약관 제1조 및 제2조 제1항에도 불구하고 보상합니다."), "overrides", "refers_to")
    assert [predicate for _, predicate, _ in found] == ["overrides", "overrides"]


def test_inheritance_keeps_its_carve_outs():
    assert triples(BICYCLE_POLICY, "inherits_from", "does_not_inherit") == [
        ("골절 특별약관", "inherits_from", "보통약관"),
        ("골절 특별약관", "does_not_inherit", "보통약관 제5조(가지급)"),
    ]


def test_a_benefit_is_tied_to_its_own_exclusions_or_else_to_inherited_ones():
    limits = {(source, target) for source, _, target in triples(BICYCLE_POLICY, "excluded_by", "detailed_by")}
    assert limits == {
        ("보통약관 제2조(보험금의 지급사유)", "보통약관 제3조(보험금을 지급하지 않는 사유)"),
        ("골절 특별약관 제1조(보험금의 지급사유)", "보통약관 제3조(보험금을 지급하지 않는 사유)"),
        ("도난 특별약관 제1조(보상하는 손해)", "도난 특별약관 제2조(보상하지 않는 손해)"),
        ("도난 특별약관 제1조(보상하는 손해)", "도난 특별약관 제3조(지급보험금의 계산)"),
    }


ADDITION = """
# 보통약관
## 제1조(보상하지 않는 손해)
전쟁은 뺍니다.
# 우산 특별약관
## 제1조(준용규정)
이 특별약관에 정하지 않은 사항은 보통약관을 따릅니다.{}
# 양산 추가특별약관
## 제1조(보상하는 손해)
양산도 보상합니다.
## 제2조(준용규정)
이 추가특별약관에 정하지 아니한 사항은 해당 특별약관을 따릅니다.
"""


def test_exclusions_are_inherited_along_a_chain_unless_a_link_carves_them_out():
    assert [target for _, _, target in triples(ADDITION.format(""), "excluded_by")] == [
        "보통약관 제1조(보상하지 않는 손해)"
    ]
    assert triples(ADDITION.format(" 다만, 보통약관 제1조는 적용하지 않습니다."), "excluded_by") == []


def test_a_cover_does_not_take_the_exclusions_of_one_whose_benefit_has_an_unusual_title():
    cover = "## 제{0}절 담보\n### 제{0}1조({1})\n보상합니다.\n### 제{0}2조(보상하지 않는 손해)\n뺍니다.\n"
    found = triples("# 보통약관\n" + cover.format(1, "보상하는 손해") + cover.format(2, "범위"), "excluded_by")
    assert [target for _, _, target in found] == ["보통약관 제12조(보상하지 않는 손해)"]


def test_each_cover_of_motor_terms_has_only_its_own_exclusions():
    cover = "## 제{0}절 {1}\n### 제{2}조(보상하는 손해)\n보상합니다.\n### 제{3}조(보상하지 않는 손해)\n뺍니다.\n"
    found = triples("# 보통약관\n" + cover.format(1, "대인", 1, 2) + cover.format(2, "대물", 3, 4), "excluded_by")
    assert [(source[5:8], target[5:8]) for source, _, target in found] == [("제1조", "제2조"), ("제3조", "제4조")]


@pytest.mark.parametrize(
    ("title", "line", "terms"),
    [
        ("제1조(대상)", "① 이 약관에서 “장화”라 함은 목이 긴 신을 말합니다.", ["장화"]),
        ("제1조(대상)", "비를 막는 옷(이하 ‘우비’라 합니다)을 보상합니다.", ["우비"]),
        ("제1조(대상)", "② 침수란 물에 잠기는 것을 말합니다.", ["침수"]),
        ("제1조(용어의 정의)", "1. 장마: 비가 오래 오는 때", ["장마"]),
        ("제1조(용어의 정의)", "| 용어 | 이 약관에서 쓰는 뜻입니다 |\n| 폭우 | 한 시간에 많이 오는 비 |", ["폭우"]),
        ("제1조(대상)", "1. 장마: 비가 오래 오는 때", []),
        ("Cover", "Storm Damage means harm done by wind.", ["Storm Damage"]),
    ],
)
def test_defined_terms(title, line, terms):
    assert [term for _, _, term in triples(f"# 보통약관\n## {title}\n{line}", "defines")] == terms


def test_english_terms_are_linked_too():
    outline = """
    # 1. Definitions
    ## 1.1 Flood
    Water that enters from outside.
    # 2. Garden Cover
    See Clause 3.1 and Section 12 of the Insurance Act. Clause 3.2 is superseded for hedges.
    ## Exclusions
    We do not pay for weeds.
    # 3. Conditions
    ## 3.1 Notice
    Tell us soon.
    ## 3.2 Plants
    Plants are not insured.
    """
    assert triples(outline, "defines", "refers_to", "overrides", "excluded_by") == [
        ("1.1 Flood", "defines", "Flood"),
        ("2. Garden Cover", "refers_to", "3.1 Notice"),
        ("2. Garden Cover", "overrides", "3.2 Plants"),
        ("2. Garden Cover", "excluded_by", "Exclusions"),
    ]
    assert find_links(policy(outline)).unresolved == []


def test_every_edge_quotes_the_passage_that_owns_it():
    document = policy(BICYCLE_POLICY)
    edges = find_links(document).edges
    assert len(edges) > 10
    assert all(edge.evidence and edge.evidence in document.passages[edge.ordinal].page_content for edge in edges)


def test_records_give_titles_and_no_broken_references():
    records = Passage("제3조를 보세요.", path=("가",), record_id="1"), Passage("No title.", record_id="2")
    links = find_links(Document(Identity("notes"), records))
    assert links.edges == () and [title.name for title in links.titles] == ["notes", "가"]


@pytest.mark.parametrize(
    "sentence",
    [
        "단체계약 특별약관 제2조(보험의 목적의 증가) 제2항에 따릅니다.",
        "단체계약 특별약관 제2조에 따릅니다.",
        "「감염병에 관한 법률(2020.9.29. 법률 제17491호 일부개정)」 제2조(한도)에 따릅니다.",
        "「감염병에 관한 법률 시행규칙(일부개정 2020.10.07 보건복지부령 제754호)」제2조 제5항에 따릅니다.",
        "도로교통법 시행규칙 [시행 2024. 1. 1.] 제2조에 따릅니다.",
    ],
)
def test_no_link_is_better_than_one_to_another_contracts_article(sentence):
    assert cited_by(sentence) == []


def test_an_untitled_article_does_not_confirm_a_guess():
    outline = (
        "# 날짜 특별약관\n## 제4조\n뺍니다.\n# 기간 추가특별약관\n## 제1조(범위)\n단체 특별약관 제4조(증가)에 따릅니다."
    )
    assert triples(outline, "refers_to") == []


def test_an_add_on_cites_its_rider_without_naming_it():
    outline = "# 우산 특별약관\n## 제1조(대상)\n우산입니다.\n# 양산 추가약관\n## 제1조(범위)\n회사는 특별약관 제1조에 따릅니다."
    assert [target for _, _, target in triples(outline, "refers_to")] == ["우산 특별약관 제1조(대상)"]


def test_whatever_heads_an_appendix_can_be_cited():
    outline = "# 보통약관\n## 제1조(요율)\n별첨1에 따릅니다.\n# 별첨1 요율표\n요율입니다."
    assert [target for _, _, target in triples(outline, "refers_to")] == ["별첨1 요율표"]
