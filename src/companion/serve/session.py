"""`companion serve`: an edit shows at once as a draft, and the whole build follows it."""

import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from companion.build import build_site
from companion.cache import kept_in_memory, last_reads, memo
from companion.core.problems import Problem, explain
from companion.serve.draft import Draft
from companion.serve.server import ReloadEvents, listen
from companion.serve.watch import Watcher

HEAD_START_SECONDS = 0.5  # for the open page, before the build takes the cores


def serve(root: Path, out: Path, port: int) -> None:
    events, draft = ReloadEvents(), Draft(root)
    with kept_in_memory(), listen(out, port, draft, events) as server:
        watcher = Watcher(root)

        def caught_up() -> None:
            draft.retire()
            reads = last_reads(build_site, root, out)
            watcher.follow(name for name in reads if reads[name].fingerprint is not None)

        try:
            _, compared, warnings = memo(build_site, root, out)
            print(*compared, *(f"warning: {each}" for each in warnings), sep="\n", file=sys.stderr)
        except Problem as problem:
            if not problem.file:  # no edit to the book would mend it
                raise
            _complain(events, explain(problem))
        with suppress(Problem, OSError):
            draft.refresh()  # so that the first edit finds everything warm
        if not events.latest["problem"]:
            caught_up()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        print(f"Open http://127.0.0.1:{server.server_port}/  (Ctrl-C stops)", flush=True)
        following = None
        try:
            for _ in watcher.changes():
                if following:
                    following.cancel()
                try:
                    draft.refresh()
                except (Problem, OSError) as error:
                    _complain(events, explain(error))
                else:
                    events.send(edited=True)
                    following = _Build(root, out, caught_up, events, following)
        except KeyboardInterrupt:
            pass
        finally:
            server.shutdown()
            if following:
                following.cancel()
                following.join()


def _complain(events: ReloadEvents, message: str) -> None:
    print(message, file=sys.stderr, flush=True)
    events.send(message)


class _Build(threading.Thread):
    """In a process of its own, which the next edit can stop."""

    def __init__(
        self,
        root: Path,
        out: Path,
        on_success: Callable[[], None],
        events: ReloadEvents,
        earlier: "_Build | None",
    ) -> None:
        super().__init__()
        self._command = [sys.executable, "-Pm", "companion", "build", str(root), f"--out={out}"]
        self._on_success, self._events, self._earlier = on_success, events, earlier
        self._cancelled, self._deciding = threading.Event(), threading.Lock()
        self._process: subprocess.Popen[str] | None = None
        self.start()

    def cancel(self) -> None:
        with self._deciding:
            if self._process and not self._cancelled.is_set():
                self._process.terminate()
            self._cancelled.set()

    def run(self) -> None:
        if self._earlier:
            self._earlier.join()
            self._earlier = None
        self._cancelled.wait(HEAD_START_SECONDS)
        with self._deciding:
            if self._cancelled.is_set():
                return
            self._process = subprocess.Popen(
                self._command, stderr=subprocess.PIPE, errors="replace", start_new_session=True
            )
        said = self._process.communicate()[1]
        with self._deciding:
            if self._cancelled.is_set():
                return
            print(said, end="", file=sys.stderr, flush=True)
            if self._process.returncode:
                self._events.send(said[max(0, said.rfind("\nerror: ")) :].strip())
            else:
                self._on_success()
