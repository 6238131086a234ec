import pytest

from tools.answer.quotations import statement_of
from tools.answer.quote import Provision
from tools.document.evidence import SearchResult
from tools.document.geometry import Box, LineBox


@pytest.mark.parametrize(("page", "cited"), [(3, [(2, 3)]), (9, [(2, 2), (9, 9)])])
def test_a_lead_in_repeated_from_a_far_page_is_cited_apart_from_its_item(page, cited):
    spans = ((0, 9), (10, 15))
    lines = tuple(LineBox(*span, Box(n, 0.1, 0.1, 0.9, 0.2)) for span, n in zip(spans, (2, page), strict=True))
    passage = SearchResult(chunk_id="list", content="다음은 뺍니다.:\n1. 우산", lines=lines)
    cites = statement_of(Provision(passage, spans, "answer")).cites
    assert [(cite.page, cite.page_end) for cite in cites] == cited
