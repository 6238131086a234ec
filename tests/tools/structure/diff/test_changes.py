import io

import openpyxl
import pytest

from evals.samples import EARLIER_POLICY_PDF, POLICY_PDF
from tools.document.model import Section, SourceFile
from tools.readers.registry import read_content
from tools.retrieval.differences import diff_operands, file_operand
from tools.structure.diff import diff_sections
from tools.structure.diff.table import old_and_new_table
from tools.structure.tree.sections import build_tree

PROVISO = "다만, 피보험자가 고의로 낸 사고는 그러하지 않습니다."


def changes(old, new, name="terms.md"):
    before, after = (build_tree(read_content(SourceFile(name, text.encode()))).sections for text in (old, new))
    return diff_sections(before, after).changes


def article(text):
    return f"# 보통약관\n## 제1조(보험금)\n{text}\n## 제2조(준거법)\n대한민국 법을 따릅니다."


def operand(path):
    return file_operand(SourceFile(path.name, path.read_bytes()))


@pytest.fixture(scope="module")
def policy():
    return operand(POLICY_PDF)


@pytest.fixture(scope="module")
def samples(policy):
    return diff_operands(operand(EARLIER_POLICY_PDF), policy)


@pytest.mark.parametrize(
    ("old", "new", "removed", "added", "concerns"),
    [
        ("한도는 10만원입니다.", "한도는 100만원입니다.", ["10만원입니다"], ["100만원입니다"], ["amount"]),
        ("이율은 연 1.5% 입니다.", "이율은 연 15% 입니다.", ["1.5%"], ["15%"], ["amount"]),
        ("접수일부터 3 영업일 안에", "접수일부터 7 영업일 안에", ["3"], ["7"], ["period"]),
        ("도난은 보상합니다.", "도난은 보상하지 않습니다.", ["보상합니다"], ["보상하지 않습니다"], ["exclusion"]),
        ("회사는 보험료를 받습니다.", "회사는 보험 보험료를 받습니다.", [], ["보험"], []),
        ("1. 전쟁\n2. 고의로 낸 사고", "1. 전쟁\n2. 내란\n3. 고의로 낸 사고", [], ["2. 내란"], []),
        ("|상해 입원|10|\n|질병 입원|25|", "|상해 입원|25|\n|질병 입원|10|", ["10", "25"], ["25", "10"], ["amount"]),
    ],
)
def test_changed_words_are_whole_and_say_what_they_concern(old, new, removed, added, concerns):
    [change] = changes(article(old), article(new))
    assert (change.removed, change.added, change.concerns) == (removed, added, concerns)
    assert [change.new.text[start:end] for start, end in change.new.marks] == added


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("① ‘회사’는 1,000원을 2024. 4. 1.에 냅니다.", '①"회사"는 １０００원 을\n\n2024.4.1에 냅니다'),
        (
            "|구분|한도|\n|---|---|\n|가|1|\n|나|2|",
            "|구분|한도|\n|---|---|\n|가|1|\n\n|구 분|한 도|\n|---|---|\n|나|2|",
        ),
        (
            "보험금을 드립니다.\n### 용어 풀이\n영업일은 문을 여는 날입니다.",
            "보험금을 드립니다.\n\n용어 풀이\n\n영업일은 문을 여는 날입니다.",
        ),
        (
            "드립니다.\n### 별첨 서식\n가입 확인서\n\n이름을 적습니다.",
            "드립니다.\n\n별첨 서식\n### 가입 확인서\n이름을 적습니다.",
        ),
    ],
    ids=["spacing and signs", "a header after a page break", "a heading read as text", "another line as heading"],
)
def test_layout_is_no_change(old, new):
    assert changes(article(old), article(new)) == changes(article(new), article(old)) == []


def test_a_pdf_and_a_text_of_the_same_words_differ_only_by_their_front_pages(policy):
    source = POLICY_PDF.with_suffix(".txt").read_text(encoding="utf-8")
    terms = source[source.index("# 해외여행보험 보통약관") :].replace("\n", "\n\n")
    difference = diff_operands(policy, file_operand(SourceFile("terms.md", terms.encode())))
    assert {(change.kind, change.old.section_kind) for change in difference.changes} == {("removed", "front_matter")}


def test_a_title_that_is_a_heading_in_one_format_and_text_in_the_other_is_no_change():
    rest = "\n갑과 을은 다음과 같이 계약한다.\n## 제1조(목적)\n출판에 관하여 정한다."
    assert changes(f"# 출판 계약서{rest}", f"출판 계약서\n{rest}") == []


def test_a_files_name_is_no_change():
    old, new = (file_operand(SourceFile(name, b"Fill it to the line.")) for name in ("old.txt", "new.txt"))
    assert diff_operands(old, new).changes == []


def test_a_pdf_with_no_headings_is_compared_as_one_text(policy):
    opening, *rest = policy.sections
    text = "\n".join([opening.text, *(f"{each.title}\n{each.text}" for each in rest)]).replace("72시간", "48시간")
    pages = [Section((f"p.{n}",), "page", n, n, part) for n, part in enumerate(text.partition("제12조"), 1)]
    [change] = diff_sections(policy.sections, pages).changes
    assert (change.removed, change.added, change.old.page) == (["72시간까지"], ["48시간까지"], 8)


def test_a_sentence_that_moves_to_another_article_is_neither_added_nor_removed():
    terms = "# 보통약관\n## 제1조(지급)\n보험금을 드립니다. {}\n## 제2조({})\n서류를 내야 합니다. {}"
    moved = changes(terms.format(PROVISO, "청구", ""), terms.format("", "청구", PROVISO))
    assert [(c.added, c.removed, [sentence.strip() for sentence in c.moved]) for c in moved] == [
        ([], [], [PROVISO])
    ] * 2

    excluded = changes(terms.format(PROVISO, "보상하지 않는 손해", ""), terms.format("", "보상하지 않는 손해", PROVISO))
    assert (excluded[0].added, excluded[0].concerns) == ([PROVISO.rstrip(".")], ["exclusion"])


def test_an_article_that_moves_to_another_rider_is_reported():
    terms = "# 가 특별약관\n## 제1조(목적)\n가를 보상합니다.\n{}\n# 나 특별약관\n## 제1조(목적)\n나를 보상합니다.\n{}"
    moving = f"## 제2조(예외)\n{PROVISO}"
    [change] = changes(terms.format(moving, ""), terms.format("", moving))
    assert (change.kind, change.old.path[0], change.new.path[0]) == ("renumbered", "가 특별약관", "나 특별약관")


def test_the_sample_editions_differ_by_what_was_edited_and_figures_come_first(samples):
    listed = [(change.kind, change.sides[-1].label) for change in samples.changes]
    assert listed[:3] == [
        ("changed", "휴대품손해 특별약관 제3조(지급보험금의 계산)"),
        ("changed", "항공기 지연 특별약관 제1조(보상하는 손해)"),
        ("changed", "특정감염병 특별약관 제4조(준용규정)"),
    ]
    assert listed[-1] == ("renumbered", "배상책임 특별약관 제4조(준용규정)")
    assert {("removed", "항공기 납치 특별약관 제2조(준용규정)"), ("changed", "특정감염병 특별약관")} < set(listed)
    assert len(listed) == 16
    delay = samples.changes[1]
    assert (delay.removed, delay.added, delay.concerns) == (
        ["6시간", "15만원"],
        ["4시간", "25만원"],
        ["amount", "period"],
    )
    assert [box.page for box in delay.new.boxes] == [delay.new.page] * 2


def test_the_table_has_a_row_for_each_change_with_its_words_underlined(samples):
    sheet = openpyxl.load_workbook(io.BytesIO(old_and_new_table(samples, "구판", "신판")), rich_text=True).active
    header, *rows = sheet.iter_rows(values_only=True)
    assert (sheet.title, header[3:5], len(rows)) == (
        "신구조문대비표",
        ("현행: 구판", "개정: 신판"),
        len(samples.changes),
    )
    assert [run.text for run in rows[1][4] if not isinstance(run, str)] == ["4시간", "25만원"]
    assert {row[3] for row in rows if row[1] == "신설"} == {"<신 설>"}
