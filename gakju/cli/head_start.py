"""What shortens a command that asks one question, whose time is nearly all imports and Kiwi's load."""

import gc
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec

# More than such a command makes. A long --batch still collects now and then.
OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def get_head_start(arguments: list[str]) -> None:
    if arguments[:1] not in (["ask"], ["search"]):
        return
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if any("가" <= letter <= "힣" for letter in "".join(arguments)):
        from tools.text.korean import load_aside

        load_aside()
    # LangChain imports one small module of this package, whose `__init__` imports 200 that only LangSmith's API needs.
    defer_package("langsmith.types")


def defer_package(name: str) -> None:
    """Let the package's modules be imported without its `__init__`, which runs when one of its own names is needed."""
    if name in sys.modules or not (spec := find_spec(name)):
        return
    stand_in = sys.modules[name] = module_from_spec(spec)

    def from_the_package(attribute: str) -> object:
        if sys.modules.get(name) is stand_in:
            sys.modules.pop(name, None)
        return getattr(import_module(name), attribute)

    vars(stand_in)["__getattr__"] = from_the_package
