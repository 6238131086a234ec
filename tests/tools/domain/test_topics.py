from typing import get_args

from tools.domain.topics import Topic, TopicKind, article_topics, cover_topics, topics_of_clauses, topics_of_kind


def names(topics: tuple[Topic, ...]) -> list[str]:
    return [topic.name for topic in topics]


def test_an_article_is_known_by_its_title_however_it_is_numbered_and_spaced():
    assert names(article_topics("제7조(보험금의 청구)")) == names(article_topics("보험금 청구")) == ["claim_documents"]
    assert article_topics("제9조(배터리 충전)") == ()


def test_a_twin_rider_for_another_case_is_another_cover():
    assert names(cover_topics("3. 자동차사고 벌금 특별약관")) == ["car_fine"]
    assert names(cover_topics("자전거사고 벌금 특별약관")) == ["bicycle_fine"]


def test_a_clause_is_known_by_its_standard_wording():
    found = topics_of_clauses(["7. 보험의 목적의 방치 또는 분실", "8. 우산"])
    assert [*map(names, found)] == [["left_or_lost"], []]


def test_no_two_topics_share_a_name():
    every = [topic.name for kind in get_args(TopicKind) for topic in topics_of_kind(kind)]
    assert len(every) == len(set(every)) > 400
