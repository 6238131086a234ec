"""Search quality and speed beside bm25s and langchain-postgres's hybrid search, in one run.

    pip install --target /tmp/peers --no-deps bm25s
    PYTHONPATH=/tmp/peers python -m evals.benchmarks.retrieval FOLDER...

Each folder is in BEIR's layout. The hybrid rows need an embedding model, and all use the one that is set; for a local
one, start embedding_server.py. The model's own time is in no figure. CPU time includes PostgreSQL's.

bm25s               its defaults, over whole records, in memory. English stop words and Snowball stems, as its README
                    advises. For Korean there is also a row with Kiwi's content morphemes as its tokens.
langchain-postgres  a row and a vector for each whole record, HNSW and GIN indexes, the `english` text configuration
                    (`simple` for Korean), and each of its two fusions. Two changes are in its favour: a leg fetches 30
                    rows and not 4, and each query gets a new configuration, since one keeps its first query's words.
gakju               as installed. It cuts long records into passages, and loads the text and place of 30 of them.
"""

import argparse
import asyncio
import importlib
import os
import statistics
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import Stemmer
from langchain_core.embeddings import Embeddings
from langchain_postgres import Column, PGEngine, PGVectorStore
from langchain_postgres.v2.hybrid_search_config import HybridSearchConfig, reciprocal_rank_fusion, weighted_sum_ranking
from langchain_postgres.v2.indexes import HNSWIndex
from pydantic import SecretStr

from evals.benchmarks.harness import cpu_seconds, scratch_database
from evals.cases import JudgedQuery
from evals.datasets.beir import CORPUS
from evals.datasets.json_files import read_objects
from evals.datasets.loader import read_dataset
from evals.evaluators.ranks import CUTOFF, ranking_figures
from evals.targets import SEARCH_DEPTH
from graphs import calls
from tools.core.errors import GakjuError
from tools.core.settings import get_settings
from tools.models import current_embedder, required_embedder
from tools.retrieval.hybrid import embed_queries, search
from tools.store.database.connection import connection_url, open_database
from tools.text.korean import morphemes_of_each
from tools.text.language import language_of

CONTENT_TAGS = ("NN", "VV", "VA", "XR", "SL", "SN", "SH", "NR", "MAG", "XPN")
SHOWN = ("ndcg@10", "recall@10", "mrr@10")
WARMING = 10  # one question in this many warms the system, and is not timed
EMBEDDED_AT_ONCE = 64


@dataclass(frozen=True, slots=True)
class Corpus:
    folder: Path
    texts: dict[str, str]  # by record id
    queries: list[JudgedQuery]

    @property
    def is_korean(self) -> bool:
        return language_of(" ".join(list(self.texts.values())[:100])) == "ko"


@dataclass(frozen=True, slots=True)
class System:
    """`rank` gives record ids, best first."""

    name: str
    index_seconds: float
    rank: Callable[[str], Awaitable[list[str]]]


@dataclass(frozen=True)
class Precomputed(Embeddings):
    vectors: Mapping[str, list[float]]

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self.vectors[text] for text in texts]

    def embed_query(self, text: str) -> list[float]:
        return self.vectors[text]

    async def aembed_query(self, text: str) -> list[float]:
        return self.vectors[text]


def read_corpus(folder: Path) -> Corpus:
    records = (record for _, record in read_objects(folder / CORPUS))
    texts = {str(record["_id"]): f"{record.get('title', '')}\n{record['text']}".strip() for record in records}
    return Corpus(folder, texts, [case for case in read_dataset(folder).cases if isinstance(case, JudgedQuery)])


async def gakju(corpus: Corpus, *, use_vectors: bool, earlier_seconds: float = 0) -> System:
    """A second ingest, with a model set, only adds the vectors."""
    collection, start = corpus.folder.resolve().name, cpu_seconds()
    report = await calls.ingest([corpus.folder / CORPUS], collection=collection)
    if report.errors:
        raise GakjuError(report.errors[0])

    index_seconds = earlier_seconds + cpu_seconds() - start
    await embed_queries([case.query for case in corpus.queries])  # into its cache, as the peer's are precomputed

    async def rank(query: str) -> list[str]:
        found = await search([query], collection=collection, k=SEARCH_DEPTH, use_vectors=use_vectors)
        if found.warnings:  # it would be measuring something else than the row says
            raise GakjuError(found.warnings[0])
        return [hit.record_id or "" for hit in found.hits]

    return System(f"gakju, {'hybrid' if use_vectors else 'keyword'}", index_seconds, rank)


def bm25s(corpus: Corpus, *, with_kiwi: bool) -> System:
    library, stemmer = importlib.import_module("bm25s"), Stemmer.Stemmer("english")

    def tokenize(texts: Sequence[str]) -> Any:
        if with_kiwi:
            return [
                [m.form.lower() for m in each if m.tag.startswith(CONTENT_TAGS)] for each in morphemes_of_each(texts)
            ]
        return library.tokenize(texts, stopwords="en", stemmer=stemmer, return_ids=False, show_progress=False)

    start, ids, index = cpu_seconds(), list(corpus.texts), library.BM25()
    index.index(tokenize(list(corpus.texts.values())), show_progress=False)

    async def rank(query: str) -> list[str]:
        positions, _ = index.retrieve(tokenize([query]), k=min(CUTOFF, len(ids)), show_progress=False)
        return [ids[position] for position in positions[0]]

    return System("bm25s with Kiwi" if with_kiwi else "bm25s", cpu_seconds() - start, rank)


async def langchain_postgres(corpus: Corpus) -> AsyncIterator[System]:
    language = "pg_catalog.simple" if corpus.is_korean else "pg_catalog.english"

    def configuration(fusion: Any = weighted_sum_ranking) -> HybridSearchConfig:
        return HybridSearchConfig(
            "words", language, fusion_function=fusion, primary_top_k=SEARCH_DEPTH, secondary_top_k=SEARCH_DEPTH
        )

    start, texts = cpu_seconds(), list(corpus.texts.values())
    embeddings = await _precompute([*texts, *(case.query for case in corpus.queries)])
    engine = PGEngine.from_connection_string(connection_url("psycopg"))
    width, id_column = len(embeddings.embed_query(texts[0])), Column("langchain_id", "TEXT")
    await engine.ainit_vectorstore_table(
        "peer", width, id_column=id_column, overwrite_existing=True, hybrid_search_config=configuration()
    )
    store = await PGVectorStore.create(engine, embeddings, "peer", hybrid_search_config=configuration())
    await store.aadd_texts(texts, ids=list(corpus.texts))
    await store.aapply_vector_index(HNSWIndex())
    await store.aapply_hybrid_search_index()
    index_seconds = cpu_seconds() - start
    for name, fusion in (("weighted sum", weighted_sum_ranking), ("RRF", reciprocal_rank_fusion)):

        async def rank(query: str, fusion: Any = fusion) -> list[str]:
            found = await store.asimilarity_search(query, k=CUTOFF, hybrid_search_config=configuration(fusion))
            return [document.id or "" for document in found]

        yield System(f"langchain-postgres, {name}", index_seconds, rank)
    await engine.close()


async def _precompute(texts: Sequence[str]) -> Precomputed:
    vectors: dict[str, list[float]] = {}
    for start in range(0, len(texts), EMBEDDED_AT_ONCE):
        batch = texts[start : start + EMBEDDED_AT_ONCE]
        vectors |= zip(batch, (await required_embedder().embed(batch))[0].tolist(), strict=True)
    return Precomputed(vectors)


async def systems(corpus: Corpus, model: Mapping[str, str]) -> AsyncIterator[System]:
    yield bm25s(corpus, with_kiwi=False)
    if corpus.is_korean:
        yield bm25s(corpus, with_kiwi=True)
    _set_environment(dict.fromkeys(model, ""))
    yield (keyword := await gakju(corpus, use_vectors=False))
    if model:
        _set_environment(model)
        yield await gakju(corpus, use_vectors=True, earlier_seconds=keyword.index_seconds)
        async for system in langchain_postgres(corpus):
            yield system


async def measure(system: System, queries: Sequence[JudgedQuery]) -> str:
    """No question is asked twice, so a cache helps only as far as questions share words."""
    scored = [ranking_figures(await system.rank(case.query), case.relevant) for case in queries[::WARMING]]
    times: list[float] = []
    start = cpu_seconds()
    for case in (case for n, case in enumerate(queries) if n % WARMING):
        began = time.perf_counter()
        ranked = await system.rank(case.query)
        times.append(time.perf_counter() - began)
        scored.append(ranking_figures(ranked, case.relevant))
    spent = cpu_seconds() - start
    quality = "".join(f"{statistics.mean(each[name] for each in scored):11.3f}" for name in SHOWN)
    speed = f"{1000 * spent / len(times):11.1f}{1000 * statistics.median(times):11.1f}{system.index_seconds:13.1f}"
    return f"{system.name:34}{quality}{speed}"


async def compare(corpora: Sequence[Corpus], model: Mapping[str, str]) -> None:
    open_database()
    list(morphemes_of_each(["준비"]))  # loading Kiwi is no system's indexing
    for corpus in corpora:
        print(f"\n{corpus.folder.resolve().name}: {len(corpus.texts):,} records, {len(corpus.queries):,} queries")
        print(f"{'':34}{''.join(f'{name:>11}' for name in (*SHOWN, 'CPU ms', 'median ms'))}{'index CPU s':>13}")
        async for system in systems(corpus, model):
            print(await measure(system, corpus.queries), flush=True)


def _model_settings() -> dict[str, str]:
    """What names the embedder, as environment variables."""
    return {
        name.upper(): value.get_secret_value() if isinstance(value, SecretStr) else str(value)
        for name, value in get_settings()
        if current_embedder() and value and ("embedding" in name or name in ("openai_base_url", "openai_api_key"))
    }


def _set_environment(values: Mapping[str, str]) -> None:
    os.environ.update(values)
    get_settings.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    folders = parser.parse_args().folders
    try:
        print(f"bm25s {importlib.import_module('bm25s').__version__}")
    except ImportError:
        sys.exit("bm25s is not installed. --help shows how to install it apart from gakju.")
    try:
        corpora, model = [read_corpus(folder) for folder in folders], _model_settings()
        print(f"Embeddings: {required_embedder().name}" if model else "No embedding model is set: no hybrid rows.")
        with scratch_database():
            asyncio.run(compare(corpora, model))
    except GakjuError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
