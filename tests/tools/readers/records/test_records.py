import json
from types import SimpleNamespace

import pytest

from tests.support.documents import read_document
from tests.support.ingest import records_file
from tools.core.errors import InputError
from tools.document.model import Entity, Passage, SourceFile
from tools.readers.registry import read_content
from tools.structure.document import build_document


def read(*records, **options):
    content = read_content(records_file(*records), **options)
    return SimpleNamespace(
        passages=build_document(content).passages, effective_date=content.effective_date, warnings=content.warnings
    )


def ddu(text="본문", **metadata):
    return {"page_content": text, "metadata": metadata}


def test_every_field_of_a_ddu_is_read_and_unknown_ones_are_kept():
    entity = {"type": "flowchart", "title": "순서", "keywords": ["시동"], "details": None, "raw": "<x/>"}
    fields = {"translation_text": "Body", "contextualize_text": "맥락", "caption": "그림 1", "human_feedback": "좋음"}
    record = ddu(
        id=7, source="data\\car.pdf", page=3, category="figure", image_path="a\\1.png", entity=entity, **fields
    )
    record["metadata"] |= {"coordinates": [1, 2], "raw_output": None, "note": ""}
    assert read(record).passages == (
        Passage(
            "본문",
            "figure",
            page=3,
            page_end=3,
            record_id="7",
            source="data/car.pdf",
            image_path="a/1.png",
            entity=Entity(type="flowchart", title="순서", keywords=["시동"]),
            extra={"coordinates": [1, 2], "entity": {"raw": "<x/>"}},
            **fields,
        ),
    )


@pytest.mark.parametrize("nothing", [None, "", {}, "{}", float("nan")])
def test_empty_values_mean_absent(nothing):
    reading = read(ddu(entity=nothing, caption=None, page=None, category=""))
    assert reading.passages == (Passage("본문"),)
    assert not reading.warnings


@pytest.mark.parametrize("questions", [["언제?", "왜?"], "언제? 왜?", "언제?\n왜?", '["언제?", "왜?"]'])
def test_hypothetical_questions_may_be_a_list_or_a_string(questions):
    [passage] = read(ddu(entity={"hypothetical_questions": questions})).passages
    assert passage.entity.hypothetical_questions == ["언제?", "왜?"]


@pytest.mark.parametrize(
    ("given", "first_page", "pages", "warning"),
    [
        ([0, "1", 2.0], None, [1, 2, 3], "counts its pages from 0"),
        ([1, 2], None, [1, 2], None),
        ([1, 2], 0, [2, 3], None),
        ([0, 2], 1, [None, 2], "record 1 (line 1) has a page that is not"),
        ([-1, "iv", 10**12, 2], None, [None, None, None, 2], "and 2 more have a page"),
    ],
)
def test_pages_end_up_counted_from_one(given, first_page, pages, warning):
    reading = read(*(ddu(page=page) for page in given), first_page=first_page)
    assert [passage.page for passage in reading.passages] == pages
    assert [warning in text for text in reading.warnings] == ([True] if warning else [])


def test_an_unknown_category_is_reported_and_a_known_synonym_is_not():
    reading = read(ddu(category="Image"), ddu(category="sidebar"))
    assert [(p.category, p.extra) for p in reading.passages] == [
        ("figure", {}),
        ("paragraph", {"category": "sidebar"}),
    ]
    assert "record 2" in reading.warnings[0]


def test_the_pieces_of_a_long_record_keep_its_id_and_title_and_share_its_translation():
    text, translation = "우산이 바람에 날아갔습니다. " * 300, " ".join(f"w{number}" for number in range(900))
    passages = read({"_id": "d1", "title": "우산", "text": text, "translation_text": translation}).passages
    assert len(passages) > 2
    assert {(passage.record_id, passage.path) for passage in passages} == {("d1", ("우산",))}
    assert " ".join(passage.page_content for passage in passages) == text.strip()
    assert " ".join(passage.translation_text for passage in passages) == translation


def test_a_record_with_only_a_title_is_kept_and_one_with_nothing_is_reported():
    reading = read({"_id": "a", "title": "Umbrella", "text": ""}, {"_id": "b", "text": " "})
    assert [passage.page_content for passage in reading.passages] == ["Umbrella"]
    assert reading.warnings == ("records.jsonl record 2 (line 2) has no text, and so no passage.",)


def test_what_postgresql_refuses_is_taken_out_everywhere():
    [passage] = read(ddu("a\0b\ud800", **{"k\0": ["\0x", float("inf")]})).passages
    assert (passage.page_content, passage.extra) == ("ab", {"k": ["x", None]})


@pytest.mark.parametrize(
    "value",
    [
        [{"id": "a", "page_content": "본문", "type": "Document", "metadata": {}}],
        {"id": "a", "text": "본문"},
        {"count": 1, "documents": [{"id": "a", "text": "본문"}]},
        {"a": {"title": "", "text": "본문"}},
        [{"lc": 1, "type": "constructor", "id": ["langchain"], "kwargs": {"id": "a", "page_content": "본문"}}],
        [{"page_content": "본문", "metadata": '{"id": "a"}'}],
    ],
)
def test_the_usual_shapes_of_json_are_read(value):
    file = SourceFile("A.JSON", json.dumps(value, indent=2, ensure_ascii=False).encode())
    assert read_document(file).passages == (Passage("본문", record_id="a"),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"text": "a"}\n\n{"text": "b",}\n', "line 3, column"),
        (b'{"text": "a"}\n7\n', r"record 2 \(line 2\) is not an object"),
        (b'{"name": "package"}', "holds no documents"),
        (b"", "holds no documents"),
        (b"[" * 100_000, "nests too deeply"),
        (b'{"text": "a", "x": ' + b"[" * 99 + b"]" * 99 + b"}", "nests too deeply"),
    ],
    ids=range(6),
)
def test_bad_json_is_refused_with_its_place(content, message):
    with pytest.raises(InputError, match=message):
        read_document(SourceFile("a.jsonl", content))
