"""What `gakju parse` costs beside one bare PyMuPDF pass over the same file, and beside PageIndex Flash.

    python -m evals.benchmarks.parse_cost FILE.pdf [--pageindex PYTHON]

All are measured in one run, as CPU time. The command is charged for everything, its start-up and its workers
included; the bare pass and PageIndex only for the work itself. No model is used. Needs Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TARGET_RATIO = 5.5
TARGET_MEGABYTES = 600

# Each runs in an interpreter of its own, and prints the CPU time that it had used before the work began.
STARTED = "import json, os; print(json.dumps({'before': sum(os.times()[:4])}), flush=True)"
BARE_PASS = f"""
import sys, pymupdf
{STARTED}
for page in pymupdf.open(sys.argv[1]):
    page.get_text("dict", flags=pymupdf.TEXTFLAGS_TEXT)
"""
PAGEINDEX = f"""
import sys
from pageindex import page_index_flash
{STARTED}
page_index_flash(sys.argv[1], summary=False, optimize=False)
"""


@dataclass(frozen=True, slots=True)
class Cost:
    cpu: float
    wall: float
    megabytes: float  # of the largest process


def cost_of(*command: str | Path) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(command, stdout=output)
        _, status, usage = os.wait4(process.pid, 0)  # counts the processes that it waited for in turn
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{command[0]} failed with status {process.returncode}.")
        output.seek(0)
        first = output.readline()
    before = json.loads(first)["before"] if first.startswith(b'{"before"') else 0
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Cost(usage.ru_utime + usage.ru_stime - before, time.perf_counter() - start, megabytes)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pdf", type=Path)
    parser.add_argument("--pageindex", metavar="PYTHON", help="an interpreter that has `pageindex` installed")
    options = parser.parse_args()

    costs = {"bare PyMuPDF pass": cost_of(sys.executable, "-c", BARE_PASS, options.pdf)}
    with tempfile.TemporaryDirectory(prefix="gakju-benchmark-") as out:
        gakju = Path(sys.executable).with_name("gakju")
        costs["gakju parse"] = cost_of(gakju, "parse", options.pdf, "--out", out, "--engine", "layout", "--json")
    if options.pageindex:
        costs["PageIndex Flash"] = cost_of(options.pageindex, "-c", PAGEINDEX, options.pdf)

    bare, ours = costs["bare PyMuPDF pass"], costs["gakju parse"]
    print(f"{'':20}{'CPU s':>8}{'ratio':>8}{'wall s':>8}{'MB':>8}")
    for name, cost in costs.items():
        print(f"{name:20}{cost.cpu:8.1f}{cost.cpu / bare.cpu:8.1f}{cost.wall:8.1f}{cost.megabytes:8.0f}")
    met = ours.cpu <= TARGET_RATIO * bare.cpu and ours.megabytes < TARGET_MEGABYTES
    print(f"{'met' if met else 'missed'}: at most {TARGET_RATIO} times the bare pass, under {TARGET_MEGABYTES} MB")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
