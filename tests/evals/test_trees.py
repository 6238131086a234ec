import pytest

from evals.samples import MANUAL_PDF, POLICY_PDF
from evals.trees import find_faults
from tools.document.model import Section
from tools.readers.pdf.blocks import read_by_layout
from tools.structure.tree.sections import build_tree


def section(*path, text="보상합니다.", kind="body", **fields):
    return Section(path=path, kind=kind, page_start=1, page_end=1, text=text, **fields)


@pytest.mark.parametrize(
    ("check", "sections"),
    [
        ("numbers_fall", [section("제3조(청구)"), section("제2조(정의)")]),
        ("sibling_nested", [section("3-8. 지연 특약", "3-9. 배상 특약")]),
        ("cut_mid_sentence", [section("제3조(청구)", text="에 따라 보상합니다.")]),
        ("stray_fragments", [section("제3조(청구)", text="보\n통\n약\n관")]),
        ("contents_in_text", [section("안내", text="목적 ........ 3\n" * 4)]),
        ("terms_as_front_matter", [section("제1조(목적)"), section("재해분류표", kind="front_matter")]),
        ("heading_missed", [section("제4조", jo="제4조", text="따릅니다.\n[별표 1] 질병\n" + "탈구 " * 600)]),
    ],
)
def test_each_check_finds_its_fault(check, sections):
    assert [finding.check for finding in find_faults(sections)] == [check]


@pytest.mark.parametrize("path", [POLICY_PDF, MANUAL_PDF])
def test_the_samples_have_no_faults(path):
    assert find_faults(build_tree(read_by_layout(path.read_bytes(), name=path.name)).sections) == []
