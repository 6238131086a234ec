"""Precision, recall, nDCG and MRR, as trec_eval defines them."""

import math
from collections.abc import Iterable, Mapping, Sequence

from evals.cases import Json, JudgedQuery, Question
from evals.evaluators.facts import Excerpt, describe, shows
from evals.evaluators.figures import Score

CUTOFF = 10


def ranking_figures(ranked: Iterable[str], relevant: Mapping[str, int]) -> dict[str, float]:
    """`relevant` has grades from 1, which are the gains. A name that is ranked twice keeps its first rank."""
    gains = [relevant.get(name, 0) for name in dict.fromkeys(ranked)][:CUTOFF]
    ranks = [rank for rank, gain in enumerate(gains, 1) if gain]
    figures = {
        "ndcg@10": _discounted(gains) / _discounted(sorted(relevant.values(), reverse=True)[:CUTOFF]),
        "mrr@10": 1 / ranks[0] if ranks else 0,
        "recall@5": sum(rank <= 5 for rank in ranks) / len(relevant),
        "recall@10": len(ranks) / len(relevant),
        "precision@10": len(ranks) / CUTOFF,
    }
    return figures | ({"full_precision@10": figures["precision@10"]} if len(relevant) >= CUTOFF else {})


def score_ranking(case: JudgedQuery | Question, output: Json) -> list[Score]:
    hits = output.get("hits", [])
    if isinstance(case, JudgedQuery):
        ranked, relevant = [hit["record_id"] or hit["doc_id"] for hit in hits], case.relevant
    else:
        ranked, relevant = [hit["chunk_id"] for hit in hits], _relevant_passages(case, hits)
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(ranked), 1)}
    note = ", ".join(f"rank {ranks[name]}" if name in ranks else f"not found: {name}" for name in list(relevant)[:5])
    return [Score(figure, value, note) for figure, value in ranking_figures(ranked, relevant).items()]


def _relevant_passages(question: Question, hits: Sequence[Json]) -> dict[str, int]:
    """For each fact, the first hit that shows it, or else a name that no hit has. A repeat of it earns nothing."""
    excerpts = {hit["chunk_id"]: Excerpt(hit["text"], hit["page"], hit["page_end"]) for hit in hits}
    return {
        next((name for name, excerpt in excerpts.items() if shows([excerpt], fact)), describe(fact)): 1
        for fact in question.evidence
    }


def _discounted(gains: Sequence[int]) -> float:
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, 1))
