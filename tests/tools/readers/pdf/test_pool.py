import os
import select
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tools.core.errors import InputError
from tools.readers.pdf.reader import get_info, read_pdf
from tools.readers.pdf.workers import pool


def test_jobs_on_many_threads_each_get_their_own_file(book):
    contents = [book.page().text(f"page {'abcdef'[number]}").content() for number in range(6)]
    with ThreadPoolExecutor(6) as threads:
        pdfs = list(threads.map(lambda content: read_pdf(content, name="a.pdf"), contents))
    assert [pdf.pages[-1].text for pdf in pdfs] == [f"page {letter}" for letter in "abcdef"]


def test_a_worker_that_dies_costs_one_clear_error_and_is_replaced(book, monkeypatch):
    content = book.text("x").content()
    run = pool._Worker.run

    def die_first(worker, *arguments):
        worker.process.kill()
        return run(worker, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(pool._Worker, "run", die_first)
        with pytest.raises(InputError, match=r"a\.pdf stopped the PDF reader"):
            get_info(content, name="a.pdf")
    assert get_info(content, name="a.pdf").page_count == 1


SCRIPT = """
import sys
from tools.readers.pdf.workers import pool
from tools.readers.pdf.blocks import read_by_layout
parsed = read_by_layout(open(sys.argv[1], "rb").read(), name="a.pdf")
print(parsed.blocks[0].text, "pymupdf" in sys.modules, pool._pool.idle[0].process.pid, flush=True)
input()
"""


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="watches a process through Linux's pidfd")
def test_a_script_needs_no_main_guard_and_its_workers_die_with_it(book, tmp_path):
    (tmp_path / "a.pdf").write_bytes(book.text("hello").content())
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", tmp_path / "a.pdf"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as parent:
        text, imported, pid = parent.stdout.readline().split()
        worker = os.pidfd_open(int(pid))
        parent.kill()
    ended = select.select([worker], [], [], 30)[0]
    os.close(worker)
    assert (text, imported, ended) == ("hello", "False", [worker])
