"""`python3 run.py bench check books FOLDER`: the arithmetic on books that we did not write.

Each folder in FOLDER is a book. An optional FOLDER/books.toml has a table for each, in which `root`
names its main file, and `errata` lists as file:line the alarms that were read and found true.
"""

import json
import random
import shutil
import subprocess
import sys
import time
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

from companion.check.manuscript import read_manuscript
from tests.benchmark import planting

EACH_KIND = 100  # slips in one book, and four times as many in its running text
LANGUAGES = {".tex": "tex", ".md": "md", ".qmd": "md", ".rmd": "md"}


def _sums(folder, root):
    """What the command finds, and the places of its alarms."""
    command = [sys.executable, "-m", "companion", "arithmetic", root, "--format=json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode < 2, done.stderr
    findings = json.loads(done.stdout)["editions"][0]["findings"]
    alarms = defaultdict(list)
    for finding in (each for each in findings if each["verdict"] == "wrong"):
        place = finding["place"]
        alarms[f"{Path(place['file'])}:{place.get('line')}"].append(finding["message"])
    return findings, alarms


def _missed(book, root, slips, scratch, alarms_before):
    copy = shutil.copytree(book, scratch / "planted")
    wanted = []
    for name in {name for name, _ in slips}:
        here = [slip for file, slip in slips if file == name]
        source, lines = planting.planted((book / name).read_text("utf-8"), here)
        (copy / name).write_text(source, "utf-8")
        rows = source.split("\n")
        for line, slip in zip(lines, here, strict=True):
            start = max(rows[line - 1].find(slip.text) - 30, 0)
            wanted.append((f"{name}:{line}", slip.kind, rows[line - 1][start : start + 90]))
    _, alarms = _sums(copy, root)
    shutil.rmtree(copy)
    spare = Counter({at: len(each) - len(alarms_before.get(at, [])) for at, each in alarms.items()})
    for at, kind, words in sorted(wanted):
        spare[at] -= 1
        if spare[at] < 0:
            yield f"\n         {at}, {kind}: {words}"


def _slips(book, root, seed):
    dice = random.Random(seed)
    read = sorted({Path(place.file) for place in read_manuscript(book / root).places})
    by_kind, own = defaultdict(list), []
    for path in (each for each in read if each.suffix.lower() in LANGUAGES):
        name, language = path.resolve().relative_to(book), LANGUAGES[path.suffix.lower()]
        source = path.read_text("utf-8")
        own += [(name, slip) for slip in planting.own_sums(source, language, dice)]
        for slip in planting.places(source, language):
            by_kind[slip.kind].append((name, slip))
    added = []
    for kind, found in by_kind.items():
        dice.shuffle(found)
        # Two slips with one word between them would be one another's context.
        apart = list({(name, slip.start // 200): (name, slip) for name, slip in found}.values())
        chosen = apart[: EACH_KIND * (4 if kind == "running text" else 1)]
        added += [(name, slip._replace(text=planting.false_sum(dice))) for name, slip in chosen]
    return added, own


def measure(scratch, folder, seed="0"):
    folder = Path(folder).resolve()
    listed = folder / "books.toml"
    known = tomllib.loads(listed.read_text("utf-8")) if listed.exists() else {}
    checked = false = 0
    for book in sorted(path.resolve() for path in folder.iterdir() if path.is_dir()):
        root, errata = (
            known.get(book.name, {}).get(*key) for key in (("root", "."), ("errata", []))
        )
        began = time.perf_counter()
        findings, alarms = _sums(book, root)
        verdicts = dict(Counter(finding["verdict"] for finding in findings))
        line = (
            f"{book.name}: {len(findings)} sums {verdicts} in {time.perf_counter() - began:.1f} s"
        )
        for at, messages in alarms.items():
            line += (
                f"\n         {'erratum' if at in errata else 'false?'} {at}: {'; '.join(messages)}"
            )
            false += len(messages) * (at not in errata)
        checked += len(findings)
        yield line, None
        for slips, target in zip(_slips(book, root, seed), (0.97, None), strict=True):
            if slips:
                missed = list(_missed(book, root, slips, scratch, alarms))
                share = 1 - len(missed) / len(slips)
                kinds = dict(Counter(slip.kind for _, slip in slips))
                line = f"{book.name}: {share:.1%} of {len(slips)} slips placed {kinds}"
                line += "".join(missed)
                yield line, target and share >= target
    yield f"{false} alarms in {checked:,} sums are not known to be errata", 200 * false <= checked
