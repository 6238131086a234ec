import pytest

from tests.support.documents import read_document
from tests.support.office import docx, texts_of, warnings_of, zipped
from tools.core.errors import InputError
from tools.document.model import SourceFile
from tools.readers.office import containers

NUMBERING = """
<w:abstractNum w:abstractNumId="0">
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="제%1조"/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimalEnclosedCircle"/><w:lvlText w:val="%2"/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>
"""


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{text if text.startswith('<') else run(text)}</w:p>"


def listed(text, depth, number=1):
    return paragraph(text, f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{number}"/></w:numPr>')


def plain(text):
    return docx("".join(map(paragraph, text.split("\n"))))


def test_automatic_numbers_make_articles_that_references_find():
    body = listed("(한도)", 0) + listed("30만원입니다.", 1) + listed("매년 바뀝니다.", 1) + listed("(기간)", 0)
    body += (
        listed("제1조 제2항에 따릅니다.", 1) + paragraph("장화 특별약관") + listed("(장화) 보상합니다.", 0, number=2)
    )
    document = read_document(SourceFile("a.docx", docx(body, numbering=NUMBERING)))
    assert [(section.path, section.text) for section in document.sections] == [
        (("제1조 (한도)",), "① 30만원입니다.\n② 매년 바뀝니다."),
        (("제2조 (기간)",), "① 제1조 제2항에 따릅니다."),
        (("장화 특별약관",), ""),
        (("장화 특별약관", "제1조 (장화)"), "보상합니다."),
    ]
    assert [(each.section, each.target) for each in document.references] == [(1, 0)]
    assert {passage.page for passage in document.passages} == {None}


def test_only_what_is_seen_and_in_force_is_text():
    runs = run("The limit is ") + "<w:del><w:r><w:delText>100</w:delText></w:r></w:del>" + run("200", "<w:strike/>")
    runs += run("secret", "<w:vanish/>") + f"<w:ins><w:sdt><w:sdtContent>{run('500')}</w:sdtContent></w:sdt></w:ins>"
    runs += '<w:r><w:footnoteReference w:id="7"/></w:r>' + run(" won.", '<w:strike w:val="0"/>')
    file = docx(paragraph(runs), footnotes=f'<w:footnote w:id="7">{paragraph("With tax.")}</w:footnote>')
    assert texts_of("a.docx", file) == {"a": "The limit is 500¹ won.\n¹ With tax."}
    assert warnings_of("a.docx", file)[0].startswith("Struck-out words of a.docx")


def test_merged_cells_keep_their_spans_and_a_header_its_tiers():
    def cell(text, settings=""):
        return f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(text)}</w:tc>"

    rows = [
        cell("Age", '<w:vMerge w:val="restart"/>') + cell("Fee", '<w:gridSpan w:val="2"/>'),
        cell("", "<w:vMerge/>") + cell("Day") + cell("Month"),
        cell("Adult") + cell("3") + cell("40"),
    ]
    file = docx("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>")
    [table] = read_document(SourceFile("a.docx", file)).sections[0].tables
    assert [(cell.text, cell.row_span, cell.column_span) for cell in table.rows[0][:2]] == [
        ("Age", 2, 1),
        ("Fee", 1, 2),
    ]
    assert (table.header_rows, [cell.text for cell in table.rows[2]]) == (2, ["Adult", "3", "40"])


def test_heading_styles_nest_sections():
    styles = "".join(f'<w:style w:styleId="{n}"><w:name w:val="heading {n}"/></w:style>' for n in (1, 2))
    body = (
        paragraph("Use", '<w:pStyle w:val="1"/>') + paragraph("Filling", '<w:pStyle w:val="2"/>') + paragraph("Fill.")
    )
    assert texts_of("a.docx", docx(body, styles=styles)) == {"Use": "", "Use > Filling": "Fill."}


def test_titles_that_count_through_the_document_are_headings_and_a_list_is_not():
    text = "1. 명칭\n우산보험\n2. 부가특약\n1. 장화\n2. 우비\n3. 모자\n3. 배당\n없음"
    sections = read_document(SourceFile("a.docx", plain(text))).sections
    assert [(each.title, each.kind) for each in sections] == [
        ("1. 명칭", "body"),
        ("2. 부가특약", "body"),
        ("3. 배당", "body"),
    ]
    assert sections[1].text == "1. 장화\n2. 우비\n3. 모자"
    assert list(texts_of("a.docx", plain("준비물\n1. 장화\n2. 우비\n3. 모자"))) == ["a"]


def test_a_rule_book_has_a_contract_for_each_set_of_rules_and_none_for_its_contents():
    contents = "제1조(목적) [필수] 1\n제2조(회비) [선택] 2\n"
    history = "제정 2016. 4. 26.\n" + "개정 2019. 6. 7.\n" * 4
    rules = "제1조(목적) 질서를 지킨다.\n제2조(회비) 매월 낸다.\n"
    texts = texts_of("a.docx", plain(f"{contents}구름학원 정관\n{history}{rules}체육관 내규\n{rules}"))
    articles = [
        f"{name} > {title}" for name in ("구름학원 정관", "체육관 내규") for title in ("제1조(목적)", "제2조(회비)")
    ]
    assert [path for path in texts if "조(" in path] == articles


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (containers.OLE_START + "EncryptedPackage".encode("utf-16-le"), "locked with a password"),
        (containers.OLE_START, "older format"),
        (plain("Text")[:-30], "damaged"),
        (zipped({"a.txt": "x"}), "not a Word document"),
        (docx("<w:sdt>" * 2_000 + "</w:sdt>" * 2_000), "damaged"),
        (plain("x" * 200_000), "unpacks to over"),
    ],
    ids=["password", "old", "cut short", "another ZIP", "endless nesting", "bomb"],
)
def test_a_file_that_cannot_be_read_gets_its_reason(content, reason, monkeypatch):
    monkeypatch.setattr(containers, "LARGEST_MARKUP", 100_000)
    with pytest.raises(InputError, match=rf"^a\.docx .*{reason}"):
        texts_of("a.docx", content)


def test_a_rule_books_references_count_in_the_rules_that_they_name():
    text = """구름학원 정관\n제1조(목적) 교육한다.\n제2조(임원) 다섯을 둔다.
인사규정\n제1조(목적) 정관 제2조와 보수규정 제2조, 그리고 이 규정 제2조에 따른다.\n제2조(임용) 총장이 한다.
부칙\n제2조는 내년부터 시행한다."""
    references = read_document(SourceFile("a.docx", plain(text))).references
    own = "인사규정 제2조(임용)"
    assert [each.label or each.miss for each in references] == ["구름학원 정관 제2조(임원)", "outside", own, own]
