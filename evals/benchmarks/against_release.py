"""The CPU time of this checkout against that of an earlier release, in one run and with no model.

    git worktree add ../gakju-0.1.0 8a45d40  # release 0.1.0
    python -m evals.benchmarks.against_release ../gakju-0.1.0 --pdfs FILE.pdf... --questions FILE.jsonl... \\
        --corpora FOLDER...

Each checkout stores the documents in a database of its own, and is called through its public API. They take turns, and
PostgreSQL's time is included. No question is asked twice, so a cache helps only as far as questions share passages.

A line of a question file has a `question`, and may limit it to a `pdf` or to `sources`. It is left out if it needs a
PDF that was not given, or follows other questions. Each corpus is a folder in BEIR's layout.
"""

import argparse
import random
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from evals.benchmarks.checkout import HERE, Call, Checkout, WarmProcess, release_folder, warm_process
from evals.cases import JudgedQuery
from evals.datasets.beir import CORPUS
from evals.datasets.json_files import read_objects
from evals.datasets.loader import read_dataset
from evals.targets import SEARCH_DEPTH

COLLECTION = "policies"
WARMING = 6  # one call in this many warms the process, and is not timed
CALLS_PER_TURN = 10

Workloads = dict[str, list[Call]]


def answers(pdfs: Sequence[Path], files: Sequence[Path]) -> Workloads:
    stored, workloads = {pdf.name for pdf in pdfs}, defaultdict(list)
    for row in (row for file in files for _, row in read_objects(file)):
        sources = [row["pdf"]] if "pdf" in row else row.get("sources") or []
        if stored.issuperset([*sources, *_pdfs_of_key(row)]) and not row.get("before"):
            options = {"collection": COLLECTION, "filter": {"sources": sources}}
            name = "ask, in one document" if sources else "ask, in the whole collection"
            workloads[name].append(Call("ask", row["question"], options))
    return workloads


def _pdfs_of_key(row: dict[str, Any]) -> Iterator[str]:
    return (place["pdf"] for item in row.get("evidence", ()) for place in item["any_of"] if "pdf" in place)


def searches(corpora: Sequence[Path], hits: int) -> Workloads:
    return {
        f"search, {folder.name}": [
            Call("search", case.query, {"collection": folder.name, "k": hits})
            for case in read_dataset(folder).cases
            if isinstance(case, JudgedQuery)
        ]
        for folder in corpora
    }


def ingests(pdfs: Sequence[Path], corpora: Sequence[Path]) -> Iterator[Call]:
    """A file that a kept home holds already is not read again."""
    if pdfs:
        yield Call("ingest", [str(pdf) for pdf in pdfs], {"collection": COLLECTION})
    for folder in corpora:
        yield Call("ingest", str(folder / CORPUS), {"collection": folder.name})


def milliseconds(processes: Sequence[WarmProcess], calls: Sequence[Call]) -> list[float]:
    """Each process's mean CPU time for a call."""
    timed = [call for number, call in enumerate(calls) if number % WARMING]
    for process in processes:
        for call in calls[::WARMING]:
            process.call(call)
    before = [process.cpu_seconds() for process in processes]
    for start in range(0, len(timed), CALLS_PER_TURN):
        for process in processes:
            for call in timed[start : start + CALLS_PER_TURN]:
                process.call(call)
    spent = (process.cpu_seconds() - start for process, start in zip(processes, before, strict=True))
    return [1000 * seconds / len(timed) for seconds in spent]


def compare(checkouts: Sequence[Checkout], setup: Sequence[Call], workloads: Workloads, most: int) -> None:
    for checkout in checkouts:  # apart, so that the timed processes know nothing from an ingest
        with warm_process(checkout) as process:
            for call in setup:
                process.call(call)
    with ExitStack() as stack:
        processes = [stack.enter_context(warm_process(checkout)) for checkout in checkouts]
        print(f"{'CPU ms a call':32}{'calls':>7}{'release':>10}{'this':>10}{'ratio':>8}")
        for name, calls in workloads.items():
            drawn = random.Random(0).sample(calls, min(most, len(calls)))
            old, new = milliseconds(processes, drawn)
            print(f"{name:32}{len(drawn):7}{old:10.1f}{new:10.1f}{new / old:8.2f}", flush=True)


def main() -> None:
    def path(given: str) -> Path:
        return Path(given).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", type=release_folder, help="a checkout of the release")
    parser.add_argument("--pdfs", nargs="+", type=path, default=[], metavar="FILE.pdf")
    parser.add_argument("--questions", nargs="+", type=path, default=[], metavar="FILE.jsonl")
    parser.add_argument("--corpora", nargs="+", type=path, default=[], metavar="FOLDER")
    parser.add_argument("--hits", type=int, default=SEARCH_DEPTH, help="of a search (default: %(default)s)")
    parser.add_argument("--most", type=int, default=120, help="calls for each row (default: %(default)s)")
    parser.add_argument("--homes", type=path, metavar="FOLDER", help="keep the two databases here, for the next run")
    options = parser.parse_args()
    workloads = answers(options.pdfs, options.questions) | searches(options.corpora, options.hits)
    if not workloads or min(options.most, *map(len, workloads.values())) < 2:
        parser.error("Each row needs two calls or more. Give --pdfs with --questions, or --corpora.")
    with tempfile.TemporaryDirectory(prefix="gakju-benchmark-") as scratch:
        Path(scratch).chmod(0o755)  # under root, PostgreSQL runs as another user
        homes = options.homes or Path(scratch)
        checkouts = [Checkout(options.release, homes / "release"), Checkout(HERE, homes / "this")]
        compare(checkouts, list(ingests(options.pdfs, options.corpora)), workloads, options.most)


if __name__ == "__main__":
    main()
