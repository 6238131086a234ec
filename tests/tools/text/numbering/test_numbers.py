import pytest

from tools.text.numbering.headings import heading_number, split_title
from tools.text.numbering.mentions import numbers_cited, numbers_typed
from tools.text.terms import terms_of


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("제3조", "3"),
        ("제 3 조", "3"),
        ("제3조의2", "3의2"),
        ("제3조의 2", "3의2"),
        ("제2-1조", "2-1"),
        ("별표1", "별표 1"),
        ("[별첨 1]", "별첨 1"),
        ("【부표 2-1】", "부표 2-1"),
        ("Section 4.2", "4.2"),
        ("Annexure II", "appendix ii"),
    ],
)
def test_a_heading_a_citation_and_a_question_read_a_number_alike(text, key):
    assert heading_number(f"{text} Title").number.key == key
    assert [each.number.key for each in numbers_cited(f"이는 {text} 참조")] == [key]
    assert [each.number.key for each in numbers_typed(f"{text.lower()} 내용은?")] == [key]


@pytest.mark.parametrize("rest", ["30일은", "2항은", "100분의 10", "20%", "1,000만원", "3년", "5영업일"])
def test_a_quantity_after_an_article_is_no_branch_of_it(rest):
    text = f"제5조의 {rest}"
    assert [each.number.key for each in (*numbers_cited(text), *numbers_typed(text))] == ["5", "5"]
    assert terms_of(text).words[0] == terms_of("제5조").words[0]


@pytest.mark.parametrize(
    ("question", "keys"), [("5조랑 6조", ["5", "6"]), ("자산 3조원", []), ("1조 2천억", []), ("the section i read", [])]
)
def test_people_leave_out_the_je_but_a_trillion_is_no_article(question, keys):
    assert [each.number.key for each in numbers_typed(question)] == keys


@pytest.mark.parametrize(
    ("title", "parts"),
    [
        ("제3조의2(목적)", ("제3조의2", "목적")),
        ("제2관 보험금의 지급", ("제2관", "보험금의 지급")),
        ("[별표2] 비급여대상", ("[별표2]", "비급여대상")),
        ("3.1.6 Loyalty Boost", ("3.1.6", "Loyalty Boost")),
        ("【법규1】의료법", ("【법규1】", "의료법")),
        ("(무)암보험(갱신형)", ("", "(무)암보험(갱신형)")),
    ],
)
def test_a_title_is_its_numbering_and_its_words(title, parts):
    assert split_title(title) == parts
