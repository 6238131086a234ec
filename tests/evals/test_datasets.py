import json

import pytest

from evals.cases import Question, case_of
from evals.datasets.loader import read_dataset, read_datasets
from evals.evaluators.facts import holds
from evals.samples import FOLDER
from tests.support.eval_command import ANSWERABLE, UNANSWERABLE, write_lines
from tools.core.errors import InputError
from tools.readers.pdf.reader import read_pdf

SHEET = 'question,answer,source,page,answerable\n"한도는, 얼마?","30만원\n1개에",a.pdf,8,\n비자는?,,,,no\n모름?,,,,\n'


def read(tmp_path, content, name="q.csv"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_dataset(tmp_path / name).cases


def test_a_row_without_an_answer_is_unlabelled_and_not_unanswerable(tmp_path):
    first, declined, unlabelled = read(tmp_path, SHEET)
    assert (first.query, first.answer, first.sources) == ("한도는, 얼마?", "30만원\n1개에", ["a.pdf"])
    assert first.evidence[0].any_of[0].page == 8
    assert (first.answerable, declined.answerable, unlabelled.answerable) == (True, False, None)


@pytest.mark.parametrize(
    "saved",
    [
        SHEET.replace("\n", "\r\n").encode("cp949"),
        SHEET.encode("utf-8-sig"),
        SHEET.replace(",", "\t").replace("\t 얼마", ", 얼마").encode("utf-16"),
        "sep=;\n" + SHEET.replace(",", ";").replace("; 얼마", ", 얼마"),
        "질문,,,,\n,,,,\n" + SHEET + ",,,,\n\n",
        SHEET.replace("question,answer,source,page,answerable", " 질문 ,정답,파일명,쪽,답변 가능").replace(
            ",no", ",아니오"
        ),
        SHEET.replace(",8,", ",8.0,").replace(",no", ",FALSE").replace("모름?,,", "모름?,#N/A,"),
        SHEET.replace(",8,", ",８쪽,"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, saved):
    assert read(tmp_path, saved) == read(tmp_path, SHEET)


def test_one_column_keeps_its_commas_and_a_repeated_row_counts_once(tmp_path):
    assert [case.query for case in read(tmp_path, "질문\n네, 얼마죠?\n네, 얼마죠?\n")] == ["네, 얼마죠?"]


def test_a_column_that_is_not_used_is_named(tmp_path):
    read(tmp_path, "question,anwser,\nWhy?,So,\n")
    [warning] = read_dataset(tmp_path).warnings
    assert "not used: anwser." in warning


def test_any_of_several_pages_will_do(tmp_path):
    [case] = read(tmp_path, 'question,page\nWhy?,"pp. 3-4, 9"\n')
    assert [place.page for place in case.evidence[0].any_of] == [3, 4, 9]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("q.csv", "Why?,Because\n", "no column named question"),
        ("q.csv", "question,answer\n", "no examples"),
        ("q.csv", "question,answer\nWhy, then?,So\n", "row 2 has more cells"),
        ("q.csv", 'question,answer\n"Why?,So\nHow?,Thus\n', 'row 2 has a " that is not closed'),
        ("q.csv", "question,answer\n,So\n", "row 2 has no question"),
        ("q.csv", "question,page\nWhy?,08월 09일\n", "row 2: '08월 09일' is not a page"),
        ("q.csv", "question,answerable\nWhy?,maybe\n", "Write yes or no"),
        ("q.csv", "question,질문\nWhy?,왜?\n", "two columns for the question"),
        ("q.csv", "question,answer\nWhy?,So\nWhy?,Thus\n", "row 3 has the id or the question of q.csv row 2"),
        ("q.csv", "question,page,answerable\nWhy?,3,no\n", "must be declined has no evidence"),
        ("q.xlsx", "PK", "Save it as one of"),
        ("q.jsonl", '{"question": "a"}\n\n{"question": \n', "line 4, column 1 is not valid JSON"),
        ("q.jsonl", '{"question": "a"}\n\n{"question": " "}\n', "line 3: question"),
        ("q.json", '["Why?"]', "item 1 is not a JSON object"),
        ("q.json", '[{"question": "a"}, {"pdf": "a.pdf", "sections": []}]', "mixes"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_with_its_place(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, name)


def test_a_folder_of_json_and_json_lines_is_one_dataset(tmp_path):
    write_lines(tmp_path / "a.jsonl", ANSWERABLE)
    (tmp_path / "b.json").write_text(json.dumps([UNANSWERABLE, {"id": 3, "query": "Why?"}], indent=1))
    cases = read_dataset(tmp_path).cases
    assert [(case.id, case.answerable) for case in cases] == [("withdrawal", True), ("dog", False), ("3", None)]


def test_judgements_of_a_query_that_is_not_there_are_refused(tmp_path):
    write_lines(tmp_path / "queries.jsonl", {"_id": "q1", "text": "otters"})
    (tmp_path / "qrels.tsv").write_text("q1\td1\t1\nq2\td1\t1\n")
    with pytest.raises(InputError, match="judges the query 'q2'"):
        read_dataset(tmp_path)


def test_a_case_survives_the_split_into_inputs_and_reference():
    for case in [Question(query="Why?"), *(case for dataset in read_datasets("sample") for case in dataset.cases)]:
        assert not {"answer", "evidence", "sections"} & set(case.inputs)
        again = case_of(case.inputs | case.reference | {"id": case.id, "kind": case.kind}, "")
        assert again.model_dump() == case.model_dump()


def test_the_samples_deciding_words_are_on_their_pages():
    dataset = read_datasets("sample")[0]
    pages = {name: read_pdf((FOLDER / name).read_bytes(), name=name).pages for name in dataset.sources}
    places = [(case.sources[0], place) for case in dataset.cases for fact in case.evidence for place in fact.any_of]
    assert (
        places and [place for name, place in places if not holds(pages[name][place.page - 1].text, place.quote)] == []
    )


def test_a_json_field_that_is_not_used_is_named(tmp_path):
    (tmp_path / "q.jsonl").write_text('{"question": "Why?", "pdf": "a.pdf", "answr": "So", "page": 3}')
    [warning] = read_dataset(tmp_path).warnings
    assert "not used: answr, page." in warning
