"""A host on which chosen files go wrong."""

import gzip
import time
from pathlib import Path

from tests.support.hosting import PlainHost


class FaultyHost(PlainHost):
    """`faults` maps a file's name, or "*", to what happens to it.

    `when_missing` is the status for a file that is not there, and the page to send, if any.
    """

    faults: dict
    when_missing = (404, None)

    def send_error(self, code, *_):
        status, page = self.when_missing if code == 404 else (code, None)
        if not page:
            return super().send_error(status)
        data = Path(self.directory, page).read_bytes()
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        return self.wfile.write(data)

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        while self.faults.get(path.name) == "held":
            time.sleep(0.02)
        fault = self.faults.get(path.name) or self.faults.get("*")
        if fault == "unreachable":
            return None
        if fault == "missing":
            return self.send_error(404)
        if not fault or not path.is_file():
            return super().do_GET()

        data, headers = path.read_bytes(), {"Content-Type": self.guess_type(path)}
        if fault == "truncated":
            data = data[: len(data) // 2]
        elif fault == "an error page":
            data, headers["Content-Type"] = b"<!doctype html>Not found", "text/html"
        elif fault == "wrongly typed":
            headers["Content-Type"] = "text/plain"
        elif fault == "encoding added":
            headers["Content-Encoding"] = "gzip"
        elif fault == "zipped again":
            data, headers["Content-Encoding"] = gzip.compress(data, 1), "gzip"
        elif fault == "encoding omitted":
            data = gzip.compress(data, 1)
        self.send_response(200)
        headers |= {"Content-Length": len(data), "Cache-Control": "max-age=3600"}
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data[: len(data) // 2] if fault in ("cut off", "stalled") else data)
        while self.faults.get(path.name) == "stalled":
            time.sleep(0.02)
        return None
