"""The dev server saves its list of threads every ten seconds, so a crash loses the newest. Their checkpoints remain."""

import asyncio
import os
import re

from langgraph_sdk import get_client

from tools.store.threads import threads_run_by_a_server

MOST_THREADS = 1_000
# A checkpoint's metadata is its thread's, with these added for the run.
OF_THE_RUN = re.compile(r"step|source|parents|run_id|run_attempt|thread_id|user_id|created_by|langgraph_.*")


async def relist_forgotten_threads() -> None:
    """Other servers keep the list in PostgreSQL, and need nothing."""
    if os.environ.get("LANGGRAPH_RUNTIME_EDITION") != "inmem":
        return
    stored = await asyncio.to_thread(threads_run_by_a_server, MOST_THREADS)
    if not stored:
        return
    async with get_client(api_key=None) as client:  # with no URL, it calls this server in process
        listed = await client.threads.search(ids=list(stored), limit=MOST_THREADS, select=["thread_id"])
        known = {thread["thread_id"] for thread in listed}
        for thread_id, metadata in reversed(stored.items()):
            if thread_id not in known:
                own = {key: value for key, value in metadata.items() if not OF_THE_RUN.fullmatch(key)}
                await client.threads.create(thread_id=thread_id, metadata=own, if_exists="do_nothing")
