"""Whether fusing keywords with vectors keeps the quality of the better of the two.

    python -m evals.benchmarks.fusion FOLDER...

Each folder has corpus.jsonl, queries.jsonl and qrels.tsv. The embedding model is the one that is set; for a local one,
set GAKJU_EMBEDDINGS=local. The sets are kept in the database, as collections named fusion-<folder>, so that a second
run embeds only the questions.
"""

import argparse
import asyncio
import statistics
import sys
from collections.abc import Sequence
from pathlib import Path

from evals.cases import JudgedQuery
from evals.datasets.loader import read_dataset
from evals.evaluators.ranks import ranking_figures
from evals.targets import SEARCH_DEPTH
from graphs import calls
from tools.document.evidence import SearchResult
from tools.retrieval.hybrid import DEPTH, search
from tools.retrieval.snapshot import open_snapshot
from tools.retrieval.vector.query_vectors import query_vectors
from tools.retrieval.vector.similarities import similarities
from tools.store.passages import load_evidence

TOLERANCE = 0.02
WAYS = ("keyword", "vector", "hybrid")


def ndcg(hits: Sequence[SearchResult], case: JudgedQuery) -> float:
    return ranking_figures((hit.record_id or "" for hit in hits), case.relevant)["ndcg@10"]


async def search_each_way(question: str, collection: str) -> list[list[SearchResult]]:
    """In the order of WAYS."""
    embedded = await query_vectors([question])
    if not embedded.vectors:
        sys.exit(embedded.problem or "Set OPENAI_API_KEY or OPENAI_BASE_URL.")
    with open_snapshot(collection) as snapshot:
        pass
    keyword = await search([question], collection=collection, k=SEARCH_DEPTH, use_vectors=False)
    hybrid = await search([question], collection=collection, k=SEARCH_DEPTH)
    if hybrid.warnings:
        sys.exit(hybrid.warnings[0])
    return [
        keyword.hits,
        load_evidence(list(similarities(snapshot, embedded.vectors[0], DEPTH))[:SEARCH_DEPTH]),
        hybrid.hits,
    ]


async def measure(folder: Path) -> list[float]:
    collection = f"fusion-{folder.name}"
    if errors := (await calls.ingest([folder / "corpus.jsonl"], collection=collection)).errors:
        sys.exit(errors[0])
    rows = [
        [ndcg(hits, case) for hits in await search_each_way(case.query, collection)]
        for case in read_dataset(folder).cases
        if isinstance(case, JudgedQuery)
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
