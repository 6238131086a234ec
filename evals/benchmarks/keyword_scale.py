"""Keyword search as a collection grows, against PostgreSQL's own full-text search: GIN with `ts_rank`.

    python -m evals.benchmarks.keyword_scale --questions FILE.jsonl... --pdfs FILE.pdf...

The PDFs are stored again and again under new names until there are enough passages. Both engines get the same words
from Kiwi, match any of them, and return the text of the best 20; gakju also searches its glossary and letter pairs.
No question is asked twice. They take turns and are compared by CPU time, so the ratio holds on a busy machine.
"""

import argparse
import asyncio
import json
import statistics
import sys
import time
import tracemalloc
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import psycopg

from evals.benchmarks.harness import cpu_seconds, scratch_database
from tools.document.model import Document, SourceFile
from tools.ingest.keyword_index import index_terms
from tools.query.query import read_query
from tools.readers.pdf.blocks import read_by_layout
from tools.retrieval.hybrid import search
from tools.store.database.connection import connection_url, transaction, writing
from tools.store.graph.edges import write_links
from tools.store.index.postings import write_postings
from tools.store.passages import load_evidence
from tools.store.writes import write_document
from tools.structure.document import build_document
from tools.structure.links.edges import find_links
from tools.text.terms import terms_of_each

TARGET = 3
HITS = 20
TURNS = 3
WARM_UP_EVERY = 10  # these questions measure memory; the others are timed
COLLECTION = "scale"
MEGABYTE = 1_000_000

# GIN at its best: narrow rows, with no tsvector compressed or moved out of line.
GIN_TABLE = """
    CREATE TABLE baseline (document_id bigint, ordinal integer, words tsvector) WITH (toast_tuple_target = 8160);
    CREATE INDEX ON baseline USING gin (words)
"""
GIN_SEARCH = """
    SELECT document_id, ordinal FROM baseline, CAST(%s AS tsquery) query WHERE words @@ query
    ORDER BY ts_rank(words, query) DESC LIMIT %s
"""
SIZES = """
    SELECT pg_total_relation_size('gakju.postings') + pg_total_relation_size('gakju.keyword_indexes'),
           pg_indexes_size('baseline') + sum(pg_column_size(words)) FROM baseline
"""


class Template:
    """A document that is analysed once and stored many times."""

    def __init__(self, document: Document) -> None:
        self._document, self._terms, self._links = document, index_terms(document), find_links(document)
        texts = ["\n".join((*passage.path, passage.page_content)) for passage in document.passages]
        self._vectors = [_tsvector(terms.words) for terms in terms_of_each(texts)]

    def store(self, number: int) -> int:
        file = SourceFile(f"copy-{number}.pdf", str(number).encode())
        with writing() as connection:
            stored, _ = write_document(connection, file, self._document, collection=COLLECTION, read_options={})
            write_postings(connection, stored.id, self._terms)
            write_links(connection, stored.id, self._links)
            with connection.cursor().copy("COPY baseline FROM STDIN") as copy:
                for ordinal, vector in enumerate(self._vectors):
                    copy.write_row((stored.id, ordinal, vector))
        return stored.passage_count


@dataclass
class Timing:
    """`cpu` is the total in seconds, PostgreSQL's included; `waits` has each question's time on the clock."""

    cpu: float = 0
    waits: list[float] = field(default_factory=list)

    async def add(self, engine: Callable[[str], Awaitable[object]], questions: Sequence[str]) -> None:
        before = cpu_seconds()
        for question in questions:
            start = time.perf_counter()
            await engine(question)
            self.waits.append(time.perf_counter() - start)
        self.cpu += cpu_seconds() - before


@dataclass(frozen=True)
class Measures:
    ours: Timing
    gin: Timing
    held_bytes: int
    peak_bytes: int

    @property
    def ratio(self) -> float:
        return self.gin.cpu / self.ours.cpu


def _tsvector(words: Sequence[str]) -> str:
    return " ".join(f"'{word}':{position}" for position, word in enumerate(words, 1))


async def search_ours(question: str) -> None:
    await search([question], collection=COLLECTION, k=HITS)


def search_gin(question: str) -> None:
    words = [concept.own[0].terms[0] for concept in read_query(question).concepts if concept.own]
    with transaction() as connection:
        best = connection.execute(GIN_SEARCH, [" | ".join(f"'{word}'" for word in words), HITS], prepare=False)
        keys = best.fetchall()
    load_evidence(keys)


async def measure(questions: Sequence[str]) -> Measures:
    """Memory is that of the searching process beyond Kiwi: what it keeps, and the most that it needs at once."""
    search_gin(questions[0])
    tracemalloc.start()
    for question in questions[::WARM_UP_EVERY]:
        await search_ours(question)
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    ours, gin = Timing(), Timing()
    timed = [question for n, question in enumerate(questions) if n % WARM_UP_EVERY]
    for turn in range(TURNS):
        await ours.add(search_ours, timed[turn::TURNS])
        await gin.add(lambda question: asyncio.to_thread(search_gin, question), timed[turn::TURNS])
    return Measures(ours, gin, held, peak)


def grow(templates: Sequence[Template], sizes: Sequence[int]) -> Iterator[int]:
    """Stops to give the number of passages as each size is reached."""
    copies, passages = enumerate(cycle(templates)), 0
    with writing() as connection:
        connection.execute(GIN_TABLE)
    for size in sizes:
        while passages < size:
            number, template = next(copies)
            passages += template.store(number)
        with psycopg.connect(connection_url(), autocommit=True) as connection:
            connection.execute("VACUUM ANALYZE")  # as autovacuum would; both indexes are faster for it
        yield passages


def report(passages: int, measures: Measures) -> None:
    with transaction() as connection:
        [disk] = connection.execute(SIZES)
    print(f"{passages:,} passages: GIN takes {measures.ratio:.1f} times the CPU")
    for name, timing, size in zip(("gakju", "GIN"), (measures.ours, measures.gin), disk, strict=True):
        cpu, wait = 1000 * timing.cpu / len(timing.waits), 1000 * statistics.median(timing.waits)
        print(f"  {name:6} mean CPU {cpu:6.1f} ms  median wait {wait:6.1f} ms  disk {size / MEGABYTE:5.0f} MB")
    print(f"  memory held {measures.held_bytes / MEGABYTE:.0f} MB, peak {measures.peak_bytes / MEGABYTE:.0f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pdfs", nargs="+", type=Path, required=True, metavar="FILE.pdf")
    parser.add_argument("--questions", nargs="+", type=Path, required=True, help='lines of {"question": ...}')
    parser.add_argument("--sizes", nargs="+", type=int, default=[10_000, 100_000])
    options = parser.parse_args()
    lines = [line for path in options.questions for line in path.read_text(encoding="utf-8").splitlines()]
    questions = [json.loads(line)["question"] for line in lines if line.strip()]
    templates = [Template(build_document(read_by_layout(path.read_bytes(), name=path.name))) for path in options.pdfs]
    with scratch_database():
        for passages in grow(templates, sorted(options.sizes)):
            report(passages, measures := asyncio.run(measure(questions)))
    print(f"{'met' if measures.ratio >= TARGET else 'short'}: {measures.ratio:.1f} times, target {TARGET}")
    return int(measures.ratio < TARGET)


if __name__ == "__main__":
    sys.exit(main())
