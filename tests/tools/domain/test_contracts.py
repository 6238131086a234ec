import pytest

from tools.domain.contracts import core_name, family_of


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


@pytest.mark.parametrize(
    ("title", "family"),
    [
        ("보험료정산 추가약관(Ⅱ)", "rider"),
        ("단체취급 특칙", "rider"),
        ("공동인수 특별조항", "rider"),
        ("갱신형 보통약관", "main"),
        ("개인정보 보호법 시행령", "statute"),
        ("청구 방법", "other"),
    ],
)
def test_a_name_shows_its_family(title, family):
    assert family_of(title) == family
