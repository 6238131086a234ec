import pytest

from tests.support.evidence import passage
from tools.answer.check.drafts import DraftReader
from tools.answer.check.sentences import check_sentence
from tools.answer.compare.verdicts import verdict_problem
from tools.answer.context import Evidence

LABELS = {"a": "한화손해보험 운전자보험", "b": "KB손해보험 운전자보험"}
TERMS = "흉터 수술비는 1회당 {}만원을 한도로 지급합니다. 청구는 3년 안에 합니다. Surgery is paid up to ${}."
CHUNKS = [
    passage(
        TERMS.format(sum, sum), chunk_id=source, source=source, issuer=LABELS[source].split()[0], doc_title="운전자보험"
    )
    for source, sum in (("a", 20), ("b", 14))
]
SUMS = '<cite id="c1">1회당 20만원을 한도로</cite><cite id="c2">1회당 14만원을 한도로</cite>'
DOLLARS = '<cite id="c1">paid up to $20</cite><cite id="c2">paid up to $14</cite>'
YEARS = '<cite id="c1">청구는 3년 안에</cite><cite id="c2">청구는 3년 안에</cite>'
ONE = '<cite id="c1">1회당 20만원을 한도로</cite>'


def problem(draft, labels=LABELS, chunks=CHUNKS):
    reader = DraftReader()
    [sentence] = [*reader.feed(draft), *reader.flush()]
    statement = check_sentence(sentence, Evidence.numbered(chunks), "비교해 주세요", compares=True)
    assert statement.problem is None
    return verdict_problem(statement, labels)


@pytest.mark.parametrize(
    "draft",
    [
        f"흉터 수술비 한도는 한화(1회당 20만원)가 KB(1회당 14만원)보다 높습니다. {SUMS}",
        f"흉터 수술비 한도는 KB손해보험 운전자보험이 14만원으로 한화손보의 20만원보다 적습니다. {SUMS}",
        f"흉터 수술비는 KB의 14만원보다 한화의 20만원이 더 많습니다. {SUMS}",
        f"Surgery is paid up to a higher sum by Hanwha ($20) than by KB ($14). {DOLLARS}",
        f"청구 기한은 두 상품 모두 3년으로 같습니다. {YEARS}",
        f"흉터 수술비는 1회당 20만원 중 하나를 한도로 지급합니다. {ONE}",
    ],
)
def test_a_verdict_that_the_cited_figures_bear_out_stands(draft):
    assert problem(draft) is None


@pytest.mark.parametrize(
    ("draft", "why"),
    [
        (f"흉터 수술비 한도는 KB(14만원)가 한화(20만원)보다 높습니다. {SUMS}", "do not make"),
        (f"흉터 수술비는 한화의 20만원보다 KB의 14만원이 더 많습니다. {SUMS}", "do not make"),
        (f"흉터 수술비 한도는 KB(20만원)가 한화(14만원)보다 높습니다. {SUMS}", "to another"),
        (f"Surgery is paid up to less by Hanwha ($20) than by KB ($14). {DOLLARS}", "do not make"),
        (f"흉터 수술비 한도는 한화(20만원)가 KB(14만원)보다 높지 않습니다. {SUMS}", "one thing"),
        (f"흉터 수술비 한도는 한화가 KB보다 높습니다. {SUMS}", "give their figures"),
        (f"흉터 수술비 한도는 20만원이 14만원보다 높습니다. {SUMS}", "name each"),
        (f"흉터 수술비 한도는 둘 다 20만원으로 같습니다. {SUMS}", "not the same"),
        (f"흉터 수술비는 20만원과 14만원을 한도로 지급합니다. {SUMS}", "blends"),
        (f"흉터 수술비 한도는 20만원으로 KB보다 높습니다. {ONE}", "does not cite"),
        (f"흉터 수술비 한도는 20만원으로 더 높습니다. {ONE}", "does not cite"),
        (f"흉터 수술비 한도는 20만원으로 다른 상품과 같습니다. {ONE}", "does not cite"),
    ],
)
def test_any_other_verdict_is_refused_with_the_reason(draft, why):
    assert why in problem(draft)


@pytest.mark.parametrize(
    ("sentence", "stands"),
    [
        ("한화(20만원)와 캐롯(20만원)이 KB(14만원)보다 높습니다.", True),
        ("한화(20만원)가 캐롯(20만원)과 KB(14만원)보다 높습니다.", False),
        ("한화(20만원)와 KB(14만원)가 캐롯(20만원)보다 높습니다.", False),
    ],
)
def test_two_documents_may_share_the_higher_side(sentence, stands):
    third = CHUNKS[0].model_copy(update={"chunk_id": "c", "source": "c", "issuer": "캐롯손해보험"})
    draft = f'흉터 수술비 한도는 {sentence} {SUMS}<cite id="c3">1회당 20만원을 한도로</cite>'
    assert (problem(draft, LABELS | {"c": "캐롯손해보험 운전자보험"}, [*CHUNKS, third]) is None) is stands


def test_all_the_same_needs_all_the_documents():
    assert "every document" in problem(f"청구는 모두 3년 안에 합니다. {YEARS}", LABELS | {"c": "캐롯 운전자보험"})
