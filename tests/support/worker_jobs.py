"""Jobs for a worker process, which finds a function by its module's name."""

import asyncio

from tools.core.errors import InputError, RateError


async def count(emit, last):
    for number in range(last):
        await asyncio.to_thread(emit, number)


async def wait_for_ever(emit, farewell):
    emit("waiting")
    try:
        await asyncio.Event().wait()
    finally:
        await asyncio.to_thread(farewell.write_text, "stopped")


def refuse():
    print("This must not reach the pipe.")
    raise InputError("Too long.", code="too_long", most=3)


def fail_in_a_way_that_does_not_unpickle():
    raise RateError("Too many.", 5)
