"""What the benchmarks share: a database of their own, and a clock for CPU time."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tools.core.settings import Settings, get_settings
from tools.store.database.status import stop_database

CALLERS_SETTINGS = (
    "OPENAI_",
    "DATABASE_",
    "DB_",
    "MCP_",
    "LANGSMITH_",
    "LANGCHAIN_",
    "GAKJU_EMBEDDING",
    "GAKJU_CONTEXT_",
    "GAKJU_CALLS_",
)


@contextmanager
def scratch_database() -> Iterator[Path]:
    """A private database that is thrown away, and none of the caller's settings. Gives its GAKJU_HOME."""
    Settings.model_config["env_file"] = None
    for name in [name for name in os.environ if name.startswith(CALLERS_SETTINGS)]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="gakju-benchmark-") as home:
        Path(home).chmod(0o755)  # under root, PostgreSQL runs as another user
        os.environ["GAKJU_HOME"] = home
        get_settings.cache_clear()
        try:
            yield Path(home)
        finally:
            stop_database()


def cpu_seconds() -> float:
    """Of this process and all that it has started, running or ended. Other processes' clocks tick every 10 ms."""
    return time.process_time() + _cpu_of_children(psutil.Process())


def cpu_of_tree(process: psutil.Process) -> float:
    """The same for another process."""
    return sum(process.cpu_times()[:2]) + _cpu_of_children(process)


def _cpu_of_children(parent: psutil.Process) -> float:
    seconds: float = sum(parent.cpu_times()[2:4])
    for process in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(process.cpu_times()[:4])
    return seconds
