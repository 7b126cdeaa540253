"""`companion serve`: an edit shows at once as a draft, and the whole build follows it."""

import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from companion.build.unchanged import build_unless_unchanged
from companion.core.problems import Problem, explain
from companion.serve.draft import Draft
from companion.serve.server import News, listen
from companion.serve.watch import Watcher

HEAD_START_SECONDS = 0.5  # for the open page, before the build takes the cores


def serve(root: Path, out: Path, port: int) -> None:
    news, draft = News(), Draft(root)
    with listen(out, port, draft, news) as server:
        watcher = Watcher(root)
        try:
            build_unless_unchanged(root, out)
        except Problem as problem:
            if not problem.file:  # no edit to the book would mend it
                raise
            _complain(news, explain(problem))
        with suppress(Problem, OSError):
            draft.refresh()  # so that the first edit finds everything warm
        if not news.latest["problem"]:
            draft.retire()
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
                    _complain(news, explain(error))
                else:
                    news.tell(edited=True)
                    following = _Build(root, out, draft, news, following)
        except KeyboardInterrupt:
            pass
        finally:
            server.shutdown()
            if following:
                following.cancel()
                following.join()


def _complain(news: News, message: str) -> None:
    print(message, file=sys.stderr, flush=True)
    news.tell(message)


class _Build(threading.Thread):
    """In a process of its own, which the next edit can stop."""

    def __init__(
        self, root: Path, out: Path, draft: Draft, news: News, earlier: "_Build | None"
    ) -> None:
        super().__init__()
        self._command = [sys.executable, "-Pm", "companion", "build", str(root), f"--out={out}"]
        self._draft, self._news, self._earlier = draft, news, earlier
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
                self._news.tell(said[max(0, said.rfind("\nerror: ")) :].strip())
            else:
                self._draft.retire()
