import datetime
import os
import pickle
import uuid
from pathlib import PureWindowsPath

import numpy as np
import pytest
from langchain_core.documents import Document

from tests.support.documents import read_document
from tools.core.errors import InputError
from tools.document.model import SourceFile


def passages(content):
    return read_document(SourceFile("ddus.pkl", content)).passages


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_langchain_documents_load_under_every_protocol(protocol):
    metadata = {
        "id": uuid.UUID(int=5),
        "page": np.int64(4),
        "image_path": PureWindowsPath("images\\1.png"),
        "score": np.float32(0.5),
        "made": datetime.date(2026, 1, 2),
        "tags": {"b", "a"},
    }
    first, second = passages(pickle.dumps([Document("본문", metadata=metadata), Document("둘", id="x")], protocol))
    assert (first.page_content, first.page, first.image_path) == ("본문", 4, "images/1.png")
    assert first.extra == {"score": 0.5, "made": "2026-01-02", "tags": ["a", "b"]}
    assert (first.record_id, second.record_id) == (str(uuid.UUID(int=5)), "x")


def test_the_state_that_pydantic_1_wrote_loads():
    state = {"__dict__": {"page_content": "본문", "metadata": {"page": 2}}, "__fields_set__": {"page_content"}}
    content = b"\x80\x02]clangchain.schema.document\nDocument\n)\x81" + pickle.dumps(state, 2)[2:-1] + b"ba."
    assert [(passage.page_content, passage.page) for passage in passages(content)] == [("본문", 2)]


def test_a_pickle_that_calls_a_function_is_refused_and_the_function_is_not_called(tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    with pytest.raises(InputError, match=r"mkdir.*not allowed.*JSON Lines"):
        passages(pickle.dumps([Document("본문", metadata={"x": MakesFolder()})]))
    assert not (tmp_path / "made").exists()


def test_an_allowed_name_leads_to_no_other():
    with pytest.raises(InputError, match="not allowed"):
        passages(b"\x80\x04clangchain_core.documents.base\nDocument.__init__\n.")


def endless():
    value = []
    value.append(value)
    return value


def doubling():
    value = ["x"]
    for _ in range(60):
        value = [value, value]
    return value


WHOLE = pickle.dumps([{"text": "본문"}])


@pytest.mark.parametrize(
    "content",
    [
        WHOLE[:-5],
        WHOLE + WHOLE,
        b"plain text",
        b"]r\xff\xff\xff\x7f.",
        pickle.dumps(endless()),
        pickle.dumps(doubling()),
    ],
    ids=["cut short", "two pickles", "text", "memo index", "endless", "doubling"],
)
def test_a_damaged_pickle_gets_one_line(content):
    with pytest.raises(InputError, match=r"^ddus\.pkl is damaged.*instead\.$"):
        passages(content)
