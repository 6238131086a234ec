import os
import subprocess
import sys
from contextlib import aclosing

import psutil
import pytest

from tests.support import worker_jobs
from tools.core.errors import InputError, WorkerError
from tools.core.workers.parent import Worker


@pytest.fixture(scope="module")
def worker():
    started = Worker(env={"COLOUR": "green"})
    yield started
    started.stop()


def test_a_job_runs_in_another_process_with_the_environment_given(worker):
    assert worker.submit(os.getpid)() == worker.pid != os.getpid()
    assert worker.submit(os.getenv, "COLOUR")() == "green"


def test_an_error_arrives_whole_or_else_in_its_words(worker):
    with pytest.raises(InputError, match="Too long") as refused:
        worker.submit(worker_jobs.refuse)()
    assert (refused.value.code, refused.value.values) == ("too_long", {"most": 3})
    assert "in refuse" in str(refused.value.__cause__)
    with pytest.raises(RuntimeError, match="RateError: Too many"):
        worker.submit(worker_jobs.fail_in_a_way_that_does_not_unpickle)()


async def test_streams_run_side_by_side_and_one_that_is_left_has_stopped(worker, tmp_path):
    async with aclosing(worker.stream(worker_jobs.wait_for_ever, tmp_path / "farewell")) as waiting:
        assert await anext(waiting) == "waiting"
        assert [number async for number in worker.stream(worker_jobs.count, 3)] == [0, 1, 2]
    assert (tmp_path / "farewell").read_text() == "stopped" and worker.jobs == 0


async def test_a_death_fails_the_jobs_under_way_and_those_that_follow(tmp_path):
    doomed = Worker()
    waiting = doomed.stream(worker_jobs.wait_for_ever, tmp_path / "farewell")
    await anext(waiting)
    psutil.Process(doomed.pid).kill()
    with pytest.raises(WorkerError, match="Try again"):
        await anext(waiting)
    with pytest.raises(WorkerError):
        doomed.submit(os.getpid)()
    assert not doomed.is_alive


def test_a_worker_ends_with_a_parent_that_is_killed():
    script = (
        "import os, time; from tools.core.workers.parent import Worker; worker = Worker()\n"
        "worker.submit(os.getpid)(); worker.submit(time.sleep, 600); print('busy', flush=True); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as parent:
        assert parent.stdout.readline() == b"busy\n"
        parent.kill()
        parent.communicate(timeout=30)  # the worker holds stderr open for as long as it lives
