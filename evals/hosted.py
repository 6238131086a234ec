"""Datasets and experiments on LangSmith. Nothing here is reached without a key."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from langsmith import Client
from langsmith.schemas import Example, ExampleCreate, ExampleUpdate
from langsmith.utils import LangSmithAuthError, LangSmithConnectionError, LangSmithError

from evals.cases import METADATA, Case, Json, case_of
from evals.datasets.dataset import Dataset, dataset_of
from tools.core.errors import GakjuError, InputError, NotFoundError
from tools.core.settings import get_settings

DESCRIPTION = "Pushed by gakju."
UPLOAD_SECONDS = 60
DELETED_AT_ONCE = 100  # their ids go in the URL
LONGEST_CAUSE = 200


class HostedClient(Client):
    """LangSmith's client sends runs and scores in the background and only logs a failure. This one keeps account."""

    def __init__(self, api_key: str, api_url: str | None) -> None:
        self._failures: list[Exception] = []
        self._scores_sent = threading.Semaphore(0)
        super().__init__(api_url, api_key=api_key, tracing_error_callback=self._failures.append)

    def create_feedback(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().create_feedback(*args, **kwargs)
        except Exception as error:
            self._failures.append(error)
            raise
        finally:
            self._scores_sent.release()

    def finish_upload(self, score_count: int) -> str | None:
        """Waits for an experiment's scores and runs to be sent. Says why, if some were not."""
        in_time = all(self._scores_sent.acquire(timeout=UPLOAD_SECONDS) for _ in range(score_count))
        self.flush(UPLOAD_SECONDS)
        cause = _cause(self._failures[0]) if self._failures else None if in_time else "It took too long"
        self._failures.clear()
        return cause and f"LangSmith did not receive the whole experiment. {cause}. Run it again."


@dataclass(frozen=True, slots=True)
class Pushed:
    """`kept` counts the hosted examples that the local dataset does not have."""

    name: str
    url: str | None
    created: int
    updated: int
    unchanged: int
    removed: int
    kept: int


def has_key() -> bool:
    return get_settings().langsmith_api_key is not None


@contextmanager
def connect() -> Iterator[HostedClient]:
    """The client's own errors become one line."""
    settings = get_settings()
    if settings.langsmith_api_key is None:
        raise InputError("LANGSMITH_API_KEY is not set. Put it in the environment or .env.")
    client = HostedClient(settings.langsmith_api_key.get_secret_value(), settings.langsmith_endpoint)
    try:
        yield client
    except LangSmithError as error:
        raise GakjuError(f"{_cause(error)}. Check LANGSMITH_API_KEY and LANGSMITH_ENDPOINT.") from None
    finally:
        client.close(UPLOAD_SECONDS)


def pull(client: Client, name: str) -> Dataset:
    if not client.has_dataset(dataset_name=name):
        raise NotFoundError(f"{name!r} is neither a file nor a dataset on LangSmith. Check the name, or push it first.")
    examples = sorted(client.list_examples(dataset_name=name), key=lambda example: example.created_at)
    return dataset_of(name, ((_place(example), _case(example)) for example in examples))


def push(client: Client, dataset: Dataset, *, prune: bool = False) -> Pushed:
    """Makes the hosted dataset of that name hold these examples. With `prune`, only these."""
    if client.has_dataset(dataset_name=dataset.name):
        remote = client.read_dataset(dataset_name=dataset.name)
    else:
        remote = client.create_dataset(dataset.name, description=DESCRIPTION)
    existing = list(client.list_examples(dataset_id=remote.id))
    by_id = {_case_id(example): example for example in existing}
    new = [case for case in dataset.cases if case.id not in by_id]
    known = [(case, by_id[case.id]) for case in dataset.cases if case.id in by_id]
    changed = [_update(case, example) for case, example in known if _differs(case, example)]
    matched = {example.id for _, example in known}
    others = [example.id for example in existing if example.id not in matched]
    if new:
        creations = [ExampleCreate(inputs=c.inputs, reference_outputs=c.reference, metadata=_labels(c)) for c in new]
        client.create_examples(dataset_id=remote.id, examples=creations)
    if changed:
        client.update_examples(dataset_id=remote.id, updates=changed)
    removed = others if prune else []
    for start in range(0, len(removed), DELETED_AT_ONCE):
        client.delete_examples(removed[start : start + DELETED_AT_ONCE])
    counts = len(new), len(changed), len(known) - len(changed), len(removed), len(others) - len(removed)
    return Pushed(dataset.name, remote.url, *counts)


def push_for_a_run(client: Client, dataset: Dataset) -> None:
    """An experiment needs a hosted dataset. Nobody asked for this push, so it leaves another's of that name alone."""
    name = dataset.name
    if client.has_dataset(dataset_name=name) and client.read_dataset(dataset_name=name).description != DESCRIPTION:
        raise InputError(f"LangSmith has a dataset {name!r} that gakju did not make. Rename the file, or add --local.")
    push(client, dataset)


def examples_of(client: Client, name: str) -> dict[str, Example]:
    """By the id of their case."""
    return {_case_id(example): example for example in client.list_examples(dataset_name=name)}


def _labels(case: Case) -> Json:
    return case.model_dump(include=METADATA)


def _differs(case: Case, example: Example) -> bool:
    labels = {name: (example.metadata or {}).get(name) for name in METADATA}
    return (case.inputs, case.reference, _labels(case)) != (example.inputs, example.outputs, labels)


def _update(case: Case, example: Example) -> ExampleUpdate:
    """Splits and labels that were added on LangSmith stay."""
    metadata = (example.metadata or {}) | _labels(case)
    return ExampleUpdate(id=example.id, inputs=case.inputs, outputs=case.reference, metadata=metadata)


def _case(example: Example) -> Case:
    labels: Mapping[str, Any] = {name: value for name, value in (example.metadata or {}).items() if name in METADATA}
    return case_of({**(example.outputs or {}), **(example.inputs or {}), **labels}, _place(example))


def _case_id(example: Example) -> str:
    """An example that is not one of gakju's matches no case."""
    try:
        return str((example.metadata or {}).get("id") or _case(example).id)
    except InputError:
        return str(example.id)


def _place(example: Example) -> str:
    return f"LangSmith example {example.id}"


def _cause(error: Exception) -> str:
    if isinstance(error, LangSmithAuthError):
        return "LangSmith refused the key"
    if isinstance(error, LangSmithConnectionError):
        return "Cannot reach LangSmith"
    return f"LangSmith failed: {' '.join(str(error).split())[:LONGEST_CAUSE]}"
