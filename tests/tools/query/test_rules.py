import pytest

from tools.document.filters import SearchFilter
from tools.query.conversation import is_greeting
from tools.query.holdings import Holdings
from tools.query.pages_and_kinds import read_places
from tools.query.planned_filters import narrowed, validated
from tools.query.plans import Subtask, ready_subtasks
from tools.query.rules import plan_by_rule

FIGURES = ("figure", "chart")
HOLDINGS = Holdings(
    {
        "A사_약관.pdf": "여행 상해 보험",
        "B사_약관.pdf": "구름화재 운전자보험",
        "c.pdf": "Brisa Care Manual",
        "h.pdf": "하나손해보험 운전자보험",
    },
    20,
    ("table",),
)


@pytest.mark.parametrize(
    ("question", "pages", "categories", "words"),
    [
        ("3페이지의 안전 기능 표", (3,), ("table",), "안전 기능"),
        ("10-15페이지 사이의 모든 그림", (10, 11, 12, 13, 14, 15), FIGURES, ""),
        ("2쪽부터 4쪽까지 표를 보여줘", (2, 3, 4), ("table",), ""),
        ("3, 5페이지 내용 알려줘", (3, 5), (), ""),
        ("Show all figures between pages 2 and 4", (2, 3, 4), FIGURES, ""),
        ("What is on page 7?", (7,), (), ""),
        ("filter table on p. 5", (5,), ("table",), "filter"),
        ("What tables are on page 20?", (20,), ("table",), ""),
        ("15페이지 요약해줘", (15,), (), ""),
        ("3페이지에 표 있어?", (3,), ("table",), ""),
        ("On page 3, 15 days means what?", (3,), (), ", 15 days means what?"),
        ("4999페이지 이후의 표", (4999, 5000), ("table",), ""),
        ("지급률 표 보여줘", (), ("table",), "지급률"),
    ],
)
def test_pages_and_kinds_are_read(question, pages, categories, words):
    assert read_places(question) == (SearchFilter(pages=pages, categories=categories), words)


@pytest.mark.parametrize(
    "question",
    [
        "표준 약관을 보여줘", "제3조의 내용", "비행기 표를 찾아줘", "그림을 도난당했는데 보상돼요?", "표로 정리해서 보여줘",
        "모든 사진을 삭제하려면?", "홈페이지 3곳", "한쪽 눈을 다쳤어요",
        "치아 2쪽이 깨졌어요", "진단서 2페이지를 내야 하나요?", "여행 중 파손된 그림", "Find the limit for a damaged table",
        "Show how to figure out the limit",
    ],
)  # fmt: skip
def test_no_filter_is_read_where_none_is_asked_for(question):
    assert read_places(question) == (SearchFilter(), question)


def plan(question, *earlier):
    return plan_by_rule(question, earlier, HOLDINGS)


def test_a_comparison_searches_each_document_without_their_names():
    compared = plan("A사와 B사의 청약 철회 기간")
    assert compared.strategy == "compare"
    assert [(task.query, task.filter.sources) for task in compared.subtasks] == [
        ("청약 철회 기간", ("A사_약관.pdf",)),
        ("청약 철회 기간", ("B사_약관.pdf",)),
    ]
    assert list(plan("상품별로 청약 철회 기간 비교해줘").compared) == list(HOLDINGS.titles)


@pytest.mark.parametrize(
    ("question", "sources"),
    [
        ("구름화재는 벌금을 보상하나요?", ("B사_약관.pdf",)),
        ("A사 청약 철회", ("A사_약관.pdf",)),
        ("How loud is the Brisa?", ("c.pdf",)),
        ("여행 중 상해도 보상되나요?", ()),
        ("상해와 질병의 차이", ()),
        ("Is Day Care Treatment covered?", ()),
        ("구름 벌금 한도", ("B사_약관.pdf",)),
        ("하나 운전자보험 벌금 한도", ("h.pdf",)),
        ("둘 중 하나만 가입해도 되나요?", ()),
        ("여행 중 다쳤는데 운전자보험에서 받으면 중복 보상 되나요?", ()),
        ("보험금 청구할 때 모든 문서를 내야 하나요?", ()),
    ],
)
def test_only_a_clear_name_narrows_to_a_product(question, sources):
    assert [task.filter.sources for task in plan(question).subtasks] == [sources]


@pytest.mark.parametrize(
    ("earlier", "question", "resolved"),
    [
        (["청약 철회는 어떻게 하나요?"], "그럼 그건 언제까지야?", "청약 철회는 언제까지야?"),
        (["휴대품손해 특약에서 물품 한도가 얼마예요?"], "그럼 자기부담금은?", "휴대품손해 특약에서 자기부담금은?"),
        (["청약 철회는?", "그건 어디서 해?", "고마워요"], "그럼 그건 언제까지야?", "청약 철회는 언제까지야?"),
        (["청약 철회는?"], "보험금은 언제 나와요?", "보험금은 언제 나와요?"),
        (["휴대품 도난 한도는?"], "자기부담금은?", "휴대품 도난 자기부담금은?"),
        (["휴대품 한도는?"], "그거 말고 배상책임은?", "배상책임은?"),
        (["What is the excess?"], "Is it possible to cancel?", "Is it possible to cancel?"),
        (["What is the excess?"], "What does this policy exclude?", "What does this policy exclude?"),
        (["청약 철회는?"], "그럼 보험금 청구 서류는?", "보험금 청구 서류는?"),
    ],
)
def test_a_follow_up_takes_its_subject_from_the_thread(earlier, question, resolved):
    assert plan(question, *earlier).question == resolved


def test_a_follow_up_keeps_the_product_unless_it_names_another():
    assert plan("그럼 그건 언제까지야?", "A사 청약 철회").subtasks[0].filter.sources == ("A사_약관.pdf",)
    other = plan("그럼 B사는?", "A사 청약 철회").subtasks[0]
    assert (other.query, other.filter.sources) == ("청약 철회", ("B사_약관.pdf",))


def test_a_follow_up_may_name_an_insurer_by_an_everyday_word():
    assert plan("그럼 하나는?", "구름화재 청약 철회").subtasks[0].filter.sources == ("h.pdf",)


def test_a_follow_ups_pages_replace_the_last_ones():
    assert plan("그럼 16페이지는?", "15페이지의 표 보여줘").subtasks[0].filter == SearchFilter(
        pages=(16,), categories=("table",)
    )


def test_a_compared_company_that_is_not_held_keeps_its_row():
    compared = plan("구름화재와 바람손보의 벌금 한도 비교해줘")
    assert (list(compared.compared), len(compared.subtasks)) == (["B사_약관.pdf", "바람손보"], 1)
    assert list(plan("구름과 하나의 벌금 한도").compared) == ["B사_약관.pdf", "h.pdf"]


def test_only_a_bare_greeting_is_one():
    assert all(map(is_greeting, ["안녕하세요!", "Hi there", "네 감사합니다", "Thank you so much", "감사합니다 ^^"]))
    assert not any(map(is_greeting, ["안녕하세요, 청약 철회 되나요?", "history", "하이패스"]))


def test_a_planned_filter_is_held_to_the_store():
    filter, warnings = validated(SearchFilter(sources=("x.pdf",), pages=(20, 21), categories=("chart",)), HOLDINGS)
    assert filter == SearchFilter(pages=(20,))
    assert ["x.pdf" in warnings[0], "chart" in warnings[1]] == [True, True]


def test_a_planned_filter_never_widens_the_callers():
    callers = SearchFilter(pages=(1, 2), categories=("table",), within=("도난",))
    assert narrowed(callers, SearchFilter(pages=(2, 3), categories=("figure",))) == callers.model_copy(
        update={"pages": (2,)}
    )


def test_subtasks_run_in_dependency_order_even_in_a_cycle():
    waits = {1: [], 2: [1], 3: [], 4: [5], 5: [4]}
    tasks = [Subtask(id=n, query="q", dependencies=on, priority=-n) for n, on in waits.items()]
    waves = [[task.id for task in ready_subtasks(tasks, done)] for done in ([], [1, 3], [1, 2, 3], list(waits))]
    assert waves == [[3, 1], [2], [5, 4], []]
