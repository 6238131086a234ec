"""A job's log lines, warnings and model usage."""

from dataclasses import asdict

from langgraph.runtime import Runtime

from nodes.context import Context, context_of
from nodes.toc_parser.state import TocState
from tools.core.progress import Progress
from tools.core.usage import Usage


class Journal:
    """Carries on the journal in `state`, and streams each line as it is written. A step returns `as_state()`."""

    def __init__(self, state: TocState, runtime: Runtime[Context]) -> None:
        self.context, self._stream = context_of(runtime), runtime.stream_writer
        self.logs, self.warnings = [*state.get("logs", ())], [*state.get("warnings", ())]
        self.usage = Usage(**state.get("usage", {}))

    def log(self, message: str) -> None:
        self.logs.append(message)
        self._stream({"type": "log", "message": message})

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)
            self.log(message)

    def progress(self, progress: Progress) -> None:
        self._stream({"type": "progress", **asdict(progress)})

    def as_state(self) -> TocState:
        return {"logs": self.logs, "warnings": self.warnings, "usage": asdict(self.usage)}
