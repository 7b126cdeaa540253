"""Files are written to a staging folder first, and moved into place once they are whole."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.core.problems import Problem

PREFIX = ".companion-staging-"
_REMEDIES = {
    errno.ENOSPC: "Free some space on its disk",
    errno.EDQUOT: "Free some space on its disk",
    errno.EROFS: "Make it writable",
    errno.EACCES: "Make it writable",
    errno.EPERM: "Make it writable",
    errno.ENOTDIR: "Move the file that is in its way",
    errno.EEXIST: "Move the file that is in its way",
}


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """Inside `folder`, so that moving a file out of it cannot fail halfway."""
    import tempfile  # a build with nothing to do is spared the import

    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=f"{PREFIX}{os.getpid()}-") as scratch:
        yield Path(scratch)


def clear_abandoned(folder: Path) -> None:
    """Removes the staging folders of builds that were killed."""
    for path in folder.glob(f"{PREFIX}*"):
        from shutil import rmtree

        from psutil import pid_exists

        owner = re.match(r"(\d+)-", path.name.removeprefix(PREFIX))
        if not owner or not pid_exists(int(owner[1])):
            rmtree(path, ignore_errors=True)


@contextmanager
def writing(folder: Path, otherwise: str) -> Iterator[None]:
    """Explains a failure to write under `folder`. `otherwise` says how to write elsewhere."""
    try:
        yield
    except OSError as error:
        if error.errno not in _REMEDIES:
            raise
        cause = f"cannot write to {folder}: {error.strerror}"
        raise Problem(cause, f"{_REMEDIES[error.errno]}, or {otherwise}.") from None
