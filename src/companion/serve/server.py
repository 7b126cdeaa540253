"""Serves a site on loopback: its draft where there is one, and reload events to open pages."""

import json
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from companion.core.problems import Problem, explain
from companion.serve.draft import Draft

SCRIPT, EVENTS = "/.companion/live.js", "/.companion/events"
HEARTBEAT_SECONDS = 15  # finds out that a tab has closed
NO_PAGE = b'<!doctype html><html lang="en"><title>No page</title><p>There is no page here yet.</p>'


class ReloadEvents:
    """`version` names the latest draft, and `problem` is the mistake that stands, if any."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.latest = {"version": str(time.time_ns()), "problem": ""}

    def send(self, problem: str = "", *, edited: bool = False) -> None:
        with self.changed:
            version = str(time.time_ns()) if edited else self.latest["version"]
            self.latest = {"version": version, "problem": problem}
            self.changed.notify_all()


class _Handler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, which often calls JavaScript plain text.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {".js": "text/javascript"}

    def __init__(self, *arguments: Any, draft: Draft, events: ReloadEvents, directory: str) -> None:
        self._draft, self._events = draft, events
        super().__init__(*arguments, directory=directory)

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        if path == EVENTS:
            return self._stream()
        name = path.lstrip("/") + "index.html" * path.endswith("/")
        version = self._events.latest["version"]
        data = (
            Path(__file__).with_name("live.js").read_bytes() if path == SCRIPT else self._read(name)
        )
        if not name.endswith(".html"):
            return super().do_GET() if data is None else self._send(200, name, data)
        script = f'<script type="module" src="{SCRIPT}?{version}"></script>'.encode()
        start, end, rest = (data or NO_PAGE).partition(b"</head>")
        return self._send(200 if data else 404, name, start + script + end + rest)

    def _read(self, name: str) -> bytes | None:
        try:
            if (drafted := self._draft.read(name)) is not None:
                return drafted
        except (Problem, OSError) as error:
            self._events.send(explain(error))
        built = Path(self.translate_path(quote(f"/{name}")))
        return built.read_bytes() if name.endswith(".html") and built.is_file() else None

    def _send(self, status: int, name: str, data: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", self.guess_type(name))
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def _stream(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        while True:
            sent = self._events.latest
            self.wfile.write(f"retry: 500\ndata: {json.dumps(sent)}\n\n".encode())
            with self._events.changed:
                if self._events.latest is sent:
                    self._events.changed.wait(HEARTBEAT_SECONDS)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A reader who turns the page drops the downloads that were under way.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


def listen(folder: Path, port: int, draft: Draft, events: ReloadEvents) -> Server:
    handler = partial(_Handler, draft=draft, events=events, directory=str(folder))
    try:
        return Server(("127.0.0.1", port), handler)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(
            f"cannot serve on port {port}: {cause}", "Pick another with --port."
        ) from None
