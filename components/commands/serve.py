"""``vfnn serve``: the app, on waitress."""

import argparse
import errno
import logging
import os
import socket
import sys
from typing import Any

from threadpoolctl import threadpool_limits
from waitress import create_server
from waitress.adjustments import Adjustments

from ..api.wire import MAX_REQUEST_BYTES
from ..application import create_app
from ..server.turns import THREADS

_CAPACITY = {"threads": THREADS, "connection_limit": 480}  # select() takes 512 on Windows
# waitress stores a whole body before the app sees it. The margin leaves the app its own message.
_CAPACITY["max_request_body_size"] = 2 * MAX_REQUEST_BYTES


def add(commands: Any) -> None:
    serve = commands.add_parser("serve", help="start the playground")
    serve.add_argument(
        "--host", default="127.0.0.1", help="address to listen on (default: this computer only)"
    )
    serve.add_argument(
        "--port",
        type=_port,
        default=os.environ.get("PORT") or "8050",
        help="port to listen on; 0 picks a free one (default: $PORT, or 8050)",
    )
    serve.set_defaults(run=lambda options: _serve(options.host, options.port))


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"must be a whole number from 0 to 65535; got {text!r}")
    return int(text)


def _serve(host: str, port: int) -> None:
    try:
        # waitress would bind with SO_REUSEADDR, which on Windows shares a port that is taken.
        # A name such as localhost stands for several addresses.
        sockets = [
            socket.create_server(address, family=family)
            for family, _, _, address in Adjustments(host=host, port=port).listen
        ]
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is already in use. Stop the program that has it, or choose another "
                f"with --port {port + 1} (or: make run PORT={port + 1})."
            )
        sys.exit(f"Cannot listen on {host}, port {port}: {error}")

    threadpool_limits(1)  # the matrices are small; more BLAS threads only get in each other's way
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page load always queues a few
    server = create_server(create_app().server, sockets=sockets, **_CAPACITY)
    port = sockets[0].getsockname()[1]
    name = f"[{host}]" if ":" in host else host
    print(f"vfnn is running at http://{name}:{port}/  (Ctrl+C stops it)", flush=True)
    server.run()
