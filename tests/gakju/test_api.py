import subprocess
import sys

import pytest

import gakju
from tests.support.answering import WITHDRAWAL


def test_every_exported_name_resolves_and_no_other():
    assert all(getattr(gakju, name) for name in gakju.__all__)
    with pytest.raises(AttributeError):
        _ = gakju.Hits


def test_help_imports_nothing_heavy():
    heavy = {"langgraph", "langchain_core", "openai", "psycopg", "pymupdf", "kiwipiepy", "numpy", "pydantic"}
    script = "import sys, gakju.cli\ntry: gakju.cli.app(['--help'])\nfinally: print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "doctor" in done.stdout and not heavy & set(done.stderr.split())


async def test_the_blocking_twins_work_inside_a_running_loop(sample_collection):
    found = gakju.search("청약 철회", collection=sample_collection, filter={"pages": [8]}, k=1)
    assert found == await gakju.asearch("청약 철회", collection=sample_collection, filter={"pages": [8]}, k=1)
    assert [hit.path[-1] for hit in found.hits] == ["제12조(청약의 철회)"]


def test_a_stream_ends_with_the_answer_that_its_drafts_spelt(sample_collection):
    *events, last = gakju.stream(WITHDRAWAL, collection=sample_collection)
    assert events[0]["type"] == "progress" and last["type"] == "answer"
    assert "".join(event["text"] for event in events if event["type"] == "draft") == last["output"]["final_answer"]


def test_a_bad_filter_is_a_gakju_error():
    with pytest.raises(gakju.GakjuError, match="pages"):
        gakju.search("청약", filter={"pages": [0]})
