"""Chromium, and gakju's routes in this process, so that `set_env`, `model` and `tavily` reach them."""

import os
import shutil
import socket
import threading
from contextlib import nullcontext
from unittest.mock import patch
from urllib.parse import urlencode

import pytest
import uvicorn

from tests.support.ingest import wait_until

PATIENCE_MS = 30_000
# A full Chromium draws its address bar's pop-ups and fetches hints even when headless, which takes a core's time.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,OptimizationHints,Translate,MediaRouter,RenderDocument"
FLAGS = ["--disable-gpu", "--in-process-gpu", "--disable-quic", f"--disable-features={UNUSED_FEATURES}"]
USUAL_TAB = {
    "locale": "ko-KR",
    "viewport": {"width": 1280, "height": 760},
    "reduced_motion": "reduce",
    "permissions": ["clipboard-read", "clipboard-write"],
}


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("The web page's tests need Chromium on PATH. On Debian: apt-get install chromium")
    return path


@pytest.fixture(scope="package")
def site(chromium, sample_collection, bicycle_insurers):
    """The collections are loaded first, while this thread can still run an event loop of its own."""
    from gakju.server.app import app
    from gakju.server.page import HEADERS

    server = uvicorn.Server(uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1))
    # The page's files do not change during a run, and asking again for each takes most of a visit's time.
    cached = patch.dict(HEADERS, {"Cache-Control": "max-age=3600"})
    # The upkeep calls LangGraph's own routes, which are not served here.
    with socket.create_server(("127.0.0.1", 0)) as listener, cached, patch("gakju.server.app.keeping_up", nullcontext):
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        wait_until(lambda: server.started)
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def browser(chromium, site):
    """For this package only: while Playwright runs, it holds this thread's event loop, which other tests need."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield (launched := playwright.chromium.launch(executable_path=chromium, args=FLAGS))
        launched.close()


@pytest.fixture(scope="package")
def tab_with(browser, site):
    """Tests that want the same kind of tab share one, since a new one costs more than most tests do."""
    tabs = {}

    def find(options):
        if (key := repr(options)) not in tabs:
            tabs[key] = browser.new_page(base_url=site, **USUAL_TAB | options)
            tabs[key].set_default_timeout(PATIENCE_MS)
        return tabs[key]

    return find


@pytest.fixture
def visit(tab_with, sample_collection):
    """Opens the page. A script error or a breach of the content security policy fails the test."""
    pages = []

    def open_page(collection=sample_collection, **options):
        page = tab_with(options)
        pages.append((page, page.viewport_size))
        page.goto(f"/app/?{urlencode({'collection': collection})}")
        return page

    yield open_page
    for page, size in pages:
        breaches = [line.text for line in page.console_messages(filter="all") if "Content Security Policy" in line.text]
        faults = [*(error.stack for error in page.page_errors(filter="all")), *breaches]
        page.clear_console_messages()
        page.clear_page_errors()
        page.unroute_all()
        page.set_viewport_size(size)
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        assert not faults
