from hypothesis import given
from hypothesis import strategies as st

from tools.answer.quote.provisions import spans_of
from tools.structure.passages.clauses import clauses_of


def shown(content):
    return [" > ".join(each.text for each in (*clause.leads, clause)) for clause in clauses_of(content)]


def test_a_sentence_keeps_its_proviso_and_a_full_stop_in_brackets_ends_nothing():
    content = "① 우산(양산을 포함합니다. 이하 같습니다)을 보상합니다. 다만, 낡은 것은 뺍니다. 서류는 따로 정합니다."
    assert shown(content) == [content[: content.index(" 서류")], "서류는 따로 정합니다."]


def test_an_item_stands_under_every_lead_in_above_it():
    content = "① 다음은 뺍니다.\n1. 아래의 비용\n가. 세탁비\n2. 분실\n② 끝입니다."
    assert shown(content)[2:] == [
        "① 다음은 뺍니다. > 1. 아래의 비용 > 가. 세탁비",
        "① 다음은 뺍니다. > 2. 분실",
        "② 끝입니다.",
    ]


def test_a_row_stands_under_its_header():
    assert shown("| 부위 | 율 |\n| --- | --- |\n| 눈 | 50% |")[1:] == ["| 부위 | 율 | > | 눈 | 50% |"]


def test_a_row_of_prose_is_cut_at_its_items_under_its_label():
    filler = "아주 " * 60
    content = f"| 입원 | ① {filler}보상합니다. ② 다음은 뺍니다. 1. {filler}긴 것 2. 간병비 |"
    assert shown(content)[-1] == "입원 > ② 다음은 뺍니다. > 2. 간병비"


def test_english_sentences_are_not_cut_at_abbreviations():
    content = "We pay up to Rs. 500 to Dr. Rao. However, not twice. Claims take a week."
    assert shown(content) == ["We pay up to Rs. 500 to Dr. Rao. However, not twice.", "Claims take a week."]


PIECES = [
    "① ",
    "1. ",
    "가. ",
    "\n",
    "|",
    "| --- |",
    " ",
    "다만, ",
    "합니다.",
    "다음",
    "(",
    ")",
    "It is. ",
    "말" * 170,
    ":",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_spans_of_any_text_are_in_order_and_hold_words(content):
    spans = spans_of(clauses_of(content), content)
    bounds = [bound for span in spans for bound in span]
    assert bounds == sorted(bounds)
    assert all(content[start:end] == content[start:end].strip() != "" for start, end in spans)
