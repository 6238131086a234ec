"""What ingest costs beyond the work that no Korean search can avoid: parsing a PDF and running Kiwi over its text.

    python -m evals.benchmarks.ingest FILE.pdf...

Both are measured in one run, as CPU time, the PDF workers' and the private PostgreSQL's included. No model is used.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from evals.benchmarks.harness import cpu_seconds, scratch_database
from evals.samples import POLICY_PDF
from graphs import calls
from tools.readers.pdf.blocks import read_by_layout
from tools.structure.tree.sections import build_tree
from tools.text.korean import morphemes_of_each

TARGET = 1.5


def cost_of(work: Callable[[Path], None], path: Path) -> float:
    before = cpu_seconds()
    work(path)
    return cpu_seconds() - before


def parse_and_tokenize(path: Path) -> None:
    sections = build_tree(read_by_layout(path.read_bytes(), name=path.name)).sections
    for _ in morphemes_of_each([f"{section.title}\n{section.text}" for section in sections]):
        pass


def ingest(path: Path) -> None:
    report = asyncio.run(calls.ingest([path]))
    if report.errors:
        sys.exit(report.errors[0])


def measure(paths: Sequence[Path]) -> float:
    """Ingest goes first, so that no cache of the baseline's can help it."""
    with tempfile.TemporaryDirectory() as folder:
        ingest(Path(shutil.copy(POLICY_PDF, Path(folder, "warm-up.pdf"))))  # loads Kiwi, the workers and the database
    print(f"{'CPU seconds':32} {'parse + Kiwi':>12} {'ingest':>8} {'ratio':>6} {'unchanged':>10}")
    rows = []
    for path in paths:
        first, again, bare = (cost_of(work, path) for work in (ingest, ingest, parse_and_tokenize))
        rows.append((bare, first, again))
        print(_row(path.name, bare, first, again), flush=True)
    bare, first, again = map(sum, zip(*rows, strict=True))
    print(_row("all", bare, first, again))
    return first / bare


def _row(name: str, bare: float, first: float, again: float) -> str:
    return f"{name[:32]:32} {bare:12.2f} {first:8.2f} {first / bare:6.2f} {again:10.2f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, metavar="FILE.pdf")
    paths = parser.parse_args().paths
    with scratch_database():
        ratio = measure(paths)
    print(f"{'met' if ratio <= TARGET else 'short'}: {ratio:.2f} times, target {TARGET}")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
