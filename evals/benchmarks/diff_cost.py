"""What comparing two stored editions costs beside parsing one of them.

    python -m evals.benchmarks.diff_cost OLD.pdf NEW.pdf

Both are CPU time, without the start of Python, and with that of the PDF workers. No model is used.
"""

import argparse
import asyncio
from pathlib import Path

from evals.benchmarks.harness import cpu_seconds, scratch_database
from graphs import calls
from tools.core.errors import InputError
from tools.retrieval.differences import diff_stored
from tools.store.documents import find_document


async def measure(old: Path, new: Path) -> None:
    started = cpu_seconds()
    parsed = await calls.parse(new)
    parsing = cpu_seconds() - started
    report = await calls.ingest([old, new])
    if report.errors:
        raise InputError(report.errors[0])
    before, after = (find_document(source, collection=report.collection) for source in report.sources)
    started = cpu_seconds()
    difference = diff_stored(before, after)
    comparing = cpu_seconds() - started
    print(f"parsing {parsed.total_pages} pages: {parsing:.2f} s")
    print(f"comparing, with {len(difference.changes)} changes: {comparing:.2f} s ({comparing / parsing:.2f} times)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    options = parser.parse_args()
    with scratch_database():
        asyncio.run(measure(options.old, options.new))


if __name__ == "__main__":
    main()
