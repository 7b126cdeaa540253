"""Compiles Markdown once, to HTML with its Jinja tags passed through untouched."""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_inline_dollar

from companion.book.comments import HOW_TO_COMMENT, Uncommented
from companion.book.references import References
from companion.core.problems import Problem
from companion.core.slide import Part
from companion.core.worked import syntax

_TAG = re.compile(r"\{\{((?!\{\{).)*?\}\}|\{%((?!\{%).)*?%\}", re.DOTALL)
# In an equation the spaces tell a placeholder from TeX's own braces, as in \frac{{a}}{b}.
_TAG_IN_MATH = re.compile(r"\{\{ [^{}]+ \}\}")
# Double braces that no command, ^ or _ takes as its argument do nothing in TeX.
_TIGHT_TAG = re.compile(r"(\\[A-Za-z]+ *|[\^_] *|(?<=[}\]]) *)?(\{+)\{ ?([^\W\d]\w*) ?\}\}")
_WORKED = re.compile(rf"\{{\{{ +{syntax.NAME}\((?!.*\belse\b)")
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")
_HELD_BAR = "\ue000"  # stands for a filter's |, which would otherwise end a table's cell

_InlineRule = Callable[[StateInline, bool], bool]
_to_mathml = LatexToMathML(fancy_error=False).convert_with_local_state


def _tag_rule(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(("{{", "{%"), state.pos):
        return False
    found = _TAG.match(state.src, state.pos)
    text = found[0] if found else state.src[state.pos :].partition("\n")[0]
    if not silent:
        state.push("tag" if found else "open_tag", "", 0).content = text
    state.pos += len(text)
    return True


def _stray_comment_rule(state: StateInline, silent: bool) -> bool:
    """Comments are gone by now. Whatever still looks like one may be private all the same."""
    if not state.src.startswith(("{#", "<!--"), state.pos):
        return False
    if not silent:
        state.push("stray_comment", "", 0).content = state.src[state.pos :].partition("\n")[0]
    state.pos += 2
    return True


def _stray_dollar_rule(state: StateInline, silent: bool) -> bool:
    """Reached only where no equation matched. A price, as in $5, is left as text."""
    if state.src[state.pos] != "$" or state.src[state.pos + 1 : state.pos + 2].isdigit():
        return False
    if not silent:
        state.push("open_math", "", 0)
    state.pos += 1
    return True


def _with_line(rule: _InlineRule) -> _InlineRule:
    """Inline tokens have no position of their own; note how far into the paragraph they are."""

    def located(state: StateInline, silent: bool) -> bool:
        start = state.pos
        matched = rule(state, silent)
        if matched and not silent:
            state.tokens[-1].meta["lines_in"] = state.src.count("\n", 0, start)
        return matched

    return located


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True})
    parser.enable(["smartquotes", "table"]).use(
        dollarmath_plugin, allow_labels=False, allow_blank_lines=False
    )
    math = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
    parser.inline.ruler.at("math_inline", _with_line(math))
    parser.inline.ruler.after("math_inline", "stray_dollar", _with_line(_stray_dollar_rule))
    parser.inline.ruler.before("math_inline", "tag", _with_line(_tag_rule))
    parser.inline.ruler.before("tag", "stray_comment", _with_line(_stray_comment_rule))
    return parser


_PARSER = _parser()


def parse(source: Uncommented, references: References) -> list[Token]:
    """Every token comes back with `meta["line"]`, and links and images resolved."""
    tokens = _PARSER.parse(_TAG.sub(lambda tag: tag[0].replace("|", _HELD_BAR), source.text))
    for block in tokens:
        row = first_row = block.map[0] if block.map else 0
        _place(block, source, row)
        for child in block.children or []:
            if "lines_in" in child.meta:
                row = first_row + child.meta["lines_in"]
            _place(child, source, row)
            row += child.content.count("\n") + child.type.endswith("break")
            line = child.meta["line"]
            if child.type == "link_open":
                child.attrs["href"] = references.link(str(child.attrs["href"]), line)
            elif child.type == "image" and (part := references.part(str(child.attrs["src"]))):
                child.type, child.content = "part", part
            elif child.type == "image":
                child.content = references.image(str(child.attrs["src"]), child.content, line)
                child.type = "html_inline"
    return tokens


def _place(token: Token, source: Uncommented, row: int) -> None:
    """Notes the file's line for each line of the token."""
    token.content = token.content.replace(_HELD_BAR, "|")
    texts = str(token.attrs.get("href", token.content)).split("\n")
    token.meta["lines"] = [source.line(row + index, text) for index, text in enumerate(texts)]
    token.meta["line"] = line = token.meta["lines"][0]
    if token.type == "stray_comment" or (token.type[:4] == "math" and "<!--" in token.content):
        cause = f"cannot tell whether '{token.content.strip()[:40]}' is a comment"
        raise Problem(cause, HOW_TO_COMMENT, line=line)


def tight_placeholders(tokens: list[Token]) -> Iterator[tuple[int, str]]:
    """The line and name of each {{x}} in an equation that seems meant to be {{ x }}."""
    for token in (each for block in tokens for each in block.children or [block]):
        for row, tex in enumerate(token.content.split("\n") if token.type[:4] == "math" else ()):
            for found in _TIGHT_TAG.finditer(_TAG_IN_MATH.sub("0", tex)):
                taker, braces, name = found.groups()
                if len(braces) > (taker is not None):
                    yield token.meta["lines"][row], name


class Compiler:
    """Renders the tokens of one section. Tags wait as NUL, which Markdown never lets through."""

    def __init__(self) -> None:
        self._tags: list[tuple[str, int]] = []

    def blocks(self, tokens: list[Token]) -> str:
        for index, token in enumerate(tokens):
            if token.type == "math_block":
                token.type, token.content = "html_block", self._math(token, display=True)
            elif token.children:
                if _only_statements(token.children):
                    for wrapper in _wrappers(tokens, index):
                        wrapper.hidden = True
                self._resolve(token.children)
        return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))

    def inline(self, children: list[Token]) -> str:
        self._resolve(children)
        return str(
            _PARSER.renderer.render(
                [Token("inline", "", 0, children=children)], _PARSER.options, {}
            )
        )

    def part(self, html: str, first_line: int) -> Part:
        """Each tag starts a new line of the template, inside its braces where it prints nothing."""
        inert = html.strip().replace("{", "&#123;").replace("\n", "&#10;").split("\0")
        template = inert[0]
        for (tag, _), following in zip(self._tags, inert[1:], strict=True):
            opening = 3 if tag[2] in "+-" and tag[3].isspace() else 2
            template += f"{tag[:opening]}\n{tag[opening:]}{following}"
        return {"template": template, "lines": [first_line] + [line for _, line in self._tags]}

    def _resolve(self, children: list[Token]) -> None:
        for token in children:
            line = token.meta["line"]
            if token.type == "tag":
                token.type, token.content = "html_inline", self._hold(token.content, line)
            elif token.type.startswith("math_inline"):
                token.content = self._math(token, display=token.type.endswith("double"))
                token.type = "html_inline"
            elif token.type == "open_tag":
                remedy = "Close {{ with }} and {% with %}, in the same paragraph."
                raise Problem(f"'{token.content[:40]}' is never closed", remedy, line=line)
            elif token.type == "open_math":
                remedy = r"Write $x$ with no space inside the signs, or \$ for a dollar."
                raise Problem("this $ has no partner", remedy, line=line)

    def _hold(self, tag: str, line: int) -> str:
        if '"' not in tag and "'" not in tag:
            tag = tag.translate(_STRAIGHT_QUOTES)
        self._tags.append((tag.replace("\n", " "), line))
        return "\0"

    def _math(self, token: Token, display: bool) -> str:
        def line_at(text: str, position: int) -> int:
            return int(token.meta["lines"][text.count("\n", 0, position)])

        tags = list(_TAG_IN_MATH.finditer(token.content))
        numbers = iter(range(len(tags)))
        tex = _TAG_IN_MATH.sub(lambda _: rf"\text{{placeholder{next(numbers)}}}", token.content)
        try:
            mathml = _to_mathml(tex, displaystyle=display)
        except LatexError as error:
            position, _, cause = str(error).partition(": ")
            line = line_at(tex, _leading_number(position))
            raise Problem(
                f"in an equation: {cause or error}", "Correct the TeX.", line=line
            ) from None

        # By number, since MathML puts a subscript before a superscript however they were typed.
        def restore(found: re.Match[str]) -> str:
            tag = tags[int(found[1])]
            text, line = tag[0], line_at(token.content, tag.start())
            if _WORKED.match(text):  # it brings its own fractions and roots
                held = self._hold(text.replace(syntax.NAME, syntax.IN_MATHS, 1), line)
                return f"<mrow>{held}</mrow>"
            # Only its value can tell whether it is a number or a matrix.
            return self._hold(f"{{{{ ({text[2:-2]}) | {syntax.AS_MATHS} }}}}", line)

        mathml = re.sub(r"<mtext>placeholder(\d+)</mtext>", restore, mathml)
        return f'<span class="equation">{mathml}</span>' if display else mathml


def _leading_number(text: str) -> int:
    found = re.match(r"\d+", text)
    return int(found[0]) if found else 0


def _wrappers(tokens: list[Token], index: int) -> list[Token]:
    """Statements that stand alone may enclose whole paragraphs, or whole rows of a table."""
    if tokens[index - 1].type == "paragraph_open":
        return [tokens[index - 1], tokens[index + 1]]
    if tokens[index - 2].type != "tr_open":
        return []
    row = list(takewhile(lambda token: token.type != "tr_close", tokens[index + 1 :]))
    alone = not any(token.content for token in row)
    return tokens[index - 2 : index + len(row) + 2] if alone else []


def _only_statements(children: list[Token]) -> bool:
    return all(
        token.type == "softbreak" or (token.type == "tag" and token.content.startswith("{%"))
        for token in children
    )
