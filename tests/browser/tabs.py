"""Tabs that serve one test after another.

A tab keeps the scripts that it has compiled, so its next page opens for a third of the work.
"""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urljoin


class Tabs:
    OPTIONS = frozenset({"viewport", "reduced_motion", "color_scheme", "has_touch", "is_mobile"})

    def __init__(self, browser):
        self._browser, self._idle = browser, defaultdict(list)

    @contextmanager
    def lend(self, viewport, reduced_motion="no-preference", color_scheme="light", **device):
        """A tab with empty storage, which it shares with no other."""
        idle = self._idle[frozenset(device.items())]
        page = idle.pop() if idle else self._browser.new_page(**device)
        page.set_viewport_size(viewport)
        page.emulate_media(reduced_motion=reduced_motion, color_scheme=color_scheme)
        yield page
        page.unroute_all()
        page.context.clear_permissions()
        page.goto(urljoin(page.url, "/healthz"))  # the page would go on storing its work
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        page.mouse.move(0, 0)
        idle.append(page)
