"""marimo's WebAssembly export of C05-D02's average, with its runtime served by our own host.

Its lock file and packages normally come from two CDNs. Here they are rebuilt from the registries,
with only the packages that its worker asks for.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from statistics import median

from companion.cache import cached
from companion.runtime import pins
from companion.runtime.fetch import wasm_wheel
from tests.benchmark.host import CountingHost
from tests.benchmark.network import LINK
from tests.benchmark.startup import SETTLE_MS, cold_start

MARIMO, ITS_PYODIDE = "0.26.1", "314.0.0"
WHEELS = """micropip msgspec markdown pymdown-extensions narwhals packaging docutils pygments jedi
parso pyodide-http"""
DEPENDS = {"jedi": ["parso"], "pymdown-extensions": ["pyyaml"]}
NOTEBOOK = """
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    import numpy as np
    angle = mo.ui.slider(0, 180, step=15, label="Input angle (degrees)")
    angle
    return angle, mo, np

@app.cell
def _(angle, mo, np):
    a = np.radians(angle.value + np.arange(0, 360, 90))
    mo.md(f"At {angle.value} the average is {(np.cos(a) ** 4 + 2 * np.sin(a) ** 2).mean():.3g}")
    return
"""
WATCH = """new MutationObserver(() => {
    const angle = document.body?.textContent.match(/At (\\d+) the average is \\d/)?.[1];
    if (angle) (window.answers ??= {})[angle] ??= performance.now();
}).observe(document, { childList: true, subtree: true, characterData: true });
addEventListener("keydown", () => { window.pressedAt = performance.now(); }, true)"""


def call(*command, cwd):
    path = f"{cwd / 'bin'}{os.pathsep}{os.environ['PATH']}"  # marimo looks for uv
    subprocess.run(
        command, cwd=cwd, env=os.environ | {"PATH": path}, check=True, capture_output=True
    )


def export(folder):
    pip, tools, full = (sys.executable, "-m", "pip"), folder / "tools", folder / "site/full"
    call(*pip, "install", "--target", tools, f"marimo=={MARIMO}", "uv", cwd=folder)
    (folder / "d02.py").write_text(NOTEBOOK)
    call(
        sys.executable,
        "-m",
        "marimo",
        "export",
        "html-wasm",
        "../d02.py",
        "-o",
        "../site",
        "--mode",
        "run",
        cwd=tools,
    )
    call("npm", "pack", f"pyodide@{ITS_PYODIDE}", cwd=folder)
    call("tar", "xf", f"pyodide-{ITS_PYODIDE}.tgz", cwd=folder)
    (folder / "package").rename(full)
    target = ("--platform", pins.PLATFORM, "--python-version", pins.PYTHON_VERSION)
    call(*pip, "download", *WHEELS.split(), *target, "--only-binary=:all:", "--no-deps", cwd=full)
    shutil.copy(wasm_wheel(pins.NUMPY), full)
    for name, package in (("marimo_base", "marimo"), ("pyyaml", "yaml")):
        with zipfile.ZipFile(
            full / f"{name}-1-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED
        ) as wheel:
            for path in (tools / package).rglob("*"):
                if {"_static", "_lsp", "__pycache__"}.isdisjoint(
                    path.parts
                ) and path.suffix != ".so":
                    wheel.write(path, path.relative_to(tools))
            wheel.writestr(f"{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: {MARIMO}\n")

    lock = json.loads((full / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    for wheel in full.glob("*.whl"):
        module, version = wheel.name.split("-")[:2]
        name = module.replace("_", "-")
        lock["packages"][name] = {
            "name": name,
            "version": version,
            "file_name": wheel.name,
            "install_dir": "site",
            "package_type": "package",
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "imports": [module.removesuffix("_base")],
            "depends": DEPENDS.get(name, []),
        }
    (full / "pyodide-lock.json").write_text(json.dumps(lock))
    here = '${new URL("../full/", self.location.href)}'
    for script in (folder / "site/assets").glob("*worker*.js"):
        text = re.sub(r"https://cdn[\w.]+/pyodide/[^`]*/full/", here, script.read_text())
        script.write_text(re.sub(r"https://wasm\.marimo\.app/", here, text))


def visit(browser, address):
    with browser.new_context() as context:
        context.add_init_script(WATCH)
        context.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page = context.new_page()
        page.wait_for_timeout(SETTLE_MS)
        CountingHost.sent.clear()
        page.goto(f"{address}marimo/")
        page.get_by_text("At 0 the average is 1.5").wait_for(timeout=70_000)
        ready, size, moves = page.evaluate("answers[0]") / 1000, sum(CountingHost.sent.values()), []
        for angle in range(15, 181, 15):
            page.get_by_role("slider").press("ArrowRight")
            page.get_by_text(f"At {angle} the average").wait_for()
            moves.append(page.evaluate(f"answers[{angle}] - pressedAt"))
        return ready, size / 1e6, median(moves)


def run(browser, address, site):
    shutil.copytree(cached(f"benchmarks/marimo-{MARIMO}", export) / "site", site / "marimo")
    visit(browser, address)  # pays for the host's compression
    for link, name in ((None, "loopback"), (LINK, "10 Mbit/s")):
        CountingHost.link = link
        ours = cold_start(browser, f"{address}ch05/d02/")[0]
        ready, size, move = visit(browser, address)
        CountingHost.link = None
        yield (
            f"marimo {MARIMO}, {name}: first answer {ready:.1f} s, {ready / ours:.1f}x our "
            f"{ours:.1f} s to Python (at least 2x); {size:.1f} MB; a move {move:.0f} ms",
            ready / ours >= 2,
        )
