import re

from tests.support.evidence import check, passage
from tools.answer.compare.table import TableComposer

NAMES = {"a.pdf": "가", "b.pdf": "나", "c.pdf": "다"}


def covering(source, rider, text):
    return passage(text, chunk_id=source, source=source, path=(rider, "제1조(보상하는 손해)"), scope=(rider,))


A = covering("a.pdf", "항공기 지연 특별약관", "지연 비용은 40만원까지 보상합니다.")
B = covering("b.pdf", "항공편 결항 특별약관", "지연 비용은 50만원까지 보상합니다.")
C = covering("c.pdf", "항공기납치 특별약관", "납치로 지연되면 7만원을 보상합니다.")


def table_of(draft, chunks=(A, B, C)):
    composer = TableComposer("지연되면 얼마예요?", chunks, compared=NAMES)
    for statement in check(draft, chunks):
        composer.add(statement)
    answer = composer.close()
    rows = [re.sub(r" \[Source.*?\]", "", line) for line in answer.markdown.splitlines() if line.startswith("|")]
    return answer, rows[2:]


def repeating(*numbers):
    texts = {n: (A, B, C)[n - 1].content for n in numbers}
    return "".join(f'{text} <cite id="c{n}">{text}</cite>\n' for n, text in texts.items())


def test_each_document_has_a_row_that_names_its_rider_or_says_not_found():
    answer, rows = table_of(repeating(2, 1))
    assert rows == [
        "| 가 | 항공기 지연 특별약관 제1조(보상하는 손해) | 지연 비용은 40만원까지 보상합니다. [1] |",
        "| 나 | 항공편 결항 특별약관 제1조(보상하는 손해) | 지연 비용은 50만원까지 보상합니다. [2] |",
        "| 다 |  | 찾지 못함 |",
    ]
    assert answer.status == "partial" and "자료마다" not in answer.markdown


def test_a_cell_about_another_cover_is_marked_unsure():
    answer, rows = table_of(repeating(1, 2, 3))
    assert ["확인 필요" in row for row in rows] == [claim.unsure for claim in answer.claims] == [False, False, True]
    assert answer.status == "partial"


def test_an_empty_row_says_so_when_a_sentence_was_left_out():
    _, rows = table_of(repeating(1, 2) + '납치되면 9만원입니다. <cite id="c3">납치로 지연되면 7만원</cite>')
    assert rows[2].endswith("찾지 못함(근거가 확인되지 않은 문장은 뺐습니다) |")
