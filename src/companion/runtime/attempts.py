"""Downloads that a build can do without. A source that does not answer is asked only once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

PATIENCE_SECONDS = 5
# `companion serve` gathers at every save. So a dead source rests 20 times as long as it took.
REST = 20
_resting_until: dict[tuple[str, str], float] = {}


class Unavailable(Exception):
    """One file cannot be had now, but might be later. The message is a clause that says why."""


class Unreachable(Unavailable):
    """Nor can any other from that source."""


class Attempts:
    """Those of one build."""

    def __init__(self) -> None:
        self._dead = {key for key, end in _resting_until.items() if end > time.monotonic()}

    @contextmanager
    def at(self, source: str, address: str) -> Iterator[None]:
        """Around a download, which raises `Unreachable` if nothing answers."""
        key, start = (source, address), time.monotonic()
        unreachable = Unreachable(f"{source} could not be reached")
        if key in self._dead:
            raise unreachable
        try:
            yield
        except Unreachable:
            self._dead.add(key)
            _resting_until[key] = (now := time.monotonic()) + REST * (now - start)
            raise unreachable from None
