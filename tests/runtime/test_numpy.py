"""All of numpy is there in the browser, whatever a slide asks for first."""

import json
import subprocess
import zipfile
from pathlib import Path

from companion.runtime.fetch import wasm_wheel
from companion.runtime.pack import STARTING_PACKS, packed_runtime
from companion.runtime.pins import NUMPY


def public_modules():
    with zipfile.ZipFile(wasm_wheel(NUMPY)) as wheel:
        files = [name for name in wheel.namelist() if name.endswith((".py", ".so"))]
    paths = [name.partition(".")[0].removesuffix("/__init__").split("/") for name in files]
    return sorted(
        ".".join(path)
        for path in paths
        if not any(part[0] == "_" or part in ("tests", "conftest") for part in path)
    )


def test_every_public_module_can_be_the_first_import():
    modules, runtime = public_modules(), packed_runtime()
    assert {"numpy", "numpy.f2py", "numpy.random.mtrand"} < set(modules)
    job = {"pyodide": runtime.pyodide, "packs": runtime.packs, "starting": STARTING_PACKS}
    done = subprocess.run(
        ["node", "--liftoff-only", Path(__file__).with_name("first_imports.mjs")],
        input=json.dumps(job | {"modules": modules}, default=str) + "\n",
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    assert json.loads(done.stdout) == {}


def test_a_slide_may_import_everything(book):
    book.edit("illustration.py", "import numpy as np", "import numpy as np\nfrom numpy import *")
    book.edit("illustration.py", "np.arange", "arange")
    book.edit("illustration.py", "sum(range(n + 1))", "sum(arange(n + 1))")
    status, complaint = book.build()
    assert status == 0, complaint
