"""Answers that readers turned down, as examples to label."""

import json
from collections.abc import Sequence
from pathlib import Path

from evals.cases import Question
from evals.datasets.spreadsheet import spreadsheet_text
from tools.core.errors import InputError
from tools.store.feedback import list_feedback


def rejected_questions(collection: str) -> list[Question]:
    """Oldest first. A thumb says that an answer was bad, and not what a good one is, so they have no reference."""
    return [
        Question.model_validate(
            {
                "id": f"feedback-{feedback.message_id}",
                "kind": "feedback",
                "query": feedback.question,
                "sources": feedback.filter.sources,
                "within": feedback.filter.within,
                "rejected_answer": feedback.answer,
                "comment": feedback.comment,
            }
        )
        for feedback in reversed(list_feedback(collection, helpful=False))
        if feedback.question.strip()
    ]


def json_lines(questions: Sequence[Question]) -> str:
    rows = ({"id": case.id, "kind": case.kind, **case.inputs, **case.reference} for case in questions)
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def write_questions(questions: Sequence[Question], path: Path) -> None:
    """Never over a file that exists, since it may hold answers that someone has filled in."""
    writer = {".csv": spreadsheet_text, ".jsonl": json_lines}.get(path.suffix.lower())
    if writer is None:
        raise InputError(f"Cannot write examples as {path.name}. Name a .csv or a .jsonl file.")
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(writer(questions))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Name another file.") from None
