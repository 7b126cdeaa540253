import json
import re

import pytest

from tests.support.manuscripts import places, read, shown, unread

TEXTS = {
    '```{r, fig.cap="The `x` of 2"}\nx\n```\n$1^2$': "The x of 2 ¶ 1^2",
    "It is $-$5, or $5-$6.": "It is −5, or $5-$6.",
    "# Sums {#sec-2 .unnumbered}\nText": "Sums ¶ Text",
    "---\ntitle: Part 1\nwidth: 7\n---\nText": "Part 1 ¶ Text",
    "2*3*4, 2**3, 2 * 3 and x_1_b": "2*3*4, 2**3, 2 * 3 and x_1_b",
    "**5** and *2*3*, _7_": "5 and 2*3, 7",
    "是**0.5**的": "是0.5的",
    "2^3^ and H~2~O and 2^3+4^2": "2^3 and H_2 O and 2^3+4^2",
    "is ~~11~~ <del>12</del> 10<!-- 13\n\n14 --> <eos>": "is 10 <eos>",
    "[7 days](a/8.html) and [9]{.w-3} &minus; \\$1 \\[0, 1\\]": "7 days and 9 − $1 [0, 1]",
    "$5 and $6, or 5 $ and 6 $, but $ x^{2} $": "$5 and $6, or 5 $ and 6 $, but x^2",
    "so $$1\n+ 2 ~~~\n~~~ = 3$$ {#eq-4}\nholds": "so 1 + 2 = 3 holds",
    "$$1 < 2$$\n:eqlabel:`eq_3`": "1 < 2",
    "so $3 \\times 4\n- 2 = 10$": "so 3 × 4 − 2 = 10",
    "\\[\n1 = 1 (\\#eq:a2)\n\\]\n\n\\begin{align}\n2 &= 2\n\\end{align}": "1 = 1 ¶ 2 = 2",
    "See :numref:`a1`, {cite}`b2`, @fig-3 and \\@ref(tab:4)": "See � , � , � and �",
    "{math}`2^{3}` {term}`Type 1` {ref}`step 2 <s9>`": "2^3 Type 1 step 2",
    "They add up to\n10. Then stop.": "They add up to 10. Then stop.",
    "1. One\n\n    Still 7.\n2. Two\n   - Three": "One ¶ Still 7. ¶ Two ¶ Three",
    "> Quoted\n> 5\n\n---\n\n[a]: https://example.org/6": "Quoted 5",
    '::: {.callout-tip title="Tip 1"}\nIt is 2.\n:::': "Tip 1 ¶ It is 2.",
    "````{note} A 1\n:class: w2\n3\n```{math}\n:label: e4\n5\n```\n````": "A 1 ¶ 3 ¶ 5",
    "(s1)=\n% 2 + 2 = 5\n:::{figure} f3.png\n:width: 4\n\nOf 6.\n:::": "Of 6.",
    "![Mean of $3$.](a1.png){width=50%}\n:label:`fig_2`": "Mean of 3.",
    '```{r a, fig.cap="Of $\\\\frac{1}{2}$", fig.width=3}\n```': "Of 1⁄2",
    "```{r}\n#| fig-cap: |\n#|  1\n#|  or\n#| fig-alt: 3\n#| tbl-cap: '4'\n```": "1 or ¶ 4",
    "```\n1 * 2 * 3\n```": "1 * 2 * 3",
    "A[^x] b^[2] c.\n\nNext.\n\n[^x]: 1\n\n    More.": "A b c. ¶ 1 ¶ More. ¶ 2 ¶ Next.",
    "[^1]: Early.\n\nA[^1].\n\n[^2]: Never called.\n\nEnd.": "A. ¶ Early. ¶ Never called. ¶ End.",
    "A[^a].\n\n[^a]: B[^b].\n\n[^b]: C[^a].": "A. ¶ B. ¶ C.",
    "|  | b |\n|--|--|\n| 1[^n] | |\n| $P(a|b)$ | 2 | 3 |\n\n[^n]: N": "|b ¶ 1| ¶ P(a|b)|2|3 ¶ N",
    "+---+---+\n| a     |\n+===+===+\n| 1 | 2 |\n| 3 |   |\n+---+---+": "a| ¶ 1 3|2",
    "  a  b\n---  ---\n  1  2\n     3\n\nText": "a|b ¶ 1|2 ¶ |3 ¶ Text",
    "-------\na    b\n---  --\n1    2\nx\n\n3    4\n-------": "a|b ¶ 1 x|2 ¶ 3|4",
    "```{list-table} T\n* - a\n  - b\n* - 1\n  -\n```": "T ¶ a|b ¶ 1|",
    '```{csv-table}\n:header: a, 2020\n:widths: 5, 5\n\n"1,000", 2\n```': "a|2020 ¶ 1,000|2",
    "<table>\n<tr><td>\n\n**1**\n\n</td><td>2</td></tr>\n</table>": "1|2",
}


@pytest.mark.parametrize("source", TEXTS)
def test_markup_is_taken_away(tmp_path, source):
    assert shown(read(tmp_path / "a.qmd", source)) == TEXTS[source]


# Each number is that of its own line.
NUMBERED = """\
---
title: T 2
---
A [link
5](a "b
") 6 `code
7` $x +
8$ <!-- a

--> 10 ^[note
11] 11 $$
12
+ 13
$$ 14

> - 16
>   17[^n]

| a | b |
|---|---|
| c | 21 |

```{r}
#| fig-cap: |
#|   25
```
[^n]: 27
    28

```{tip}
:class: a

33
```
"""


@pytest.mark.parametrize("variant", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_every_numeral_has_its_line(tmp_path, variant):
    found = places(read(tmp_path / "a.RMD", variant(NUMBERED)))
    assert {digits: str(place.line) for digits, place in found.items()} == {
        digits: digits for digits in re.findall(r"\d+", NUMBERED)
    }


def test_headings_have_their_levels(tmp_path):
    manuscript = read(tmp_path / "a.md", "One\n===\n\n### Three ###\n\n```r\n# none\n```")
    assert [(manuscript.text[start], level) for start, level in manuscript.headings] == [
        ("O", 1),
        ("T", 3),
    ]


def test_code_and_pictures_are_recorded_as_unread(tmp_path):
    source = "It is `r m` or $`r m`$ or ![8](a.png).\n\n- a\n\n  ```python\n  f()\n  x = 1\n  ```"
    manuscript = read(tmp_path / "a.Rmd", source)
    assert shown(manuscript) == "It is � or � or �. ¶ a"
    assert unread(manuscript) == [
        *[("a.Rmd", 1, "", "computed when the book is made")] * 2,
        ("a.Rmd", 1, "8", "a picture in a sentence"),
        ("a.Rmd", 7, "x = 1", "code"),
    ]


@pytest.mark.parametrize("unit", ["[a](", "*a ", "$ a", "<!--\n", "^[", "$$\n", "````{note}\n"])
def test_markup_that_never_closes_hides_nothing_after_it(tmp_path, unit):
    assert "7" in read(tmp_path / "a.md", "a\n\n" + unit * 3000 + "\n\n7").text


CELLS = [
    {"cell_type": "markdown", "source": ["It is\n", "11."]},
    {
        "cell_type": "code",
        "source": ["f(22)"],
        "outputs": [
            {"text": ["33\n"]},
            {"data": {"text/plain": ["<Figure 640>"], "image/png": "0"}},
            {"data": {"text/plain": ["44"], "text/html": ["<b>44</b>"]}},
        ],
    },
    {"cell_type": "markdown", "metadata": {"tags": ["remove-cell"]}, "source": ["55"]},
    {"cell_type": "markdown", "source": "---\nAnswer: 66.\n---"},
]


def test_a_notebook_gives_the_lines_of_its_file_or_else_of_the_cell(tmp_path):
    source = json.dumps({"cells": CELLS}, indent=1)
    manuscript, lines = read(tmp_path / "a.ipynb", source), ["", *source.split("\n")]
    assert shown(manuscript) == "It is 11. ¶ 33 ¶ 44 ¶ Answer: 66."
    found = places(manuscript)
    assert str(found.pop("66")).endswith("a.ipynb, cell 4:2")
    assert all(digits in lines[place.line] for digits, place in found.items())
    [(_, line, code, reason)] = unread(manuscript)
    assert (code in lines[line], reason) == (True, "code")
