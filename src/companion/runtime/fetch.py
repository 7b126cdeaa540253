"""Downloads pinned packages with the ordinary clients, so the user's mirrors and proxies apply."""

import errno
import hashlib
import os
import re
import subprocess
import sys
import tarfile
from collections.abc import Callable, Mapping
from pathlib import Path

from companion.cache import cached
from companion.core.problems import Problem
from companion.progress import announce
from companion.runtime.node import find_program
from companion.runtime.pins import PLATFORM, PYTHON_VERSION, Pin

TIMEOUT_SECONDS = 600


def npm_package(pin: Pin) -> Path:
    """The unpacked package. `npm pack` runs none of its scripts."""

    def fill(folder: Path) -> None:
        command = [find_program("npm"), "pack", f"{pin.name}@{pin.version}", "--fetch-retries=1"]
        archive = _download(pin, command, folder)
        with tarfile.open(archive) as tar:
            for member in tar:
                if content := tar.extractfile(member):
                    (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                    (folder / member.name).write_bytes(content.read())
        archive.unlink()

    return _once(pin, fill) / "package"


def wasm_wheel(pin: Pin) -> Path:
    command = [*pip_download(f"{pin.name}=={pin.version}"), "--retries=1"]
    return next(_once(pin, lambda folder: _download(pin, command, folder)).glob("*.whl"))


def pip_download(requirement: str) -> list[str]:
    return [
        *(sys.executable, "-m", "pip", "download", requirement),
        *("--platform", PLATFORM, "--python-version", PYTHON_VERSION, "--dest", "."),
        *("--only-binary=:all:", "--no-deps", "--no-input", "--disable-pip-version-check"),
    ]


def run_client(
    command: list[str], folder: Path, environment: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment,
        capture_output=True,
        errors="replace",
        timeout=TIMEOUT_SECONDS,
    )
    if done.returncode and re.search("ENOSPC|No space left", done.stderr):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    return done


def _once(pin: Pin, fill: Callable[[Path], object]) -> Path:
    return cached(f"downloads/{pin.name.rpartition('/')[2]}-{pin.version}-{pin.sha256[:8]}", fill)


def _download(pin: Pin, command: list[str], folder: Path) -> Path:
    what = f"{pin.name} {pin.version}"
    announce(f"Downloading {what}")
    remedy = "Check the network and your npm and pip settings. Only the first build downloads."
    try:
        done = run_client(command, folder)
    except subprocess.TimeoutExpired:
        raise Problem(f"could not download {what}: it timed out", remedy) from None
    archives = list(folder.iterdir())
    if done.returncode or len(archives) != 1:
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()]
        cause = errors[0].strip() if errors else f"exit status {done.returncode}"
        raise Problem(f"could not download {what}: {cause}", remedy)
    found = hashlib.sha256(archives[0].read_bytes()).hexdigest()
    if found != pin.sha256:
        raise Problem(
            f"the download of {what} has SHA-256 {found}, not the pinned {pin.sha256}",
            "It was discarded. Try again; if it repeats, your mirror serves a different file.",
        )
    return archives[0]
