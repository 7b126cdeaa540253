"""Notices when a file that a site is made from is saved, added or removed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from watchfiles import watch

from companion.build.stamps import book_stamps

QUIET_MS = 15  # an editor may save in several steps
LONGEST_BURST_MS = 200
POLL_MS = 1000  # for drives that send no notice


class Watcher:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._seen = book_stamps(self._root)

    def changes(self) -> Iterator[None]:
        """Folders are watched one by one, since the book's own may hold a huge .venv or .git."""
        while True:
            folders = self._seen.folders
            notices = watch(
                *folders,
                recursive=False,
                watch_filter=None,
                step=QUIET_MS,
                debounce=LONGEST_BURST_MS,
                rust_timeout=POLL_MS,
                yield_on_timeout=True,
            )
            with suppress(FileNotFoundError):  # a folder has gone since we looked
                for _ in notices:
                    before, self._seen = self._seen, book_stamps(self._root)
                    if self._seen.files != before.files:
                        yield
                    if self._seen.folders != folders:
                        break
                continue
            self._seen = book_stamps(self._root)
            yield
