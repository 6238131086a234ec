"""Results go to stdout; progress, warnings and errors go to stderr."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rich import progress as bars
from rich.console import Console

from tools.core.errors import InputError
from tools.core.progress import OnProgress, Progress

# Markup is off, because a document's "[bold]" is text.
stdout = Console(markup=False, highlight=False, emoji=False)
stderr = Console(markup=False, highlight=False, emoji=False, stderr=True)


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False), flush=True)


def warn(message: str) -> None:
    stderr.print(f"warning: {message}", style="yellow", soft_wrap=True)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Close it, or give another place.") from None
    stderr.print(f"Wrote {path}", soft_wrap=True)


def print_error(message: str) -> None:
    stderr.print(f"error: {message}", style="red", soft_wrap=True)


@contextmanager
def showing_progress() -> Iterator[OnProgress]:
    """Bars on a terminal; in a log or a pipe, one line as each task starts."""
    columns = bars.SpinnerColumn(), bars.TextColumn("{task.description}", markup=False), bars.BarColumn()
    display = bars.Progress(
        *columns,
        bars.TaskProgressColumn(),
        console=stderr,
        transient=True,
        redirect_stdout=False,
        disable=not stderr.is_terminal,
    )
    tasks: dict[str, bars.TaskID] = {}

    def show(progress: Progress) -> None:
        if progress.task not in tasks:
            _hide_settled(display)
            tasks[progress.task] = display.add_task(progress.task, total=progress.total)
            if not stderr.is_terminal:
                stderr.print(progress.task, soft_wrap=True)
        display.update(tasks[progress.task], completed=progress.done, total=progress.total, visible=True)

    with display:
        yield show


def _hide_settled(display: bars.Progress) -> None:
    """A task with no total lasts until the next one starts."""
    for task in display.tasks:
        if task.finished or task.total is None:
            display.update(task.id, visible=False)
