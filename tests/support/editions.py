"""One text, typeset in several ways and exported to each format, as a publisher would."""

import re
import subprocess
from pathlib import Path

from tests.support.reader import ROOT

PUBLISHED = ROOT.parent / "shared" / "book"
SOURCES = {"ours": sorted((ROOT / "manuscript").glob("*.md"))}
if PUBLISHED.is_dir():
    SOURCES["published"] = sorted(PUBLISHED.glob("*.txt"))
FORMATS = ("html", "epub", "docx", "tex", "pdf")

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_OPERAND = rf"(?:\({_NUMBER}(?: \+ {_NUMBER})?\)|{_NUMBER})(?:\^\d|/\d)?"
_EXPRESSION = rf"(?<![\w^/.,(-])(?:{_OPERAND})(?: [-+x/=] {_OPERAND})+(?![\w^/])"
_PAGE = """<style>body { font: 11pt serif; hyphens: auto; text-align: justify }
@page { size: A5; margin: 2cm;
  @top-center { content: "Symmetry" } @bottom-center { content: counter(page) } }
</style>"""


def text_of(source):
    return "\n\n".join(path.read_text("utf-8") for path in SOURCES[source])


def _in_prose(*rules):
    """Applies (pattern, replacement) pairs outside the text's own equations."""

    def restyle(text):
        for pattern, replacement in rules:
            parts = re.split(r"(\$[^$\n]+\$)", text)
            parts[::2] = [re.sub(pattern, replacement, part) for part in parts[::2]]
            text = "".join(parts)
        return text

    return restyle


def _tex(found):
    tex = found[0].replace(" x ", r" \times ").replace("sqrt(4)", r"\sqrt{4}")
    tex = re.sub(r"(?<=\d),(?=\d{3})", "{,}", tex)
    return "$" + re.sub(r"(?<![\d}])(\d+)/(\d+)", r"\\tfrac{\1}{\2}", tex) + "$"


_SIGN = r"(?<![\w)-])-(?=\d)"
_THOUSANDS = r"(?<=\d),(?=\d{3})"
STYLES = {
    "as typed": lambda text: text,
    "typeset": _in_prose(
        (_SIGN, "−"),
        (r"(?<=\d) x (?=[\d(])", " × "),
        (r"\^(\d)", lambda found: found[1].translate(_RAISED)),
        (r"(?<=\d)\sdegrees?", "°"),
        (r"\b1/2\b", "½"),
        (_THOUSANDS, "\u2009"),
        ("fi", "ﬁ"),
        (r"(?<=[a-z]{3})(?=tion|ing\b)", "\xad"),
    ),
    "word processor": _in_prose(
        (_SIGN, "–"),
        (_THOUSANDS, "\xa0"),
        (r"(?<=\d) (?=[a-z]{2})", "\xa0"),
        (r"(?<=\d)\^(\d)", r"<sup>\1</sup>"),
        (r"\b1 place", "one place"),
        (r"\b60 degrees", "sixty degrees"),
        (r"\b36\sweights", "thirty-six weights"),
        (r"needs 6\xa0400", "needs 6.4 × 10<sup>3</sup>"),
        (r"length is still 2", "length is still 200%"),
    ),
    "equations": _in_prose(
        (r"sqrt\(4\) = 2", _tex),
        (r"-?0\.5 \+ 0\.5i|-1i", _tex),
        (_EXPRESSION, _tex),
        (r"(?<![\w)])\(-?[\d.]+(?:, -?[\d.]+)+\)", _tex),
        (r"(?<![\w/(])\d+/\d+(?![\w)])", _tex),
        (r"(?<![\w-])(-?\d+)\sdegrees", r"$\1^\\circ$"),
        (r"(?<=is )\d+\.\d+", _tex),
    ),
}

with_decimal_commas = _in_prose((r"(?<=\d)[.,](?=\d)", lambda found: ",."[found[0] == ","]))

reworded = _in_prose(
    ("length is still", "length is then still"),
    ("their mean is", "their mean comes to"),
    ("points along", "points straight along"),
    ("Sliding by", "Sliding it by"),
    ("sum of squares is", "sum of the squares equals"),
    ("maximum stays", "maximum stays at"),
    ("both times", "on both times round"),
    ("a saving of", "an overall saving of"),
    (r"add\s+up to", "all add to"),
    ("Number of items", "The number of listed items"),
    ("Dense layer weights", "Dense-layer weight count"),
    ("Raw measurement:", "Raw measurement here:"),
)


def export(text, path: Path, browser=None):
    """`text` is CommonMark. A PDF needs a `browser`, and gets running heads and page numbers."""
    if path.suffix in (".txt", ".md", ".qmd"):
        path.write_text(text, encoding="utf-8")
        return path
    if path.suffix == ".pdf":
        page = browser.new_page()
        page.set_content(f'<html lang="en">{_PAGE}{_pandoc(text, "--to", "html")}')
        page.pdf(path=path, prefer_css_page_size=True)
        page.close()
        return path
    if path.suffix in (".docx", ".tex"):  # these writers would drop a raw <sup>
        text = re.sub(r"<sup>(\d)</sup>", r"^\1^", text.replace("^", "\0")).replace("\0", "^")
    _pandoc(text, "--standalone", "--toc", "--metadata", "title=Symmetry", "--output", path)
    return path


def _pandoc(text, *options):
    raised = "+superscript" if re.search(r"\^\d\^", text) else ""
    command = ["pandoc", "--from", f"commonmark+tex_math_dollars{raised}", "--mathml", *options]
    return subprocess.run(
        command, input=text, capture_output=True, check=True, encoding="utf-8"
    ).stdout
