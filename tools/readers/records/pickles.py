"""Pickled LangChain Documents, loaded so that the file can run no code.

Nothing that a pickle names is imported. An allowed name gets a built-in type or a stand-in that only holds data.
"""

import collections
import datetime
import decimal
import io
import pickle
import pickletools
import re
import uuid
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import Any

from tools.core.errors import InputError, NotADocumentError
from tools.document.model import SourceFile
from tools.readers.records.wrappers import unwrap_records

DOCUMENT_MODULES = (
    "langchain_core.documents.base", "langchain_core.documents", "langchain.schema.document", "langchain.schema",
    "langchain.docstore.document",
)  # fmt: skip
NUMPY_NUMBER = re.compile(r"[biuf][1248]")
# One value can be referred to many times over, so a small file could unfold into any size.
UNFOLDED_PER_BYTE = 200
SAVE_AS_JSON = "Save the documents as JSON Lines instead"

# Types written in C, which a pickle can call but cannot alter.
BUILT_IN: dict[str, Callable[..., object]] = {
    "builtins.set": set,
    "builtins.frozenset": frozenset,
    "builtins.object": object,
    "collections.OrderedDict": collections.OrderedDict,
    "datetime.date": datetime.date,
    "datetime.datetime": datetime.datetime,
    "datetime.timedelta": datetime.timedelta,
    "datetime.timezone": datetime.timezone,
    "decimal.Decimal": decimal.Decimal,
}
HELD = {
    **{f"{module}.Document": "document" for module in DOCUMENT_MODULES},
    **{f"pathlib.{pure}{system}Path": "path" for pure in ("", "Pure") for system in ("Posix", "Windows")},
    **{f"numpy.{core}.multiarray.scalar": "number" for core in ("core", "_core")},
    "numpy.dtype": "dtype",
    "uuid.UUID": "uuid",
}


class _Held:
    """Keeps the arguments and the state that an object would have been built from."""

    kind: str
    arguments: tuple[Any, ...] = ()
    state: Any = None

    def __init__(self, *arguments: object) -> None:
        self.arguments = arguments

    def __setstate__(self, state: object) -> None:
        self.state = state


class _AllowListUnpickler(pickle.Unpickler):
    def __init__(self, file: SourceFile) -> None:
        super().__init__(io.BytesIO(file.content))
        self._name = file.name

    def find_class(self, module: str, name: str) -> object:
        """Stand-ins are made anew each time, because a pickle can set attributes on whatever it is handed."""
        full_name = f"{module.replace('__builtin__', 'builtins').replace('pathlib._local', 'pathlib')}.{name}"
        if full_name in BUILT_IN:
            return BUILT_IN[full_name]
        if full_name in HELD:
            return type(name, (_Held,), {"kind": HELD[full_name]})
        # The oldest protocols build objects and bytes through these.
        if full_name in ("copy_reg._reconstructor", "copyreg._reconstructor"):
            return lambda held, *_: held()
        if full_name == "_codecs.encode":
            return lambda text, _: text.encode("latin-1")
        raise InputError(f"{self._name} needs {full_name[:80]!r}, which is not allowed in a pickle. {SAVE_AS_JSON}.")


def load_pickle(file: SourceFile) -> dict[str, object]:
    """Each record, under the words that tell a user where it stands."""
    try:
        _check_opcodes(file.content)
        return unwrap_records(_Unfolder(len(file.content) * UNFOLDED_PER_BYTE).plain(_AllowListUnpickler(file).load()))
    except InputError:
        raise
    except Exception as error:  # noqa: BLE001 - unpickling damaged bytes can raise anything
        if not file.content:
            raise NotADocumentError(f"{file.name} is empty.") from None
        cause = " ".join(str(error).split())[:80] or type(error).__name__
        raise InputError(f"{file.name} is damaged, or is not a pickle ({cause}). {SAVE_AS_JSON}.") from None


def _check_opcodes(content: bytes) -> None:
    """The unpickler allocates whatever a memo index asks for, and would ignore a second pickle after the first."""
    end = 0
    for opcode, argument, position in pickletools.genops(content):
        if opcode.name.endswith("PUT") and int(argument or 0) > len(content):
            raise ValueError("impossible memo index")
        end = (position or 0) + 1
    if content[end:].strip(b"\0\r\n "):
        raise ValueError("more follows the first pickle")


class _Unfolder:
    """Turns what was loaded into the values that JSON has."""

    def __init__(self, budget: int) -> None:
        self._budget = budget

    def plain(self, value: object) -> object:
        self._budget -= len(value) + 1 if isinstance(value, str | bytes) else 10
        if self._budget < 0:
            raise ValueError("it unfolds into far more than its size")
        match value:
            case None | bool() | int() | float() | str():
                return value
            case dict():
                return {str(self.plain(key)): self.plain(item) for key, item in value.items()}
            case list() | tuple():
                return [self.plain(item) for item in value]
            case set() | frozenset():
                return sorted(map(self.plain, value), key=str)
            case bytes() | bytearray():
                return value.decode(errors="replace")
            case datetime.date() | datetime.timedelta() | decimal.Decimal():
                return str(value)
            case _Held():
                return self._rebuilt(value)
        raise ValueError(f"it holds a {type(value).__name__}")

    def _rebuilt(self, held: _Held) -> object:
        if held.kind == "document":
            # Pydantic 1 and 2 both keep the fields under "__dict__"; older classes pickled the fields themselves.
            return self.plain(held.state.get("__dict__", held.state))
        if held.kind == "path":
            return str(PurePosixPath(*held.arguments))
        if held.kind == "uuid":
            return str(uuid.UUID(int=held.state["int"]))
        dtype, data = held.arguments
        if not NUMPY_NUMBER.fullmatch(dtype.arguments[0]):
            raise ValueError("it holds a NumPy value that is not a number")
        import numpy as np  # slow to import

        return np.frombuffer(data, np.dtype(dtype.arguments[0]).newbyteorder(dtype.state[1]))[0].item()
