"""From a path, or the word "sample", to datasets."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from evals import samples
from evals.datasets.beir import is_beir, read_beir
from evals.datasets.dataset import Dataset, Located, dataset_of
from evals.datasets.json_files import read_json_cases, unused_keys
from evals.datasets.spreadsheet import read_spreadsheet, unused_columns
from tools.core.errors import InputError, NotFoundError

SAMPLE = "sample"
SAMPLE_FOLDER = Path(__file__).parent / SAMPLE
SPREADSHEETS = (".csv", ".tsv")
READERS = {".jsonl": read_json_cases, ".json": read_json_cases} | dict.fromkeys(SPREADSHEETS, read_spreadsheet)


def is_local(name: str) -> bool:
    """Anything else is the name of a hosted dataset."""
    path = Path(name)
    return name == SAMPLE or path.exists() or path.suffix.lower() in READERS or name.startswith(("/", "./", "../"))


def read_datasets(name: str) -> list[Dataset]:
    if name != SAMPLE:
        return [read_dataset(Path(name))]
    bundled = [read_dataset(SAMPLE_FOLDER / part) for part in ("questions.jsonl", "passages.jsonl", "sections")]
    return [replace(dataset, name=f"gakju-sample-{dataset.name}", folder=samples.FOLDER) for dataset in bundled]


def read_dataset(path: Path) -> Dataset:
    """A file, a BEIR folder, or a folder of files of one kind."""
    if not path.exists():
        raise NotFoundError(f"{path} does not exist. Check the path.")
    if is_beir(path):
        return dataset_of(path.resolve().name, read_beir(path), path.resolve())
    if path.is_file():
        name, folder, files = path.stem, path.resolve().parent, [path]
    else:
        name, folder = path.resolve().name, path.resolve()
        # Excel keeps a ~$ file beside one that is open.
        files = sorted(file for file in path.glob("[!.~]*") if file.is_file() and file.suffix.lower() in READERS)
    dataset = dataset_of(name, (found for file in files for found in _read_file(file)), folder)
    return replace(dataset, warnings=tuple(warning for file in files for warning in _warnings(file)))


def _read_file(path: Path) -> list[Located]:
    if (reader := READERS.get(path.suffix.lower())) is None:
        raise InputError(f"{path.name} is not a dataset. Save it as one of {', '.join(READERS)}.")
    return list(reader(path))


def _warnings(path: Path) -> Iterator[str]:
    """A misspelt column would otherwise change what is measured, unseen."""
    kind, find_unused = ("columns", unused_columns) if path.suffix.lower() in SPREADSHEETS else ("fields", unused_keys)
    if unused := find_unused(path):
        yield f"{path.name}: these {kind} are not used: {', '.join(unused)}. docs/evaluation.md lists those that are."
