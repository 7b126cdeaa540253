"""Imports point one way, in every module, and the core stays fit for the browser."""

import ast
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from companion.resources import PACKAGE

BASE = {"core", "cache", "progress", "reads", "resources", "staging", "words", "workers"}
MAY_IMPORT = {
    "__init__": {"core"},
    "__main__": {"commands"},
    "core": set(),
    "progress": set(),
    "reads": set(),
    "resources": {"words"},
    "words": set(),
    "staging": {"core"},
    "workers": {"core"},
    "cache": {"core", "reads", "resources", "staging"},
    "output": {"core", "reads", "staging"},
    "book": {"core", "cache", "reads", "resources", "words"},
    "runtime": BASE,
    "verify": BASE | {"book", "runtime"},
    "check": BASE | {"book", "verify"},
    "press": BASE | {"book", "runtime"},
    "site": BASE | {"book", "runtime", "check"},
    "build": BASE | {"book", "runtime", "verify", "check", "press", "site", "output"},
    "serve": BASE | {"book", "build"},
    "commands": BASE | {"book", "verify", "check", "press", "build", "serve", "output"},
}
FILE_MODULES = {"os", "pathlib", "shutil", "tempfile", "subprocess", "js", "pyodide"}
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
}


def imported(module):
    """Also inside functions, where a cycle can hide."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                known = (f"{node.module}.{alias.name}", f"{node.module}.{alias.name}.__init__")
                inner = (*known, f"{node.module}.__init__")
                yield next((name for name in inner if name in TREES), node.module)


def part(module):
    return module.split(".")[1]


def test_every_module_has_a_rule():
    assert set(map(part, TREES)) == set(MAY_IMPORT)


@pytest.mark.parametrize("name", MAY_IMPORT)
def test_direction(name):
    used = {other for module in TREES if part(module) == name for other in imported(module)}
    assert {part(other) for other in used if other in TREES} <= MAY_IMPORT[name] | {name}


def test_there_is_no_cycle():
    graph = {module: set(imported(module)) - {module} for module in TREES}
    assert set(TopologicalSorter(graph).static_order()) >= set(TREES)


def test_the_core_needs_only_numpy_and_jinja_and_knows_no_files():
    core = [module for module in TREES if part(module) == "core" and ".foreign." not in module]
    tops = {name.partition(".")[0] for module in core for name in imported(module)}
    assert tops - sys.stdlib_module_names == {"companion", "numpy", "jinja2", "markupsafe"}
    assert not tops & FILE_MODULES


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for module, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}
