"""The `gakju` command. Each command imports what it needs when it runs, so that `--help` returns at once."""

import atexit
import gc
import importlib
import io
import sys

from gakju.cli.app import app
from gakju.cli.head_start import get_head_start
from gakju.cli.output import print_error
from tools.core.errors import GakjuError

# Importing a module registers its commands, in the order that --help lists them.
COMMAND_MODULES = (
    "ask",
    "parse",
    "ingest",
    "search",
    "docs",
    "compare",
    "diff",
    "graph",
    "serve",
    "keys",
    "audit",
    "mcp",
    "evaluate",
    "db",
    "ocr",
    "doctor",
)

for _module in COMMAND_MODULES:
    importlib.import_module(f"gakju.cli.{_module}")


def main() -> None:
    # A pipe on Windows, or the C locale, would otherwise have no Hangul.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Importing LangGraph makes a great many objects that live on; collecting among them is a fifth of a command's time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    get_head_start(sys.argv[1:])
    try:
        app()
    except GakjuError as error:
        print_error(str(error))
        sys.exit(1)
