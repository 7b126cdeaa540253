"""Asks the package index, through pip, for a wheel that the browser can run."""

import os
import re
import subprocess
from pathlib import Path

from companion.cache import cached, digest, memo, recall
from companion.progress import announce
from companion.runtime.attempts import PATIENCE_SECONDS, Attempts, Unavailable, Unreachable
from companion.runtime.fetch import pip_download, run_client
from companion.runtime.pins import PLATFORM

SOURCE = "the package index"
SETTINGS = ("PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX", "PIP_FIND_LINKS")


class _NoWheel(Exception):
    """The index answered, and has none that fits."""


def index_wheel(name: str, specifier: str, installed: str, attempts: Attempts) -> Path | None:
    """The newest that fits. The choice is kept until another version is `installed` here."""
    requirement, where = name + specifier, digest(*map(os.environ.get, SETTINGS))

    def fill(folder: Path) -> None:
        with attempts.at(SOURCE, where):
            _download(requirement, folder)

    if recall(_found_none, requirement, where):
        return None
    try:
        folder = cached(f"downloads/{name}-{digest(PLATFORM, specifier, installed)}", fill)
    except _NoWheel:
        memo(_found_none, requirement, where)
        return None
    return next(folder.glob("*.whl"))


def _found_none(requirement: str, where: str) -> None:
    """Kept as a stage, and so not for ever: a wheel may yet be published."""


def _download(requirement: str, folder: Path) -> None:
    announce(f"Looking for {requirement} for the browser")
    # Only its debugging lines tell an index that has no wheel from one that gave no answer.
    command = [*pip_download(requirement), "--retries=0", "-vv"]
    patience = {"PIP_DEFAULT_TIMEOUT": str(PATIENCE_SECONDS)}  # unless the user has set one
    try:
        done = run_client(command, folder, patience | dict(os.environ))
    except subprocess.TimeoutExpired:
        raise Unreachable from None
    if not done.returncode and any(folder.glob("*.whl")):
        return
    unanswered = re.search(r"Could not fetch URL http\S+ (?!404 )", done.stdout)
    if unanswered and "Fetched page http" not in done.stdout:
        raise Unreachable
    if unanswered or "No matching distribution" not in done.stderr:
        raise Unavailable(f"pip could not download {requirement}")
    raise _NoWheel
