"""Runs one of our scripts under Node. It answers each line of JSON with another."""

import json
import re
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any

from companion.cache import cache_root
from companion.core.problems import Problem

OLDEST_NODE = 20
TICK_SECONDS = 0.5
_INSTALL = f"Install Node.js {OLDEST_NODE} or later, with npm, and put it on PATH."


def find_program(name: str) -> str:
    node = shutil.which("node")
    if not node:
        raise Problem("Node.js was not found; the build runs the browser's Python in it", _INSTALL)
    version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout.strip()
    major = version.removeprefix("v").partition(".")[0]
    if not major.isdigit() or int(major) < OLDEST_NODE:
        raise Problem(f"{node} is Node.js {version or 'of no known version'}", _INSTALL)
    program = shutil.which(name)
    if not program:
        raise Problem(f"{name} was not found", _INSTALL)
    return program


class Silence(Problem):
    """The script has crashed or hung, for the `reason` given."""

    def __init__(self, reason: str) -> None:
        remedy = f"Check that there is free disk space, or delete {cache_root()} and build again."
        super().__init__(f"Pyodide failed under Node: {reason}", remedy)
        self.reason = reason


class Node:
    """The script starts on its `job` at once, and runs until it is closed."""

    def __init__(self, script: str, job: dict[str, Any]) -> None:
        command = [find_program("node"), str(Path(__file__).with_name(script))]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=self._log)
        self._deadline, self._closed = inf, threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()
        self._writer = ThreadPoolExecutor(1)
        self.tell([job])

    def _watch(self) -> None:
        while not self._closed.wait(TICK_SECONDS):
            if time.monotonic() > self._deadline:
                self.kill()

    def tell(self, messages: Iterable[object]) -> None:
        """Returns at once, since Node may have to answer some before it reads the rest."""
        lines = "".join(f"{json.dumps(message, default=str)}\n" for message in messages)
        self._writer.submit(self._write, lines.encode())

    def _write(self, data: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # it has died, as the wait for its answer will show
            self._process.stdin.write(data)
            self._process.stdin.flush()

    def hear(self, seconds: float) -> Any:
        assert self._process.stdout
        self._deadline = time.monotonic() + seconds
        line = self._process.stdout.readline()
        if line.endswith(b"\n"):
            self._deadline = inf
            return json.loads(line)
        self._process.wait()
        self._log.seek(0)
        log = self._log.read().decode(errors="replace").strip().splitlines()
        reasons = [line for line in log if re.match(r"\w*Error\b", line)]
        raise Silence((reasons or log or [f"it did not finish in {seconds:.0f} s"])[-1][:300])

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._closed.set()
        self.kill()
        self._writer.shutdown()
        with suppress(OSError), self._log, self._process:
            pass
