"""A book of one small illustration, to be edited and run as an author would."""

from companion.book.load import load_book
from companion.book.markup import plain_text
from companion.commands.cli import main

TOML = """\
title = "Sums"

[chapters.one]
number = 1
title = "Counting"
"""

PYTHON = """\
import numpy as np

from companion import Choice, Equal, Slider, View, illustration, plot


@illustration(n=Slider("Terms", 1, 10))
def triangle(n: int = 4) -> View:
    terms = np.arange(1, n + 1)
    total = terms.sum()
    return View(plot.panel(plot.dots(n, 1), x=(0, 11)), total=total)


@triangle.law
def gauss(n: int) -> Equal:
    return Equal(sum(range(n + 1)), n * (n + 1) // 2)
"""

MARKDOWN = """\
# Triangular numbers

- ID: S-1

## Description

One dot.

## Result

The first {{ n }} numbers
add up to {{ total }}.

## Readouts

- Total: {{ total }}

## Equations

$$T_n = \\frac{{n}(n+1)}{2}$$
"""

FILES = {
    "book.toml": ("chapters/book.toml", TOML),
    "illustration.py": ("chapters/one/sum/illustration.py", PYTHON),
    "slide.md": ("chapters/one/sum/slide.md", MARKDOWN),
}


class ScratchBook:
    def __init__(self, folder, capsys):
        self.root, self.out, self._capsys = folder / "my book", folder / "out", capsys
        for path, text in FILES.values():
            self.write(path, text)

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def path(self, name):
        return self.root / FILES[name][0]

    def edit(self, name, old, new):
        text = self.path(name).read_text(encoding="utf-8")
        assert old in text
        self.path(name).write_text(text.replace(old, new, 1), encoding="utf-8")

    def run(self, *arguments):
        """The exit status, what was printed, and what was complained of."""
        status = main([str(argument) for argument in arguments])
        return status, *self._capsys.readouterr()

    def build(self):
        status, _, complaint = self.run("build", self.root, "--out", self.out)
        return status, complaint

    def show(self, *settings):
        return self.run("show", "S-1", *settings, "--book", self.root)

    def frame(self, **typed):
        slide = load_book(self.root).find("S-1").open()
        return slide.render(slide.illustration.state(typed))

    def says(self, markdown):
        """What a line of prose comes to."""
        self.edit("slide.md", "The first {{ n }} numbers\nadd up to {{ total }}.", markdown)
        return plain_text(self.frame()["result"])

    def site_files(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}
