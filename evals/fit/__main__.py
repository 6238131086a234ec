"""python -m evals.fit PDF_FOLDER [QUESTIONS.jsonl ...] [--write] [--ablate]"""

import argparse
import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from inspect import getdoc
from pathlib import Path

from evals import samples
from evals.fit.examples import Example, example_of, search_for
from evals.fit.keys import OWN_QUESTIONS, KeyedQuestion, read_questions
from evals.fit.trial import run_trial
from graphs import calls
from tools.answer.quote.confidence import SIGNALS
from tools.answer.quote.features import FEATURES
from tools.answer.quote.weights import FILE, Weights
from tools.core.errors import GakjuError

SAMPLE_QUESTIONS = Path(__file__).parent.parent / "datasets" / "sample" / "questions.jsonl"
FUNCTIONS = {function.__name__: function for function in (*FEATURES, *SIGNALS)}
TABLES = {
    "ranking": "A softmax over these gives each clause its chance of being the one that decides.",
    "right": "The log odds that the first provision shown is right.",
    "silent": "The log odds that the documents do not say.",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.fit", description="Fit the weights of the no-model answer.")
    parser.add_argument("pdfs", type=Path, help="a folder that holds the questions' PDFs, at any depth")
    parser.add_argument("questions", type=Path, nargs="*", help="default: those behind the shipped weights")
    parser.add_argument("--collection", default="eval-fit", help="where the PDFs are ingested, once")
    parser.add_argument("--write", action="store_true", help=f"replace {FILE.name}")
    parser.add_argument("--ablate", action="store_true", help="also fit without each feature in turn")
    options = parser.parse_args()
    files = options.questions or [*sorted(OWN_QUESTIONS.glob("*.jsonl")), SAMPLE_QUESTIONS]
    try:
        examples = asyncio.run(_examples(read_questions(files), options.pdfs, options.collection))
    except (GakjuError, OSError) as error:
        parser.exit(1, f"{error}\n")
    report(examples, write=options.write, ablate=options.ablate)


def report(examples: Sequence[Example], *, write: bool, ablate: bool) -> None:
    trial = run_trial(examples)
    if write:
        FILE.write_text(as_toml(trial.weights, len(examples)), encoding="utf-8")
    print(f"| without | {' | '.join(trial.figures)} |\n|{'---|' * (len(trial.figures) + 1)}")
    print(_row("nothing", trial.figures))
    for name in FUNCTIONS if ablate else ():
        print(_row(f"`{name}`", run_trial(examples, name).figures), flush=True)
    print("\n| confidence up to | replies | mean confidence | right |\n|---|---|---|---|")
    for top, replies, confidence, right in trial.calibration:
        print(f"| {top} | {replies} | {confidence:.2f} | {right:.2f} |")


def as_toml(weights: Weights, questions: int) -> str:
    lines = [f"# Written by `python -m evals.fit --write` from {questions} model-labelled questions. Do not edit."]
    for table, values in asdict(weights).items():
        lines += ["", f"# {TABLES[table]}", f"[{table}]"]
        lines += [f"{f'{name} = {value:.2f}':26}  # {getdoc(FUNCTIONS[name])}" for name, value in values.items()]
    return "\n".join(lines) + "\n"


async def _examples(questions: Sequence[KeyedQuestion], folder: Path, collection: str) -> list[Example]:
    """The database is asked once for each question. All fitting after that is arithmetic."""
    paths = {path.name: path for place in (samples.FOLDER, folder) for path in place.rglob("*.pdf")}
    sources = sorted({question.source for question in questions})
    if absent := [source for source in sources if source not in paths]:
        raise GakjuError(f"{folder} lacks {', '.join(absent)}. Name a folder that has the questions' PDFs.")
    ingested = await calls.ingest([paths[source] for source in sources], collection=collection, replace=True)
    if ingested.errors:
        raise GakjuError(ingested.errors[0])
    return [example_of(await search_for(question, collection)) for question in questions]


def _row(name: str, figures: Mapping[str, float]) -> str:
    return f"| {name} | {' | '.join(f'{value:.3f}' for value in figures.values())} |"


if __name__ == "__main__":
    main()
