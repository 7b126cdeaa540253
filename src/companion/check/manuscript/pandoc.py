"""Runs pandoc, for the formats that only it reads well."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from companion.check.manuscript.limits import require_modest
from companion.core.problems import Problem
from companion.reads import note_read, note_unknown

TIMEOUT_SECONDS = 20
SECONDS_PER_MEGABYTE = 60
# At most 2 GB, a collector that does not copy, and a nursery that fits in the processor's cache.
RUNTIME = ("+RTS", "-M2g", "-c", "-A1m", "-RTS")


def to_html(path: Path, source_format: str, size: int) -> str:
    """`size` is the number of bytes of markup, which sets how long pandoc may take."""
    for folder in os.get_exec_path():  # installing or upgrading it changes what can be read
        note_read(Path(folder, "pandoc.exe" if os.name == "nt" else "pandoc"))
    program = shutil.which("pandoc")
    if not program:
        remedy = "Install it ('apt install pandoc', or see pandoc.org), or check an EPUB or a PDF."
        raise Problem(f"reading {path.suffix} files needs pandoc on PATH", remedy)
    command = [program, *RUNTIME, "--from", source_format, "--to", "html"]
    command += ["--mathml", "--wrap=none", "--track-changes=accept", str(path.resolve())]
    timeout = TIMEOUT_SECONDS + SECONDS_PER_MEGABYTE * size // 10**6
    try:
        done = subprocess.run(
            command, cwd=path.parent, capture_output=True, encoding="utf-8", timeout=timeout
        )
    except subprocess.TimeoutExpired:
        note_unknown()  # it may finish on a less busy machine
        remedy = "Look for a macro that calls itself, or split the file."
        raise Problem(f"pandoc did not finish in {timeout} s", remedy) from None
    if missing := re.search(r"Could not load include file (\S+).*?line (\d+)", done.stderr):
        remedy = "Put it where the manuscript looks for it."
        raise Problem(f"{missing[1]} cannot be included", remedy, line=int(missing[2]))
    if done.returncode:
        line = re.search(r"line (\d+)", done.stderr)
        said = " ".join(re.sub(r"^Error at .*", "", done.stderr).split())[:200]
        remedy = "Correct the file, or export it again."
        raise Problem(f"pandoc cannot read this: {said}", remedy, line=int(line[1]) if line else 0)
    require_modest(len(done.stdout))
    return done.stdout
