import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(root, out, environment=None):
    """Runs `companion serve`. Yields its address, and a way to read what it has complained of."""
    command = [sys.executable, "-m", "companion", "serve", root, "--out", out, "--port", "0"]
    log = out.with_name("serve.log")
    with (
        log.open("wb") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, env=environment) as server,
    ):
        try:
            address = re.search(rb"http://\S+", server.stdout.readline())[0].decode()
            yield address, lambda: log.read_text("utf-8")
        finally:
            server.terminate()
            server.communicate()
