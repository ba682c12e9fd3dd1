"""Tabs that serve one test after another.

A tab keeps the scripts that it has compiled, so its next page opens for a third of the work.
"""

from contextlib import contextmanager
from urllib.parse import urljoin


class Tabs:
    def __init__(self, browser):
        self._browser, self._idle = browser, []

    @contextmanager
    def lend(self, viewport, reduced_motion="no-preference", color_scheme="light"):
        """A blank tab with empty storage, which it shares with no other."""
        page = self._idle.pop() if self._idle else self._browser.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion, color_scheme=color_scheme)
        yield page
        page.unroute_all()
        page.goto(urljoin(page.url, "/healthz"))  # the page would go on storing its work
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.goto("about:blank")
        page.mouse.move(0, 0)
        self._idle.append(page)
