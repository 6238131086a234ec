"""Questions whose key names the deciding words by page and by hashes, so that it holds no text of the documents."""

import json
import zlib
from collections.abc import Container, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evals.evaluators.facts import bare

OWN_QUESTIONS = Path(__file__).with_name("questions")
RUN = 3  # letters
HASH_DIGITS = 4
ENOUGH = 0.7  # of a place's runs


@dataclass(frozen=True, slots=True)
class HashedPlace:
    page: int
    runs: tuple[str, ...]

    def is_in(self, runs: Container[str], pages: Container[int]) -> bool:
        return self.page in pages and sum(run in runs for run in self.runs) >= ENOUGH * len(self.runs)


@dataclass(frozen=True, slots=True)
class KeyedQuestion:
    """Any of `places` decides it. With none, the document does not say."""

    text: str
    source: str
    places: tuple[HashedPlace, ...]


def runs_of(letters: str) -> list[str]:
    """A short hash of each run of three letters."""
    runs = (letters[start : start + RUN] for start in range(len(letters) - RUN + 1))
    return [f"{zlib.crc32(run.encode()):08x}"[:HASH_DIGITS] for run in runs]


def read_questions(files: Iterable[Path]) -> list[KeyedQuestion]:
    """Lines as `gakju eval` reads them, each about one PDF. A place may have `runs` in place of its `quote`."""
    rows = [json.loads(line) for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return [
        KeyedQuestion(
            row["question"], row["pdf"], tuple(_place(each) for fact in row["evidence"] for each in fact["any_of"])
        )
        for row in rows
    ]


def _place(place: dict[str, Any]) -> HashedPlace:
    runs = place["runs"].split() if "runs" in place else runs_of(bare(place["quote"]))
    return HashedPlace(place["page"], tuple(runs))
