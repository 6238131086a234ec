import pytest

from tests.support.policies import BICYCLE_POLICY, save
from tests.support.search import store
from tools.document.filters import SearchFilter
from tools.document.model import Passage
from tools.ingest.relations.imports import import_files
from tools.retrieval.graph.walk import relations_for, rules_for
from tools.store.passages import load_chunks
from tools.store.writes import remove_document

BENEFIT = "도난 특별약관 제1조(보상하는 손해)"


@pytest.fixture
def walk(collection):
    save(collection, BICYCLE_POLICY)
    return lambda question, **options: relations_for(question, collection=collection, **options)


def triples(found):
    return [(relation.source, relation.predicate, relation.target) for relation in found.relations]


def test_a_named_rider_is_the_centre_and_the_walk_ends_after_two_hops(walk):
    found = walk("도난 특약은 자전거를 보상하나요?")
    assert found.center_term == "도난 특별약관"
    assert triples(found) == [
        ("도난 특별약관", "grants", BENEFIT),
        (BENEFIT, "excluded_by", "도난 특별약관 제2조(보상하지 않는 손해)"),
        (BENEFIT, "detailed_by", "도난 특별약관 제3조(지급보험금의 계산)"),
    ]


def test_each_relation_quotes_its_passage(walk, collection):
    for relation in walk("골절 특약").relations:
        [passage] = load_chunks([relation.chunk_id], collection=collection)
        assert relation.evidence in passage.content


def test_a_defined_term_can_be_the_centre_and_a_question_may_have_none(walk):
    assert triples(walk("자전거란 무엇인가요?")) == [("보통약관 제1조(용어의 정의)", "defines", "자전거")]
    assert (walk("오늘 날씨").center_term, walk("오늘 날씨").relations) == (None, [])


def test_a_given_centre_may_be_a_shortened_article_and_the_limit_holds(walk):
    found = walk("아무 질문", center_term="도난 제1조", limit=1)
    assert (found.center_term, len(found.relations)) == (BENEFIT, 1)


def test_only_passages_within_the_filter_state_relations(walk):
    inside = SearchFilter(within=("보통약관",))
    assert {source[:4] for source, _, _ in triples(walk("", center_term="보통약관 제3조", filter=inside))} == {
        "보통약관"
    }
    assert any(source.startswith("경주") for source, _, _ in triples(walk("", center_term="보통약관 제3조")))


def test_a_walk_does_not_cross_to_another_policys_article_of_the_same_name(walk, collection):
    other = "# 보통약관\n## 제2조(보험금의 지급사유)\n제8조에 따릅니다.\n## 제8조(남의 것)\n다릅니다."
    save(
        collection,
        other.replace("보통약관", "도난 특별약관").replace("제2조(보험금의 지급사유)", "제2조(보상하지 않는 손해)"),
        "b.pdf",
    )
    assert not any("남의 것" in target for _, _, target in triples(walk("", center_term=BENEFIT)))


def test_edges_go_with_their_document(walk, collection):
    remove_document("policy.pdf", collection=collection)
    assert walk("도난 특약").relations == []


def test_mentions_are_walked_in_both_directions(collection):
    store(collection, Passage("Shot by Ines Varga.", path=("Salt Harbour",), record_id="1"), name="films.json")
    store(collection, Passage("She lives in Old Buda.", path=("Ines Varga",), record_id="2"), name="people.json")
    store(collection, Passage("A district.", path=("Old Buda",), record_id="3"), name="places.json")
    chain = {("Salt Harbour", "mentions", "Ines Varga"), ("Ines Varga", "mentions", "Old Buda")}
    for question in ("Who shot Salt Harbour?", "Who is Ines Varga?"):
        assert set(triples(relations_for(question, collection=collection))) == chain


def test_imported_relations_are_walked_with_only_their_own_rules(collection, tmp_path):
    (tmp_path / "rules.csv").write_text(
        "subject_type,predicate,object_type\nmove,makes,item\nitem,requires,item\na,b,c"
    )
    (tmp_path / "facts.csv").write_text(
        "source,predicate,target\n네 줄,makes,폭탄\n폭탄,requires,심지\n심지,requires,불"
    )
    import_files([tmp_path / "rules.csv", tmp_path / "facts.csv"], collection=collection)
    found = relations_for("네 줄을 맞추면?", collection=collection)
    assert triples(found) == [("네 줄", "makes", "폭탄"), ("폭탄", "requires", "심지")]
    assert [rule.subject_type for rule in rules_for(found.relations, collection=collection)] == ["move", "item"]
    assert relations_for("네 줄", collection=collection, filter=SearchFilter(pages=(1,))).relations == []
