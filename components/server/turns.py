"""One computation at a time in each process, short ones first.

NumPy's threads would only fight over Python's lock, so requests wait in line instead. That also
bounds memory, and tells when to turn requests away.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock

from werkzeug.exceptions import ServiceUnavailable

MOST_SHORT, MOST_LONG = 40, 8
THREADS = 80
"""More than the requests that may wait here, for the readers and for the costly runs."""
PATIENCE_SECONDS = 5
LONG_SHARE = 0.1
"""Of the time, while short requests are waiting. Otherwise long ones have all of it."""
CROWDED_SHARE, MEMORY_SECONDS = 0.1, 3
"""Short requests that took this share of about the last so many seconds come from a class."""


def busy() -> ServiceUnavailable:
    return ServiceUnavailable("The server is busy. Try again shortly.", retry_after=1)


class Turns:
    def __init__(self) -> None:
        self._lock = Lock()
        self._short, self._long = deque[Event](), deque[Event]()
        self._taken = False
        self._long_is_due = 0.0
        self._share, self._noted = 0.0, 0.0

    @property
    def waiting(self) -> int:
        return len(self._short) + len(self._long)

    @property
    def crowded(self) -> bool:
        return self.waiting >= 2 or self._recent_share() > CROWDED_SHARE

    def _recent_share(self) -> float:
        return self._share * math.exp((self._noted - time.monotonic()) / MEMORY_SECONDS)

    @contextmanager
    def take(self, *, long: bool) -> Iterator[Callable[[], None]]:
        """Waits for a turn, or raises a 503 with Retry-After.

        Yields a function to call between pieces of work. There a long request gives way.
        """
        if not self._wait(*((self._long, MOST_LONG) if long else (self._short, MOST_SHORT))):
            raise busy()
        began = time.thread_time()
        try:
            yield self._give_way if long else lambda: None
        finally:
            spent = time.thread_time() - began
            if long:
                self._long_is_due = time.monotonic() + spent / LONG_SHARE - spent
            else:
                self._share = self._recent_share() + spent / MEMORY_SECONDS
                self._noted = time.monotonic()
            self._pass_on()

    def _wait(self, line: deque[Event], most: int) -> bool:
        called = Event()
        with self._lock:
            if not self._taken:
                self._taken = True
                return True
            if len(line) >= most:
                return False
            line.append(called)
        called.wait(PATIENCE_SECONDS)
        with self._lock:
            if not called.is_set():
                line.remove(called)
            return called.is_set()

    def _give_way(self) -> None:
        """Lets the short requests that are waiting now go first."""
        called = Event()
        with self._lock:
            self._long_is_due = math.inf  # so that only one is ever half done
            self._short.append(called)
        self._pass_on()
        called.wait()

    def _pass_on(self) -> None:
        with self._lock:
            due = time.monotonic() >= self._long_is_due
            if line := (self._long or self._short) if due else (self._short or self._long):
                line.popleft().set()
            else:
                self._taken = False


TURNS = Turns()
