"""Serve the app on this machine alone."""

import logging
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from waitress.server import create_server

from askmap.api.places import Place
from askmap.core.errors import RequestError
from askmap.review.app import create_app
from askmap.review.desk import Desk
from askmap.review.uploads import MOST_BYTES

LOOPBACK = "127.0.0.1"
# The same port each time, so that a tab which was left open works again after a restart.
USUAL_PORT = 8642


def serve(map: Place | None, *, port: int | None, browser: bool, announce: Callable[[str], None]) -> None:
    """Run until interrupted. Without a map, the app offers those in the current folder, and saves new ones there."""
    desk = Desk(map) if map is not None else Desk(folder=Path.cwd())
    with _listen(port) as listener:
        # It warns whenever two requests come together, which a page with a style sheet and a script always does.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(create_app(desk), sockets=[listener], max_request_body_size=MOST_BYTES)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        announce(address)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise RequestError(f"Cannot listen on port {port}: {cause}. Choose another, or leave out --port.") from error
