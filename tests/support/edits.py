"""A book with one of everything, and one edit of every kind. Each takes a number to write in."""

from PIL import Image

from tests.support.books import MARKDOWN, PYTHON

SHARED = "from companion import data_file\nEXTRA = int(data_file('extra.txt').read())\n"
LATEX = r"""\documentclass{article}
\usepackage{house}
\begin{document}
S-1

Total: \input{../generated/numbers}

The house says $2 + 2 = \four$, and they add up to 110.
\end{document}
"""


def furnish(book):
    book.write("chapters/one/shared.py", SHARED)
    book.edit("illustration.py", "terms.sum()", "terms.sum() + EXTRA")
    book.edit("illustration.py", "\n\n\n@", "\nfrom ..shared import EXTRA\n\n@")
    book.edit("slide.md", "## Equations", "## Idea\n\n![A](a.png) [Again](S-1?n=2)\n\n## Equations")
    book.edit("book.toml", "\n\n", '\n[manuscripts]\nfirst = "text/book.tex"\n')
    book.write("text/book.tex", LATEX)
    for edit in (data, image, included_file, style_file):
        edit(book, 1)


def prose(book, n):
    book.edit("slide.md", "The first", f"The first (no. {n})")


def placeholder(book, n):
    book.edit("slide.md", "One dot.", f"One dot of {{{{ n * {n} }}}}.")


def title(book, n):
    book.edit("slide.md", "# ", f"# Part {n}: ")


def python(book, n):
    book.edit("illustration.py", "dots(n, 1)", f"dots(n, {n})")


def shared_module(book, n):
    book.write("chapters/one/shared.py", f"{SHARED}EXTRA += {n}\n")


def data(book, n):
    book.write("chapters/one/extra.txt", str(100 * n))


def image(book, n):
    Image.new("L", (n, n)).save(book.path("slide.md").with_name("a.png"))


def settings(book, n):
    book.edit("book.toml", "Sums", f"Sums {n}")


def claims(book, _):
    book.write("chapters/one/sum/claims.txt", "they add up to {total}")


def manuscript(book, n):
    book.write("text/book.tex", LATEX.replace("The house", f"So $1 + 1 = {n + 1}$. The house"))


def included_file(book, n):
    book.write("generated/numbers.tex", str(109 + n))


def style_file(book, n):
    book.write("text/house.sty", rf"\newcommand{{\four}}{{{3 + n}}}")


def template(book, n):
    footer = f"{{% block footer %}}Printing {n}{{% endblock %}}"
    book.write("templates/base.html", f'{{% extends "companion/base.html" %}}{footer}')


def static_file(book, n):
    book.write("static/book.css", f"h1 {{ order: {n} }}")


def add_a_slide(book, n):
    book.write(f"chapters/one/a{n}/illustration.py", PYTHON)
    book.write(
        f"chapters/one/a{n}/slide.md", MARKDOWN.replace("S-1", f"A-{n}").replace("Tri", "Bi")
    )


def drop_a_link(book, _):
    book.edit("slide.md", "![A](a.png) [Again](S-1?n=2)", "![A](a.png)")


def add_a_lab(book, _):
    book.write("chapters/labs/more/lab.md", "# More\n\nOne part.")
    book.write("chapters/labs/more/p1/illustration.py", PYTHON)
    book.write(
        "chapters/labs/more/p1/slide.md", MARKDOWN.replace("S-1", "L-1").replace("Tri", "Quad")
    )


def damage_the_site(book, _):
    (book.out / "one/sum/index.html").write_text("damaged")
    next(book.out.glob("frames/*/*")).unlink()


EDITS = [
    *(prose, placeholder, title, python, shared_module, data, image, settings, claims, manuscript),
    *(included_file, style_file, template, static_file, add_a_slide, drop_a_link, add_a_lab),
    damage_the_site,
]
