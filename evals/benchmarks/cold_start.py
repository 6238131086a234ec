"""A cold `gakju ask` on a stored document, against an earlier release in one run. It needs an idle machine.

    git worktree add ../gakju-0.1.0 8a45d40  # release 0.1.0
    python -m evals.benchmarks.cold_start ../gakju-0.1.0 [--pdf FILE.pdf] [--question QUESTION]

Each checkout has a database of its own, which is running. They take turns, and both have compiled bytecode, as an
installed package has.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from evals.benchmarks.checkout import COMMAND, HERE, Checkout, release_folder
from evals.samples import POLICY_PDF

QUESTION = "청약 철회는 며칠 안에 할 수 있나요?"
REPEATS = 7
TARGET = 0.6


def seconds_of(checkout: Checkout, *arguments: str) -> float:
    started = time.perf_counter()
    command = checkout.python(COMMAND, *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    _, errors = command.communicate()
    if command.returncode:
        raise SystemExit(f"gakju {arguments[0]} failed in {checkout.root}: {errors}")
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("release", type=release_folder, help="a checkout of the release")
    parser.add_argument("--pdf", type=Path, default=POLICY_PDF)
    parser.add_argument("--question", default=QUESTION)
    parser.add_argument("--repeats", type=int, default=REPEATS)
    options = parser.parse_args()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="gakju-benchmark-")))
        scratch.chmod(0o755)  # under root, PostgreSQL runs as another user
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
        checkouts = [Checkout(options.release, scratch / "release"), Checkout(HERE, scratch / "this")]
        for checkout in checkouts:
            stack.callback(checkout.stop_database)
            seconds_of(checkout, "ask", options.question, str(options.pdf.resolve()))
        rounds = [[seconds_of(each, "ask", options.question) for each in checkouts] for _ in range(options.repeats)]
    old, new = map(statistics.median, zip(*rounds, strict=True))
    print(f"median seconds: release {old:.2f}, this {new:.2f}, ratio {new / old:.2f} (target {TARGET})")


if __name__ == "__main__":
    main()
