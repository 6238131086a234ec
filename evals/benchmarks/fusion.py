"""Whether fusing keywords with vectors keeps the quality of the better of the two.

    python -m evals.benchmarks.fusion FOLDER...

Each folder has corpus.jsonl, queries.jsonl and qrels.tsv. The embedding model is the one that is set; for a local one,
start embedding_server.py and set OPENAI_BASE_URL and OPENAI_EMBEDDING_MODEL. The sets are kept in the database, as
collections named fusion-<folder>, so that a second run embeds only the questions.
"""

import argparse
import asyncio
import csv
import json
import math
import statistics
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from graphs import calls
from tools.evidence import SearchResult
from tools.search.hybrid import DEPTH, search
from tools.search.query_vectors import query_vectors
from tools.search.scope import open_scope
from tools.search.semantic import similarities
from tools.store.passages import load_evidence

TOLERANCE = 0.02
RANKS = 10
HITS = 30  # a long record is several passages
WAYS = ("keyword", "vector", "hybrid")


def read_questions(folder: Path) -> list[tuple[str, set[str]]]:
    """Each with the ids of its relevant records."""
    relevant = defaultdict(set)
    with (folder / "qrels.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if int(row["score"]) > 0:
                relevant[row["query-id"]].add(row["corpus-id"])
    with (folder / "queries.jsonl").open(encoding="utf-8") as file:
        return [(query["text"], relevant[query["_id"]]) for query in map(json.loads, file) if query["_id"] in relevant]


def ndcg(hits: Sequence[SearchResult], relevant: set[str]) -> float:
    ranked = list(dict.fromkeys(hit.record_id for hit in hits))[:RANKS]
    gain = sum(1 / math.log2(rank + 2) for rank, record in enumerate(ranked) if record in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(RANKS, len(relevant))))


async def search_each_way(question: str, collection: str) -> list[list[SearchResult]]:
    """In the order of WAYS."""
    embedded = await query_vectors([question])
    if not embedded.vectors:
        sys.exit(embedded.problem or "Set OPENAI_API_KEY or OPENAI_BASE_URL.")
    with open_scope(collection) as scope:
        pass
    keyword = await search([question], collection=collection, k=HITS, use_vectors=False)
    hybrid = await search([question], collection=collection, k=HITS)
    if hybrid.warnings:
        sys.exit(hybrid.warnings[0])
    return [keyword.hits, load_evidence(list(similarities(scope, embedded.vectors[0], DEPTH))[:HITS]), hybrid.hits]


async def measure(folder: Path) -> list[float]:
    collection = f"fusion-{folder.name}"
    if errors := (await calls.ingest([folder / "corpus.jsonl"], collection=collection)).errors:
        sys.exit(errors[0])
    rows = [
        [ndcg(hits, relevant) for hits in await search_each_way(question, collection)]
        for question, relevant in read_questions(folder)
    ]
    return [statistics.mean(column) for column in zip(*rows, strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    folders = parser.parse_args().folders
    print(f"{'nDCG@10':20}", *(f"{way:>8}" for way in WAYS))
    margins = []
    for folder in folders:
        keyword, vector, hybrid = asyncio.run(measure(folder))
        print(f"{folder.name:20} {keyword:8.3f} {vector:8.3f} {hybrid:8.3f}", flush=True)
        margins.append(hybrid - max(keyword, vector))
    met = min(margins) >= -TOLERANCE
    print(f"{'met' if met else 'short'}: at worst {min(margins):+.3f} against the better leg, target -{TOLERANCE}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
