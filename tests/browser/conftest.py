from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from scripts.harness import NoBrowserError, Server, chromium, wait_for_epoch
from tests.browser.actions import lacking

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(chromium())
        except NoBrowserError as error:
            lacking(str(error))


@pytest.fixture(scope="session")
def server():
    with Server() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a link in a fresh tab and waits for an epoch. The console must stay clean.

    With ``charts=False`` plotly.js never arrives, which halves the cost of a tab.
    """
    contexts, errors = [], []

    def open_link(query="", epoch=0, *, url=None, failing_requests=False, charts=True, **options):
        options.setdefault("viewport", {"width": 1280, "height": 720})
        if "epoch=" in (url or query):  # drifting tracers would keep a core busy for nothing
            options.setdefault("reduced_motion", "reduce")
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()

        def note(message):
            expected = failing_requests and "Failed to load resource" in message.text
            if message.type in ("error", "warning") and not expected:
                errors.append(message.text)

        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if not charts:
            patterns = [{"urlPattern": "*/plotly.min.js"}]
            contexts[-1].new_cdp_session(page).send("Fetch.enable", {"patterns": patterns})
        page.goto(url or f"{server.url}/?{query}", wait_until="domcontentloaded")
        if epoch is not None:
            wait_for_epoch(page, epoch)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []
