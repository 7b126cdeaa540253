"""A book as it was at a git revision, in a scratch folder."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.book.config import FILE
from companion.core.problems import Problem

# A hook sets these for the top of the repository, where the book may not be.
_LOCATORS = ("GIT_DIR", "GIT_WORK_TREE")
# Each of these would have git write into the repository.
_QUIET = ("-c", "core.splitIndex=false", "-c", "core.fsmonitor=false")


@contextmanager
def book_at(root: Path, revision: str) -> Iterator[Path]:
    """Checked out through an index of its own, so that line ends and filters apply as usual."""
    program = shutil.which("git")
    if not program:
        raise Problem("comparing with a revision needs git on PATH", "Install it.")
    with tempfile.TemporaryDirectory(prefix="companion-diff-") as scratch:
        environment = {name: value for name, value in os.environ.items() if name not in _LOCATORS}
        environment |= {"GIT_INDEX_FILE": str(Path(scratch, "index")), "LC_ALL": "C"}

        def git(*arguments: str) -> str:
            command = [program, *_QUIET, *arguments]
            done = subprocess.run(command, cwd=root, env=environment, capture_output=True)
            said = os.fsdecode(done.stderr).strip().removeprefix("fatal: ")
            if done.returncode and said.startswith("not a git repository"):
                remedy = "Run 'git init' there and commit the book. Later edits can then be listed."
                raise Problem(f"{root.resolve()} is not in a git repository", remedy)
            if done.returncode and "--quiet" not in arguments:
                raise Problem(f"git failed: {said}")
            return os.fsdecode(done.stdout).removesuffix("\n")

        def resolved(name: str) -> str:
            return git("rev-parse", "--verify", "--quiet", "--end-of-options", name)

        folder = git("rev-parse", "--show-prefix")
        # In two steps, since a suffix would become part of a search such as ':/typo'.
        commit = (found := resolved(revision)) and resolved(f"{found}^{{commit}}")
        if not commit and not resolved("HEAD"):
            raise Problem("this repository has no commit yet", "Commit the book, then edit it.")
        if not commit or commit.startswith("^"):
            remedy = "Name one commit, branch or tag, such as HEAD~1. 'git log' lists commits."
            raise Problem(f"there is no revision '{revision}'", remedy)
        if not resolved(f"{commit}:{folder}{FILE}"):
            remedy = "Commit the book, or name a revision that has it in this folder."
            raise Problem(f"{revision} has no {folder}{FILE}", remedy)
        git("read-tree", commit)
        # From a subfolder, --all means all that is below it.
        git("checkout-index", "--all", f"--prefix={Path(scratch, 'tree').as_posix()}/")
        yield Path(scratch, "tree", folder)
