from tools.domain.diseases import codes_within


def test_a_range_holds_every_code_from_its_first_to_its_last():
    assert codes_within("치핵(K60 ∼ K62, K64)") == ["k60", "k61", "k62"]
    assert codes_within("A99-B01") == ["a99", "b00", "b01"]


def test_a_reversed_range_and_a_whole_classification_hold_nothing():
    assert codes_within("F39~F30, A00~Z99") == []
