import pytest

from tools.text.names import core_name, is_rider, numbering_of


@pytest.mark.parametrize(
    ("heading", "said"),
    [
        ("3. 휴대품손해 특별약관", "휴대품손해"),
        ("가. 자동납입 특약", "자동납입"),
        ("3.1.6 Loyalty Boost", "loyaltyboost"),
        ("Section 9 Legal Assistance", "legalassistance"),
        ("[별표2] 비급여대상", "비급여대상"),
        ("별표2", "별표2"),
        ("특별약관", "특별약관"),
    ],
)
def test_a_headings_core_is_what_people_call_it(heading, said):
    assert core_name(heading) == said


def test_a_branch_belongs_to_an_articles_number():
    assert [numbering_of(title) for title in ("제3조의2(목적)", "제3조(목적)", "목적")] == ["제3조의2", "제3조", ""]


def test_main_terms_printed_among_riders_are_no_rider():
    scopes = [("특별약관", "자동납입"), ("보통약관",), ("특별약관", "갱신형 보통약관"), ()]
    assert [is_rider(scope) for scope in scopes] == [True, False, False, False]
