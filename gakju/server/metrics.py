"""/metrics: the server's own figures, and gakju's counts for each collection.

It is middleware because LangGraph's server lets no route take that path, and Aegra has none by default.
"""

import asyncio
from collections.abc import Iterator

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gakju.server.replies import failure_response, path_of
from tools.core.errors import GakjuError
from tools.store.overview import counts_by_collection

COUNTERS = {
    "questions": "Questions that were asked.",
    "answered": "Questions with a sure answer.",
    "partial": "Questions that were answered in part, or with doubt.",
    "declines": "Questions that the documents did not answer.",
    "errors": "Questions whose run failed.",
    "input_tokens": "Tokens sent to the model for questions.",
    "output_tokens": "Tokens that the model wrote for questions.",
}
# A reader can take a verdict back, so these may fall.
GAUGES = {"thumbs_up": "Answers that were called helpful.", "thumbs_down": "Answers that were called not helpful."}


class Counts(Collector):
    def collect(self) -> Iterator[Metric]:
        counted = counts_by_collection()
        for kind, described in ((CounterMetricFamily, COUNTERS), (GaugeMetricFamily, GAUGES)):
            for name, description in described.items():
                family = kind(f"gakju_{name}", description, labels=["collection"])
                for counts in counted:
                    family.add_metric([counts.collection], getattr(counts, name))
                yield family


class Metrics:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_asked = scope["type"] == "http" and (scope["method"], path_of(scope)) == ("GET", "/metrics")
        if is_asked and Request(scope).query_params.get("format") != "json":
            await (await asyncio.to_thread(_response))(scope, receive, send)
        else:
            await self.app(scope, receive, send)


def _response() -> Response:
    try:
        return Response(generate_latest() + generate_latest(Counts()), media_type=CONTENT_TYPE_LATEST)
    except GakjuError as error:
        return failure_response(error)
