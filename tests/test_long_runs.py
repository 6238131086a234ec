"""Long runs of one character, on which a pattern that backtracks would outlast the suite's timeout."""

import pytest

from graphs import calls
from tests.support.ingest import stored_texts, write
from tools.query.query import MAX_QUESTION_CHARACTERS

RUN = 20_000
UNITS = (" ", "1", "(", "()", ".", "|")
RULE = "우산은 30만원까지 보상합니다."


@pytest.mark.parametrize("name", ["runs.txt", "runs.md"])
async def test_a_file_of_long_runs_is_stored_and_a_question_of_them_is_answered(name, collection, tmp_path):
    unclosed_front_matter = "---\n" + "-a: b\n" * 32  # each line once doubled the time
    runs = [f'"용어{unit * (RUN // len(unit))}끝 제{unit * 5_000}조' for unit in UNITS]
    text = "\n\n".join([unclosed_front_matter, "제1조(보상)", RULE, "제2조(용어의 정의)", *runs])

    report = await calls.ingest(write(tmp_path / name, text), collection=collection)

    assert report.sources == [name]
    assert any(RULE in passage for passage in stored_texts(name, collection))
    for unit in UNITS:
        question = f"우산 보상 {unit * MAX_QUESTION_CHARACTERS}"[: MAX_QUESTION_CHARACTERS - 1] + "?"
        assert (await calls.ask(question, collection=collection))["error"] is None
