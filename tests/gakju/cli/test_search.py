import asyncio
import json

import pytest
from typer.testing import CliRunner

from evals.benchmarks.scripted_openai import EMBEDDINGS, Fail
from gakju.cli import app
from tests.support.search import store
from tools.document.model import Passage
from tools.ingest.embeddings import embed_gaps
from tools.models import required_embedder
from tools.store.index.embeddings import ToEmbed


@pytest.fixture
def run(collection):
    store(
        collection,
        Passage("wheel [bold]nuts", page=1, page_end=2, path=("Car", "Wheels"), record_id="r1"),
        Passage("wheel sizes", "table", page=3, page_end=3, path=("Car", "Tables"), caption="Sizes"),
        name="car.json",
    )
    store(collection, "wheel of a bus", name="bus.json")
    return lambda *args: CliRunner().invoke(app, ["search", *map(str, args), "--collection", collection])


def test_json_has_the_promised_fields(run):
    [hit] = json.loads(run("nuts", "--json").stdout)["hits"]
    assert hit.pop("chunk_id") and hit.pop("score") > 0
    assert hit == {
        "doc_id": "car",
        "source": "car.json",
        "issuer": "",
        "doc_title": "car",
        "record_id": "r1",
        "path": ["Car", "Wheels"],
        "page": 1,
        "page_end": 2,
        "category": "paragraph",
        "caption": "",
        "doubt": "",
        "text": "wheel [bold]nuts",
        "similarity": None,
        "search_type": "keyword",
    }


def test_plain_output_shows_the_place_and_the_words(run):
    assert run("nuts").stdout == "1. car.json  p.1-2  Car > Wheels  (keyword)\nwheel [bold]nuts\n\n"
    assert run("zebra").stdout == "Nothing found.\n"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["wheel", "--source", "bus"], ["wheel of a bus"]),
        (["wheel", "--category", "table", "--caption", "size"], ["wheel sizes"]),
        (["wheel", "--within", "Tables"], ["wheel sizes"]),
        (["--page", 3, "--page", 2, "-k", 1], ["wheel [bold]nuts"]),
        (["bus", "--entity", "table", "--entity", "title=siz"], ["wheel of a bus", "wheel sizes"]),
        (["--entity", "table"], ["wheel sizes"]),
    ],
)
def test_each_filter_has_an_option(run, options, expected):
    assert [hit["text"] for hit in json.loads(run(*options, "--json").stdout)["hits"]] == expected


@pytest.mark.parametrize(
    "options",
    [[], [" "], ["a", "-k", 0], ["a", "--category", "tabel"], ["a", "--entity", "colour=red"], ["a", "--batch", "f"]],
)
def test_wrong_usage_exits_with_2(run, options):
    assert run(*options).exit_code == 2


def test_a_batch_gets_a_line_for_each_id_even_after_a_bad_one(run, tmp_path):
    lines = [
        {"id": 1, "query": "wheel", "sources": ["buss"]},
        {"id": "b", "query": "wheel", "sources": ["bus"]},
        {"id": "c", "query": " "},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, lines)))
    result = run("--batch", tmp_path / "q.jsonl", "--json")
    unknown, good, blank = map(json.loads, result.stdout.splitlines())
    assert (unknown["id"], "Did you mean 'bus.json'" in unknown["error"], result.exit_code) == (1, True, 1)
    assert (good["id"], [hit["text"] for hit in good["hits"]]) == ("b", ["wheel of a bus"])
    assert (blank["hits"], "empty" in blank["error"]) == ([], True)


def test_a_batch_stops_asking_an_embedder_that_has_failed_and_says_so_on_every_line(empty_database, openai, tmp_path):
    store("default", "wheel")
    asyncio.run(embed_gaps(required_embedder(), ToEmbed()))
    openai.on(EMBEDDINGS, Fail(401))
    openai.requests.clear()
    (tmp_path / "q.jsonl").write_text("".join(f'{{"id": {n}, "query": "wheel {n}"}}\n' for n in range(5)))
    result = CliRunner().invoke(app, ["search", "--batch", str(tmp_path / "q.jsonl")])
    replies = list(map(json.loads, result.stdout.splitlines()))
    assert [(len(reply["hits"]), "refused the key" in reply["warnings"][0]) for reply in replies] == [(1, True)] * 5
    assert (len(openai.requests), result.stderr.count("warning:")) == (2, 1)
