"""The custom app that langgraph.json names. The LangGraph server adds its own routes to it."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from gakju.server.guard import Guard
from gakju.server.page import serve_page
from gakju.server.recovery import relist_forgotten_threads
from gakju.server.replies import API, FAILURES, report_errors
from gakju.server.routes import answers, documents, sections, status, threads
from graphs.threads import keeping_checkpointer
from tools.core.settings import get_settings

# A parse holds a thread while it waits for its PDF workers. asyncio's own pool has six on two cores, so a few long
# PDFs would leave none for searches.
THREADS = 32


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
    async with keeping_checkpointer():
        await relist_forgotten_threads()
        yield


get_settings()  # reads .env here, and not on the event loop

app = FastAPI(title="gakju", version=version("gakju"), lifespan=lifespan, docs_url=None, redoc_url=None)
app.add_middleware(Guard)
report_errors(app)
# A route answers only once roles.py says who may use it.
for routes in (status, answers, threads, documents, sections):
    app.include_router(routes.router, prefix=API, tags=["gakju"], responses=FAILURES)
serve_page(app)
