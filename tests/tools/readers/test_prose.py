import datetime
import tracemalloc

import pytest

from tests.support.documents import read_document
from tests.support.office import texts_of, warnings_of
from tools.core.errors import InputError
from tools.document.model import SourceFile

MARKDOWN = """\
---
title: "Kettle guide"
effective_date: 2026-03-01
---
Read this first.

# Use
## Filling *the* kettle
Fill it to
the line.
① Close the lid.

```
# not a heading
```

Care
====
Part | Months
--- | ---
Filter | 6
"""

TERMS = """\
우산보험 보통약관
제1관 목적
제1조(목적) 이 계약은 우산을 위한 것입니다.
제2조(보상(한도))
제1조(목적)의 우산을 보상합니다.
1. 장화 특별약관

장화 특별약관
제1조(보상)
장화를 보상합니다.
[별표1] 우산 분류표
긴 우산
"""


def read(name, text):
    return read_document(SourceFile(name, text.encode()))


def test_markdown_is_cut_at_its_headings():
    document = read("guide.MD", MARKDOWN)
    assert (document.identity.title, document.identity.effective_date) == ("Kettle guide", datetime.date(2026, 3, 1))
    assert [(passage.path, passage.page_content) for passage in document.passages] == [
        (("Kettle guide",), "Read this first."),
        (("Use", "Filling the kettle"), "Fill it to the line.\n① Close the lid.\n\n```\n# not a heading\n```"),
        (("Care",), "| Part | Months |\n| --- | --- |\n| Filter | 6 |"),
    ]
    assert document.passages[-1].category == "table"
    assert {passage.page for passage in document.passages} == {None}


@pytest.mark.parametrize("name", ["약관.txt", "약관.md"])
def test_terms_with_no_markup_are_cut_at_their_articles(name):
    sections = [section for section in read(name, TERMS).sections if section.text]
    assert [(section.scope, section.kwan, section.title, section.kind) for section in sections] == [
        (("우산보험 보통약관",), "제1관 목적", "제1조(목적)", "body"),
        (("우산보험 보통약관",), "제1관 목적", "제2조(보상(한도))", "body"),
        (("장화 특별약관",), "", "제1조(보상)", "body"),
        ((), "", "[별표1] 우산 분류표", "appendix"),
    ]
    assert sections[0].text == "이 계약은 우산을 위한 것입니다."
    assert sections[1].text == "제1조(목적)의 우산을 보상합니다.\n1. 장화 특별약관"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", " \n", "holds no text"),
        ("a.md", "---\neffective_date: 03/01/26\n---\nText", "Write it as 2026-04-01"),
        ("안내.PPTX", "x", "slide deck. Save it as PDF"),
        ("a.7z", "x", "Unpack it"),
        ("README", "x", r"\.pdf, \.md"),
    ],
)
def test_what_cannot_be_read_says_what_to_do(name, text, message):
    with pytest.raises(InputError, match=message):
        read(name, text)


def test_comments_and_struck_words_are_not_markdowns_text_unless_they_are_code():
    text = "# Fees\n<!-- draft:\n# Old\n-->\nIt is ~~1~2~~ <del>3</del>5 won<!-- ask -->, `<!-- x -->`.\n\n```\n~~y~~\n```\n<!-- open"
    assert texts_of("a.md", text) == {"Fees": "It is  5 won, `<!-- x -->`.\n\n```\n~~y~~\n```\n<!-- open"}
    assert 'a.md, such as "1~2"' in warnings_of("a.md", text)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_a_long_run_of_nuls_is_dropped_without_being_copied(encoding):
    content = f"Text가{chr(0) * 3_000_001}가 goes on.".encode(encoding)
    texts_of("warm.txt", "Text가 goes on.".encode(encoding))
    tracemalloc.start()
    texts, (_, peak) = texts_of("a.txt", content), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert texts == {"a": "Text가가 goes on."}
    assert peak < len(content)


def test_law_whose_number_runs_on_from_a_riders_does_not_swallow_the_appendices():
    rider = "골절 특별약관\n제1조(보상)\n보험금을 드립니다.\n제2조(준용)\n보통약관을 따릅니다.\n"
    back = "[별표1] 골절분류표\n다음 골절을 말합니다.\n상법\n제3조(일방적 상행위)\n전원에 대하여 본법을 적용한다."
    assert list(texts_of("a.txt", rider + back))[-3:] == ["[별표1] 골절분류표", "상법", "상법 > 제3조(일방적 상행위)"]


def test_a_line_of_the_contents_is_no_article_though_the_body_has_another_title():
    contents = "제1조(목적) 3\n제2조(연차휴가) [필수] 4\n"
    body = "제1조(목적)\n근로조건을 정한다.\n제2조(연차유급휴가)\n15일을 준다."
    assert list(texts_of("a.txt", contents + body))[1:] == ["제1조(목적)", "제2조(연차유급휴가)"]
