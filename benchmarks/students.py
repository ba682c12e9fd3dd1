"""Stand-ins for browsers. They replay what a real one asked for, at the pace that it would."""

import gzip
import json
import math
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple

from scripts.harness import chromium, wait_for_epoch

_CONNECTIONS = 6
_HEADERS = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}


class Recording(NamedTuple):
    files: list[str]
    train: dict[str, Any]
    """The first request to train."""
    chunk: int
    """How many epochs it asks for at a time, once it is under way."""


def record(url: str) -> Recording:
    with chromium() as browser:
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request))
        page.goto(url)
        wait_for_epoch(page, 300)
        ours = [each for each in requests if each.url.startswith(url)]
        files = [each.url.removeprefix(url) for each in ours if each.method == "GET"]
        asked = [json.loads(each.post_data) for each in ours if each.method == "POST"]
        chunk = math.gcd(*(each["until"] for each in asked if each["until"] > 240))
        return Recording(files, asked[0], chunk)


@dataclass
class Tally:
    page_loads: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)
    """Seconds from asking to the whole reply, any waiting after a refusal included."""
    stalls: list[float] = field(default_factory=list)
    keyframe_rates: list[float] = field(default_factory=list)
    """For each second of the run that a reply holds."""
    refusals: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)


class Visitor:
    def __init__(self, port: int, tally: Tally, end: float) -> None:
        self._port, self._tally, self._end = port, tally, end
        self._connection = self._connect()

    def _connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self._port, timeout=10)

    def load_page(self, files: list[str]) -> None:
        def fetch(paths: list[str]) -> None:
            with closing(self._connect()) as connection:
                for path in paths:
                    self._ask(connection, path)

        start = time.monotonic()
        with ThreadPoolExecutor(_CONNECTIONS) as pool:
            list(pool.map(fetch, [files[i::_CONNECTIONS] for i in range(_CONNECTIONS)]))
        self._tally.page_loads.append(time.monotonic() - start)

    def watch(self, recording: Recording, seeds: random.Random | None) -> None:
        """Plays the run again and again, buffering as ``KeyframeLoader.buffer`` does."""
        _, first, chunk = recording
        while time.monotonic() < self._end:
            settings = first["settings"] | ({"seed": seeds.randrange(10_000)} if seeds else {})
            speed, stop = settings["speed"], settings["stop"]
            last = self._post("/api/train", first | {"settings": settings})["frames"][-1]
            began = time.monotonic()  # when epoch 0 was on screen
            while last["epoch"] < stop and time.monotonic() < self._end:
                time.sleep(max(0, began + last["epoch"] / speed - 1 - time.monotonic()))
                checkpoint = {"epoch": last["epoch"], "state": last["state"]}
                until = min(stop, int(last["epoch"] / chunk + 1.5) * chunk)
                asked = {"settings": settings, "checkpoint": checkpoint, "until": until}
                reply = self._post("/api/train", first | asked | {"with_data": False})
                if (late := time.monotonic() - began - last["epoch"] / speed) > 0:
                    self._tally.stalls.append(late)
                    began += late
                first_epoch, last = last["epoch"], reply["frames"][-1]
                seconds = (last["epoch"] - first_epoch) / speed
                self._tally.keyframe_rates.append((len(reply["frames"]) - 1) / seconds)
            time.sleep(max(0, min(self._end, began + stop / speed) - time.monotonic()))

    def train(self, settings: dict[str, Any]) -> None:
        """As fast as the server lets it."""
        asked: dict[str, Any] = {"settings": settings, "until": 20_000, "every": 4}
        while time.monotonic() < self._end:
            last = self._post("/api/train", asked)["frames"][-1]
            asked["checkpoint"] = {"epoch": last["epoch"], "state": last["state"]}

    def run_lab(self) -> None:
        asked: dict[str, Any] = {"experiment": "grid", "job": 0}
        while time.monotonic() < self._end:
            reply = self._post("/api/lab/work", asked)
            job = asked["job"] + len(reply["results"])
            asked |= {"job": job, "checkpoint": reply["checkpoint"]}
            if job > 100:
                asked |= {"job": 0, "checkpoint": None}

    def upload(self, content: bytes) -> None:
        """Once the class is under way."""
        time.sleep(15)
        self._connection.timeout = 60
        reply = json.loads(self._ask(self._connection, "/api/table", content))
        if "data" not in reply:
            self._tally.failures.append(reply["error"])

    def _post(self, path: str, body: dict[str, Any]) -> Any:
        start = time.monotonic()
        content = self._ask(self._connection, path, json.dumps(body).encode())
        self._tally.replies.append(time.monotonic() - start)
        return json.loads(gzip.decompress(content) if content[:1] == b"\x1f" else content)

    def _ask(self, connection: HTTPConnection, path: str, body: bytes | None = None) -> bytes:
        while True:
            reused = connection.sock is not None
            try:
                connection.request("POST" if body else "GET", path, body, _HEADERS)
                response = connection.getresponse()
                content = response.read()
            except (OSError, HTTPException) as error:
                connection.close()
                if reused and isinstance(error, ConnectionError):
                    continue  # the server had closed an idle connection; browsers ask again too
                self._tally.failures.append(repr(error))
                raise
            if response.status == 200:
                return content
            if not (seconds := response.getheader("Retry-After")):
                self._tally.failures.append(f"{path}: {response.status}")
                raise HTTPException(response.status)
            self._tally.refusals.append(path)
            time.sleep(int(seconds) * random.uniform(1, 1.5))
