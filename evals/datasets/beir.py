"""A folder in BEIR's layout: corpus.jsonl, queries.jsonl, and qrels.tsv or qrels/test.tsv."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from evals.cases import case_of
from evals.datasets.dataset import Located
from evals.datasets.json_files import read_objects
from tools.core.errors import InputError
from tools.text.plain_text import read_text

CORPUS = "corpus.jsonl"
QUERIES = "queries.jsonl"
JUDGEMENTS = ("qrels.tsv", "qrels/test.tsv", "qrels/dev.tsv")


def is_beir(folder: Path) -> bool:
    return (folder / QUERIES).is_file() and ((folder / CORPUS).is_file() or _judgements_in(folder) is not None)


def read_beir(folder: Path) -> Iterator[Located]:
    """The queries that have a relevant record. The others belong to another split."""
    path = _judgements_in(folder)
    if path is None:
        raise InputError(f"{folder} has no relevance judgements. Add one of {', '.join(JUDGEMENTS)}.")
    relevant = _read_judgements(path)
    unseen = set(relevant)
    for place, query in read_objects(folder / QUERIES):
        if (name := str(query.get("_id", query.get("id")))) in relevant:
            unseen.discard(name)
            fields = {"id": name, "query": query.get("text"), "sources": [CORPUS], "relevant": relevant[name]}
            yield place, case_of(fields, place)
    if unseen:
        raise InputError(f"{path.name} judges the query {min(unseen)!r}, which {QUERIES} lacks. Add or remove it.")


def _judgements_in(folder: Path) -> Path | None:
    return next((folder / name for name in JUDGEMENTS if (folder / name).is_file()), None)


def _read_judgements(path: Path) -> dict[str, dict[str, int]]:
    relevant: dict[str, dict[str, int]] = defaultdict(dict)
    rows = csv.reader(io.StringIO(read_text(path)), delimiter="\t")
    for row in rows:
        cells = [cell.strip() for cell in row]
        if not any(cells) or (rows.line_num == 1 and cells[-1].isalpha()):  # the header
            continue
        try:
            query, record, score = cells
            if int(score) > 0:
                relevant[query][record] = int(score)
        except ValueError:
            raise InputError(
                f"{path.name} line {rows.line_num}: expected query-id, corpus-id and a whole number, between tabs."
            ) from None
    return relevant
