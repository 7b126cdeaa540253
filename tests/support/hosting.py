"""A site on loopback, under a sub-path, as a plain static host would serve it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler

from companion.serve.server import Server

PREFIX = "/some/sub path"


class PlainHost(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        prefix = PREFIX.replace(" ", "%20")
        inside = path.removeprefix(prefix) if path.startswith(prefix) else "/outside-the-site"
        return super().translate_path(inside)

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder, handler=PlainHost):
    """Yields the site's address, ending in a slash."""
    with Server(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{PREFIX.replace(' ', '%20')}/"
        finally:
            server.shutdown()
