"""Which server has loaded the app. On neither of these, it is LangGraph Platform."""

import os
import sys


def on_dev_server() -> bool:
    """`gakju serve` and `langgraph dev`."""
    return os.environ.get("LANGGRAPH_RUNTIME_EDITION") == "inmem"


def on_aegra() -> bool:
    return "aegra_api" in sys.modules
