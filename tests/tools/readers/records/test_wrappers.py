import json

import pytest

from tools.document.model import SourceFile
from tools.readers.registry import read_content

A, B = {"text": "a"}, {"body": "b"}


def read(*values):
    return read_content(SourceFile("a.json", "\n".join(map(json.dumps, values)).encode()))


@pytest.mark.parametrize(
    "values",
    [
        [{"response": {"status": 200, "body": {"items": [A, B]}}}],
        [{"first": [A], "more": {"second": [B]}}],
        [{**A, "sections": [B]}],
        [[{"document": A}, {"chapter": {"parts": [[B]]}}]],
        [{"items": [A]}, {"items": [B]}],
    ],
)
def test_records_are_found_however_they_are_wrapped(values):
    content = read(*values)
    assert ([record.page_content for record in content.records], content.warnings) == (["a", "b"], ())


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ({"items": [A], "faq": [{"q": "Why?"}, {"q": "How?"}]}, 'a.json "faq" record 1 and 1 more have no text'),
        ({"items": [A], "preface": "word " * 40}, 'a.json "preface" has no text'),
        ([{**A, "answer": "word " * 40}], 'a.json record 1 has text in "answer", which is not searched'),
    ],
)
def test_text_that_is_not_read_is_named(value, named):
    [warning] = read(value).warnings
    assert warning.startswith(named)
