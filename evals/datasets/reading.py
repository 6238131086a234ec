"""From a path, or the word "sample", to datasets."""

from dataclasses import replace
from pathlib import Path

from evals import samples
from evals.datasets.beir import is_beir, read_beir
from evals.datasets.dataset import Dataset, Located, dataset_of
from evals.datasets.json_files import read_json_cases
from evals.datasets.spreadsheet import read_spreadsheet
from tools.errors import InputError, NotFoundError

SAMPLE = "sample"
SAMPLE_FOLDER = Path(__file__).parent / SAMPLE
READERS = {".jsonl": read_json_cases, ".json": read_json_cases} | dict.fromkeys((".csv", ".tsv"), read_spreadsheet)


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
    folder = path.resolve()
    if path.is_file():
        return dataset_of(path.stem, _read_file(path), folder.parent)
    if is_beir(path):
        return dataset_of(folder.name, read_beir(path), folder)
    # Excel keeps a ~$ file beside one that is open.
    files = sorted(file for file in path.glob("[!.~]*") if file.is_file() and file.suffix.lower() in READERS)
    return dataset_of(folder.name, (found for file in files for found in _read_file(file)), folder)


def _read_file(path: Path) -> list[Located]:
    if (reader := READERS.get(path.suffix.lower())) is None:
        raise InputError(f"{path.name} is not a dataset. Save it as one of {', '.join(READERS)}.")
    return list(reader(path))
