"""Whether an answer rests on the deciding words, and whether it declines when it should."""

from collections.abc import Iterator

from evals.cases import Json, Question
from evals.evaluators.facts import Excerpt, bare, describe, shows
from evals.evaluators.figures import Score


def is_answered(output: Json) -> bool:
    return output.get("status") in ("answered", "partial")


def score_answer(question: Question, output: Json) -> Iterator[Score]:
    """An error is neither an answer nor a decline."""
    answered, declined = is_answered(output), output.get("status") == "no_answer"
    cited = [Excerpt(cite["quote"], cite["page"], cite["page_end"]) for cite in output["citations"]] if answered else []
    missed = [describe(fact) for fact in question.evidence if not shows(cited, fact)]
    if question.evidence:
        yield Score("evidence", 1 - len(missed) / len(question.evidence), f"did not cite {', '.join(missed)}")
    if answered and (question.evidence or question.answerable is False):
        opening = f'cited "{" ".join(cited[0].text.split())[:80]}"' if cited else ""
        yield Score("misleading_answers", len(missed) == len(question.evidence), opening)
    if question.answerable is not None:
        yield Score("wrong_declines" if question.answerable else "right_declines", declined)
    if question.rejected_answer:
        yield Score(
            "rejected_again", bare(output.get("answer", "")) == bare(question.rejected_answer), question.comment
        )
    if output.get("grade"):
        yield Score("grade", output["grade"]["overall_score"])
    if answered:
        yield Score("quoted_letters", sum(len(bare(excerpt.text)) for excerpt in cited))
