"""A model's verdict on whether an answer says what the reference says."""

from typing import Literal

from pydantic import BaseModel

from evals.cases import Json, Question
from evals.evaluators.answers import is_answered
from evals.evaluators.figures import Score
from evals.evaluators.prompts import JUDGE, judge_request
from tools.models import ChatModel

CREDIT = {"correct": 1.0, "incomplete": 0.5, "wrong": 0.0}


class Judgement(BaseModel):
    reason: str
    verdict: Literal["correct", "incomplete", "wrong"]


async def score_correctness(question: Question, output: Json, judge: ChatModel) -> list[Score]:
    """Raises ModelError: an answer that could not be judged is not a wrong one."""
    if not (question.answer and question.answerable):
        return []
    if not is_answered(output):
        return [Score("correctness", 0)]
    request = judge_request(question.query, question.answer, output["answer"])
    judgement, _ = await judge.structured(Judgement, JUDGE, request)
    return [Score("correctness", CREDIT[judgement.verdict], judgement.reason)]
