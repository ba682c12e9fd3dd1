import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from scripts.harness import NoBrowserError, Server, chromium, plain_host, wait_for_epoch
from tests.browser.actions import lacking
from tests.browser.tabs import Tabs

# A busy machine, or a site that trains in the browser, must not fail a test by being slow.
WAIT_MS = 60_000
expect.set_options(timeout=WAIT_MS)
# A panel paints nothing until it has been told its size.
UNPAINTED = """window.unpainted = true;
ResizeObserver = class extends ResizeObserver {
    observe(element) { if (!element.matches(".view > canvas")) super.observe(element); }
};"""


@pytest.fixture(scope="session")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(chromium())
        except NoBrowserError as error:
            lacking(str(error))


@pytest.fixture(scope="session")
def server():
    """Or the exported site in the folder $VFNN_SITE."""
    folder = os.environ.get("VFNN_SITE")
    with plain_host(folder) if folder else Server() as running:
        yield running


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def visit(browser, server, tabs):
    """Opens a link in a tab of its own and waits for an epoch. The console must stay clean.

    A link to anywhere but the shared server gets a new tab, with nothing in its cache.
    With ``charts=False`` plotly.js never arrives, which saves seconds in a sweep or the Lab.
    With ``pictures=False`` the panels stay blank. Painting is much of a page's work, so that suits
    a test that neither looks at them, points into them, nor is the only one to paint its settings.
    """
    errors, cleanup = [], ExitStack()

    def open_link(
        query="",
        epoch=0,
        *,
        url=None,
        failing_requests=False,
        charts=True,
        pictures=True,
        **options,
    ):
        url = url or f"{server.url}/?{query}"
        options.setdefault("viewport", {"width": 1280, "height": 720})
        if "epoch=" in url:  # drifting tracers would keep a core busy for nothing
            options.setdefault("reduced_motion", "reduce")
        if options.keys() <= Tabs.OPTIONS and url.startswith(f"{server.url}/"):
            page = cleanup.enter_context(tabs.lend(**options))
        else:
            page = cleanup.enter_context(browser.new_page(**options))

        page.set_default_timeout(WAIT_MS)

        def note(message):
            expected = failing_requests and "Failed to load resource" in message.text
            if message.type in ("error", "warning") and not expected:
                errors.append(message.text)

        for listener in [("console", note), ("pageerror", lambda e: errors.append(e.stack))]:
            page.on(*listener)
            cleanup.callback(page.remove_listener, *listener)
        if not charts:
            tools = page.context.new_cdp_session(page)
            tools.send("Fetch.enable", {"patterns": [{"urlPattern": "*/plotly.min.js"}]})
            cleanup.callback(tools.detach)
        if not pictures:
            cleanup.enter_context(page.add_init_script(UNPAINTED))
        page.goto(url, wait_until="domcontentloaded")
        if epoch is not None:
            wait_for_epoch(page, epoch)
        return page

    with cleanup:
        yield open_link
    assert errors == []
