"""An author's notes in Markdown are for the author alone."""

import re

import pytest

from companion.book.load import load_book
from tests.support.books import MARKDOWN, PYTHON
from tests.support.published import holding

RESULT = "The first {{ n }} numbers\nadd up to {{ total }}."  # lines 11 and 12
STYLES = pytest.mark.parametrize("style", [("{#", "#}"), ("<!--", "-->")], ids=["jinja", "html"])

# Comments stand between « and ».
NOTED = r"""«ZEBRA
- ID: OLD-1
»
# Triangular «ZEBRA» numbers «ZEBRA»

- ID: S-1 «ZEBRA»
«- Kind: ZEBRA»
- From: Section «ZEBRA» 2

## Description «ZEBRA»

One dot.

## Result

The first {{ n }} numbers «ZEBRA `» «ZEBRA $5, {{ nothing }}»
«ZEBRA»
add «ZEBRA

## Idea

ZEBRA» up to **{{ total }}**«ZEBRA».

- one
  «ZEBRA»
- «ZEBRA»
- «ZEBRA»
  two [back«ZEBRA»](S-1)

| a | b «ZEBRA | ZEBRA» |
| - | - |
«| ZEBRA | ZEBRA |»
| 1 | {{ n «ZEBRA» }} |

[//]: # (ZEBRA)
[unused]: https://example.org/ZEBRA

«
## Check

ZEBRA «ZEBRA» ZEBRA $\newcommand{\a}[1]{#1}$
```
»

## Readouts

- Total«ZEBRA: 1»: {{ total }}
«ZEBRA»
- Terms: {{ n }}

## Equations

$$
\newcommand{\twice}[1]{#1 + #1} \twice{a} «ZEBRA $» % ZEBRA
«ZEBRA

»
= {{ n }} % ZEBRA {{ total }}
$$

Also $x «ZEBRA» + y$.
"""
CLEAN = r"""# Triangular numbers

- ID: S-1
- From: Section 2

## Description

One dot.

## Result

The first {{ n }} numbers
add up to **{{ total }}**.

- one
- two [back](S-1)

| a | b |
| - | - |
| 1 | {{ n }} |

## Readouts

- Total: {{ total }}
- Terms: {{ n }}

## Equations

$$
\newcommand{\twice}[1]{#1 + #1} \twice{a}
= {{ n }}
$$

Also $x + y$.
"""


def typed(text, style):
    return text.replace("«", f"{style[0]} ").replace("»", f" {style[1]}")


def meaning(book, text):
    book.path("slide.md").write_text(text, "utf-8")
    document = load_book(book.root).entries[0].document
    parts = {name: part["template"] for name, part in document.parts.items()}
    return document.title, document.id, document.book_sections, parts


@STYLES
def test_a_slide_reads_as_if_its_comments_had_never_been_typed(book, style):
    noted = typed(NOTED.replace("Triangular ", "Triangular\xa0"), style)
    assert meaning(book, noted) == meaning(book, CLEAN)


@STYLES
def test_no_published_byte_holds_a_note(book, style):
    book.path("slide.md").write_text(
        typed(NOTED, style).replace("One dot", "OKAPI {{ n }}"), "utf-8"
    )
    book.write(
        "chapters/labs/l/lab.md", typed("# A lab «ZEBRA»\n\n«ZEBRA»\n\nHello «ZEBRA».", style)
    )
    book.write("chapters/labs/l/p/illustration.py", PYTHON)
    book.write("chapters/labs/l/p/slide.md", typed(NOTED, style).replace("ID: S-1", "ID: L-1"))
    footer = typed("{% block footer %}«ZEBRA {{ book.title }}»{% endblock %}", style)
    book.write("templates/base.html", '{% extends "companion/base.html" %}' + footer)
    status, complaint = book.build()
    assert status == 0, complaint
    assert holding(book, "ZEBRA") == []
    assert {"one/sum/embed.html", "one/sum/S-1.ipynb"} < set(holding(book, "OKAPI"))


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        ("`{# a #}` and ``<!-- ` -->``<!-- b -->", "{# a #} and <!-- ` -->"),
        ("```\n{# a\n\n<!-- b -->\n```\n<!-- c -->", "{# a <!-- b -->"),
        ("- a\n\n  ~~~\n  <!-- b -->\n  ~~~\n  <!-- c -->", "a <!-- b -->"),
        ("> ```\n> <!-- a -->\n\nb <!-- c -->", "<!-- a --> b"),
        (r"\{# a #} \<!-- b --> <!-- c -->", "{# a #} <!-- b -->"),
        ('{{ "<!-- {#" }} a <!-- b -->', "<!-- {# a"),
        ("- a ` <!-- b -->\n- c `", "a ` c `"),
        ("| ` | <!-- a --> ` |\n| - | - |", "` `"),
        ("a {#1 is wrong #} b <!--> c <!-- {# --> d {# <!-- #}", "a b c d"),
        (r"$\frac{{a} <!-- c --> }{{b}}$", "a b"),
    ],
)
def test_what_is_a_comment_and_what_is_text(book, markdown, shown):
    assert book.says(markdown + "\n\n{{ n }}") == f"{shown} 4"


@pytest.mark.parametrize(
    ("markdown", "line", "cause"),
    [
        ("a\nb {# c", 12, "this {# comment is never closed"),
        ("<!-- a\n\n<!-- b -->", 11, "this <!-- comment is never closed"),
        ("{# a\n\n#}\nb {{ totl }}", 14, "no value 'totl'"),
        ("a <!-- b\n\nc --> {{ totl }}", 13, "no value 'totl'"),
        ("{{ totl }} <!-- b\n\nc --> d", 11, "no value 'totl'"),
        ("a <!-- b\n--> [c](S-9)", 12, "leads nowhere"),
        ("$$\na\n<!-- b\n-->\n\\nonsense\n$$", 15, "in an equation"),
        ("<!--\n-->\n\n## Reslt\n\na", 14, "unknown section"),
        ("<!-- a -->\n$\\color{#f00} x$", 12, "in an equation"),
        ("<!-- a -->\n{#1 {{ n }} #}", 12, "cannot tell whether"),
    ],
)
def test_a_message_names_the_line_as_typed(book, markdown, line, cause):
    book.edit("slide.md", RESULT, markdown)
    status, _, complaint = book.show()
    assert (status, complaint.count("error: ")) == (2, 1)
    assert re.search(rf"slide\.md:{line}: .*{re.escape(cause)}", complaint), complaint


def test_a_link_cannot_lead_to_an_id_in_a_comment(book):
    book.path("slide.md").write_text("<!--\n- ID: OLD\n-->\n" + MARKDOWN, "utf-8")
    book.edit("slide.md", "One dot.", "[One](OLD) dot.")
    assert "the link to 'OLD' leads nowhere" in book.show()[2]
