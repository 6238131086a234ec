"""Whether an answer rests on the deciding words, and whether it declines when it should."""

from collections import Counter
from collections.abc import Iterator

from evals.cases import Json, Question
from evals.evaluators.facts import Excerpt, bare, describe, shows
from evals.evaluators.figures import Score

KEY_LETTERS = 500  # what is read during a call; for each document, since a comparison has several


def is_answered(output: Json) -> bool:
    return output.get("status") in ("answered", "partial")


def score_answer(question: Question, output: Json) -> Iterator[Score]:
    """An error is neither an answer nor a decline."""
    answered, declined = is_answered(output), output.get("status") == "no_answer"
    cited = [Excerpt(cite["quote"], cite["page"], cite["page_end"]) for cite in output["citations"]] if answered else []
    missed = [describe(fact) for fact in question.evidence if not shows(cited, fact)]
    yield from _score_key_answer(question, output)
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


def _score_key_answer(question: Question, output: Json) -> Iterator[Score]:
    """One item of the evidence makes it right, unless several documents were asked: then it needs all."""
    key = _key_excerpts(output) if is_answered(output) else []
    enough = all if len(question.sources) > 1 else any
    is_right = bool(question.evidence) and enough(shows(key, fact) for fact in question.evidence)
    is_sure = output.get("status") == "answered"
    opening = f'led with "{" ".join(key[0].text.split())[:80]}"' if key else ""
    if question.evidence:
        yield Score("right", is_right, opening)
        yield Score("right_and_sure", is_right and is_sure)
    if is_sure and (question.evidence or question.answerable is False):
        yield Score("sure_is_right", is_right)


def _key_excerpts(output: Json) -> list[Excerpt]:
    citations = {cite["n"]: cite for cite in output["citations"]}
    claims = [claim for claim in output["claims"] if claim["supported"] and claim["part"] == "summary"]
    read: Counter[str] = Counter()
    excerpts = []
    for cite in map(citations.__getitem__, dict.fromkeys(n for claim in claims for n in claim["citations"])):
        text = _opening(cite["quote"], KEY_LETTERS - read[cite["doc_id"]])
        read[cite["doc_id"]] += len(bare(text))
        excerpts += [Excerpt(text, cite["page"], cite["page_end"])] if text else []
    return excerpts


def _opening(text: str, letters: int) -> str:
    ends = [at + 1 for at, char in enumerate(text) if bare(char)][: max(letters, 0)]
    return text[: ends[-1]] if ends else ""
