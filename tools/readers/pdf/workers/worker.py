"""The main loop of a worker process. It ends when its parent's pipe closes, however the parent ended."""

import faulthandler
import gc
import os
import pickle
import sys
import traceback
from typing import Any, BinaryIO

from tools.core.errors import InputError

SECONDS_A_CALL = 120


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    from tools.readers.pdf.workers import tasks  # imported once nothing that it prints can reach the pipe

    # A page makes thousands of short-lived containers and almost no cycles.
    gc.freeze()
    gc.set_threshold(100_000)
    content, document = b"", None
    while True:
        sent, calls = pickle.load(requests)
        if sent is not None:
            content, document = sent, None
        for task, arguments in calls:
            # Unlike a Python thread, this watchdog fires while MuPDF holds the interpreter.
            faulthandler.dump_traceback_later(SECONDS_A_CALL, exit=True)
            result: Any
            try:
                if document is None:
                    document = tasks.open_document(content)
                result = getattr(tasks, task)(document, *arguments)
            except InputError as error:
                result = error
            except Exception:  # noqa: BLE001 (raised again in the parent)
                result = RuntimeError(traceback.format_exc())
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(result, replies)
            replies.flush()


if __name__ == "__main__":
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    try:
        serve(sys.stdin.buffer, pipe)
    except (EOFError, BrokenPipeError):
        os._exit(0)  # nothing to save, and unloading MuPDF is slow
