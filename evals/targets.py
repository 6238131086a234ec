"""What can be evaluated: the three graphs, and search. Each is given an example's inputs, never its reference."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic_core import to_jsonable_python

from evals.cases import Json, JudgedQuery, Question, SectionKey
from evals.datasets.dataset import Dataset
from graphs import calls
from nodes.context import Context
from tools.document.filters import SearchFilter
from tools.retrieval.hits import hit_of
from tools.retrieval.hybrid import search

TargetName = Literal["rag_workflow", "answer_generator", "toc_parser", "search"]

SEARCH_DEPTH = 30  # passages: a long record has several, and ten different records are needed


@dataclass(frozen=True, slots=True)
class Materials:
    """Where an experiment's documents are, and its run settings. `files` are the PDFs to parse, by name."""

    collection: str | None = None
    files: dict[str, Path] = field(default_factory=dict)
    context: Context = field(default_factory=Context)


def possible_targets(dataset: Dataset) -> list[TargetName]:
    if isinstance(dataset.cases[0], SectionKey):
        return ["toc_parser"]
    if isinstance(dataset.cases[0], JudgedQuery):
        return ["search"]
    questions = [case for case in dataset.cases if isinstance(case, Question)]
    if any(question.vector_results is not None for question in questions):
        return ["answer_generator"]
    if any(question.evidence for question in questions):
        return ["search", "rag_workflow", "answer_generator"]
    return ["rag_workflow", "answer_generator"]


def usual_targets(dataset: Dataset) -> list[TargetName]:
    """rag_workflow runs answer_generator, so the latter is evaluated alone only on request."""
    possible = possible_targets(dataset)
    return [name for name in possible if name != "answer_generator" or "rag_workflow" not in possible]


def needs_collection(dataset: Dataset) -> bool:
    return any(not isinstance(case, SectionKey) and "vector_results" not in case.inputs for case in dataset.cases)


async def _rag_workflow(inputs: Json, materials: Materials) -> Json:
    assert materials.collection
    output = await calls.ask(
        inputs["query"], collection=materials.collection, filter=_filter(inputs), context=materials.context
    )
    return _answer(output["final_answer"], output) | {"grade": to_jsonable_python(output["answer_grade"])}


async def _answer_generator(inputs: Json, materials: Materials) -> Json:
    given = {name: value for name, value in inputs.items() if name not in ("sources", "within")}
    if "vector_results" in given:
        request: Json = {"graph_relations": [], "ontology_rules": []} | given
    else:
        request = given | {"collection": materials.collection, "filter": _filter(inputs)}
    output = await calls.generate_answer(request, materials.context)
    return _answer(output["answer"], output)


async def _toc_parser(inputs: Json, materials: Materials) -> Json:
    result = await calls.parse(materials.files[inputs["pdf"]], context=materials.context)
    output = result.model_dump(mode="json", include={"toc_pages", "sections", "usage", "warnings"})
    # Finding no structure is a result, and is scored as one.
    return output | {"mode": result.engine, "error": None if result.error == "no_toc_found" else result.error}


async def _search(inputs: Json, materials: Materials) -> Json:
    assert materials.collection
    found = await search([inputs["query"]], collection=materials.collection, filter=_filter(inputs), k=SEARCH_DEPTH)
    hits = [hit_of(hit).model_dump(mode="json") for hit in found.hits]
    mode = "keyword" if all(hit.similarity is None for hit in found.hits) else "hybrid"
    return {"hits": hits, "mode": mode, "usage": to_jsonable_python(found.usage), "warnings": found.warnings}


def _filter(inputs: Json) -> SearchFilter:
    return SearchFilter(sources=inputs.get("sources", ()), within=inputs.get("within", ()))


def _answer(text: str, output: Json) -> Json:
    kept = ("status", "mode", "claims", "citations", "usage", "warnings", "error")
    return {"answer": text} | {name: to_jsonable_python(output[name]) for name in kept}


TARGETS: dict[TargetName, Callable[[Json, Materials], Awaitable[Json]]] = {
    "rag_workflow": _rag_workflow,
    "answer_generator": _answer_generator,
    "toc_parser": _toc_parser,
    "search": _search,
}
