"""Another checkout of gakju, called through its public API in a process of its own."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from evals.benchmarks.harness import CALLERS_SETTINGS, cpu_of_tree

# A call on each line, and its reply on a line. It uses only what every release has.
DRIVER = """
import json, sys
import gakju

for line in sys.stdin:
    function, first, options = json.loads(line)
    reply = getattr(gakju, function)(first, **options)
    error = reply["error"] if function == "ask" else getattr(reply, "errors", None)
    print(json.dumps({"error": error}), flush=True)
"""
COMMAND = "from gakju.cli import main; main()"
HERE = Path(__file__).resolve().parents[2]


def release_folder(given: str) -> Path:
    """The type of an argument that names a checkout."""
    if not Path(given, "gakju", "__init__.py").is_file():
        raise argparse.ArgumentTypeError(f"{given} is not a checkout of gakju.")
    return Path(given).resolve()


@dataclass(frozen=True, slots=True)
class Call:
    """`gakju.<function>(first, **options)`."""

    function: str
    first: object
    options: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Checkout:
    """`home` is its GAKJU_HOME."""

    root: Path
    home: Path

    def python(self, program: str, *arguments: str, **streams: Any) -> subprocess.Popen[str]:
        """Start Python on this checkout, away from any .env and with none of the caller's settings."""
        kept = {name: value for name, value in os.environ.items() if not name.startswith(CALLERS_SETTINGS)}
        environment = kept | {"PYTHONPATH": str(self.root), "GAKJU_HOME": str(self.home)}
        self.home.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.Popen(command, cwd=self.home, env=environment, text=True, **streams)

    def stop_database(self) -> None:
        self.python(COMMAND, "db", "stop", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait()


class WarmProcess:
    """It starts the checkout's PostgreSQL itself, so that its clock counts the database too."""

    def __init__(self, driver: subprocess.Popen[str]) -> None:
        self._driver = driver

    def call(self, call: Call) -> None:
        assert self._driver.stdin and self._driver.stdout
        print(json.dumps([call.function, call.first, call.options]), file=self._driver.stdin, flush=True)
        reply = self._driver.stdout.readline()
        if error := json.loads(reply)["error"] if reply else "its process ended":
            raise SystemExit(f"gakju.{call.function}({call.first!r}) failed: {error}")

    def cpu_seconds(self) -> float:
        return cpu_of_tree(psutil.Process(self._driver.pid))


@contextmanager
def warm_process(checkout: Checkout) -> Iterator[WarmProcess]:
    checkout.stop_database()
    try:
        with checkout.python(DRIVER, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as driver:
            yield WarmProcess(driver)
    finally:
        checkout.stop_database()
