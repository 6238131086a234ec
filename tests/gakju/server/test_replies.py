import asyncio

from gakju.server.replies import as_lines


async def test_work_is_cancelled_when_its_client_leaves_in_the_middle_of_a_line():
    is_sending, is_cancelled = asyncio.Event(), asyncio.Event()

    async def work(emit):
        emit({"type": "progress"})
        try:
            await asyncio.Event().wait()
        finally:
            is_cancelled.set()

    async def send(message):
        if message["type"] == "http.response.body":
            is_sending.set()
            await asyncio.Event().wait()

    async def receive():
        await is_sending.wait()
        return {"type": "http.disconnect"}

    response = await as_lines(work)  # while it is held, the garbage collector cannot do the cancelling
    await response({"type": "http"}, receive, send)

    await asyncio.wait_for(is_cancelled.wait(), 5)
