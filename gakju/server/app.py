"""The custom app that langgraph.json names. The LangGraph server adds its own routes to it."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from gakju.server.guard import Guard
from gakju.server.issuer import roles_by_claim
from gakju.server.metrics import Metrics
from gakju.server.page import serve_page
from gakju.server.replies import API, FAILURES, report_errors
from gakju.server.routes import answers, compare, diff, documents, people, sections, status, threads
from gakju.server.upkeep import keeping_up
from graphs.threads import make_tables
from tools.core.settings import get_settings
from tools.ingest.upgrade import upgrade_documents

# A parse holds a thread while it waits for its PDF workers. asyncio's own pool has six on two cores, so a few long
# PDFs would leave none for searches.
THREADS = 32


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    await asyncio.to_thread(make_tables)
    await asyncio.to_thread(upgrade_documents)
    async with keeping_up():
        yield


get_settings()  # reads .env here, and not on the event loop
roles_by_claim()  # a fault in it stops the start, and not each sign-in

app = FastAPI(title="gakju", version=version("gakju"), lifespan=lifespan, docs_url=None, redoc_url=None)
app.add_middleware(Metrics)
app.add_middleware(Guard)  # the last is the outermost
report_errors(app)
# A route answers only once roles.py says who may use it.
for routes in (status, answers, compare, threads, documents, sections, diff, people):
    app.include_router(routes.router, prefix=API, tags=["gakju"], responses=FAILURES)
serve_page(app)
