"""Replies that make the scripted server a model that always cooperates: it quotes the first passage and approves."""

import re
from typing import Any
from xml.etree.ElementTree import Element, fromstring
from xml.sax.saxutils import escape

from evals.benchmarks.scripted_habits import Json
from evals.benchmarks.scripted_openai import TEXT, Request, ScriptedOpenAI

NO_FILTER: Json = {
    "sources": [], "pages": [], "categories": [], "caption": None, "entity_type": None, "entity_keywords": [],
}  # fmt: skip


def cooperate(server: ScriptedOpenAI) -> None:
    server.on("SearchPlan", lambda request: plan(subtask(1, xml_of(request).findtext("Question") or "")))
    server.on(TEXT, quote_first_chunk)
    server.on("Verdicts", verdicts())
    server.on("Marks", marks(0.9))
    server.on("Probe", {"ok": True})


def xml_of(request: Request) -> Element:
    """The request's first element; the writer's notes follow it."""
    return fromstring(f"<All>{request.user}</All>")[0]


def subtask(number: int, query: str, *variations: str, after: tuple[int, ...] = (), **filter: Any) -> Json:
    known = {"id": number, "query": query, "variations": variations, "priority": 1, "dependencies": after}
    return known | {"filter": NO_FILTER | filter}


def plan(*subtasks: Json, strategy: str = "lookup", question: str = "") -> Json:
    return {"question": question, "strategy": strategy, "subtasks": subtasks}


def quote_first_chunk(request: Request) -> str:
    content = xml_of(request).findtext(".//Chunk/Content") or ""
    sentence = escape(re.split(r"\n|(?<=\D\.) ", content)[0])
    return f'# summary\n{sentence} <cite id="c1">{sentence}</cite>\n'


def verdicts(*rejected: int, confidence: float = 0.9, missing: str = "") -> Any:
    def reply(request: Request) -> Json:
        ids = [int(claim.attrib["id"]) for claim in xml_of(request).iter("Claim")]
        judged = [{"claim": n, "reason": "scripted verdict", "supported": n not in rejected} for n in ids]
        return {"verdicts": judged, "confidence": confidence, "missing": missing}

    return reply


def marks(score: float, *remarks: str) -> Json:
    return {"remarks": remarks, "relevance": score, "completeness": score, "clarity": score}
