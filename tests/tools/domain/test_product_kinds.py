from tools.domain.product_kinds import kinds_named


def test_a_kind_is_named_only_as_a_product():
    assert kinds_named("자동차보험 자기부담금") == kinds_named("my car insurance") == {"motor"}
    assert not kinds_named("자동차 사고가 났어요")
