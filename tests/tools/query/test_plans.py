from tests.support.shelves import SHELF
from tools.document.filters import SearchFilter
from tools.query.planned_filters import narrowed, validated
from tools.query.plans import Subtask, ready_subtasks
from tools.query.scope import Scope


def test_a_planned_filter_is_held_to_the_scope():
    planned = SearchFilter(sources=("hana.pdf",), pages=(20, 21), categories=("chart",))
    filter, warnings = validated(planned, Scope(sources=("carrot.pdf",)), SHELF)
    assert filter == SearchFilter(pages=(20,))
    assert ["hana.pdf" in warnings[0], "chart" in warnings[1]] == [True, True]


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
