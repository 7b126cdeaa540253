"""TeX mathematics as MathML. Whatever is malformed or unknown spoils only what it touches."""

import re
from functools import lru_cache
from string import ascii_letters
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from companion.check.manuscript.mathml import new_element
from companion.core.reading.keys import ILLEGIBLE

MAX_DEPTH = 50
_BARS = ("\\over", "\\choose")
_TOKEN = re.compile(
    r"\\(?:begin|end)\s*\{[^{}]*\}|\\[a-zA-Z]+\*?|\\.|%(?<=\s%)[^\n]*|\d+|\s+|.", re.DOTALL
)
_LENGTH = r"\s*-?[\d.]+\s*[a-z]{2}"
# Each letter is an argument: s a sum, t text, - unseen, and [ an unseen one that may be left out.
_WRAPPERS = {
    "s": """mathrm mathbf mathit mathsf mathtt mathnormal boldsymbol bm pmb boxed ensuremath smash
        mathop mathrel mathbin mathord mathclap mathllap mathrlap operatorname lefteqn underline
        substack shoveleft shoveright underbrace overbrace num""",
    "t": """text textrm textbf textit textsf texttt textnormal textup textsc textsl emph mbox hbox
        fbox si unit""",
    "[-s": "textcolor colorbox",
    "-t": "raisebox",
    "--s": "multicolumn",
    "[-": "color label hspace vspace phantom hphantom vphantom index cline noalign",
    "[--": "rule",
    "": """displaystyle textstyle scriptstyle scriptscriptstyle nonumber notag limits nolimits rm bf
        it sf tt cal hline hfill strut mathstrut allowbreak relax protect tiny small footnotesize
        scriptsize normalsize large Large big Big bigg Bigg bigl Bigl biggl Biggl bigr Bigr biggr
        Biggr bigm middle qedhere displaybreak ! / - @""",
}
_ARGUMENTS = {f"\\{name}": kinds for kinds, names in _WRAPPERS.items() for name in names.split()}
_FRACTIONS = ("frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac")
_ACCENTS = "hat widehat bar overline tilde widetilde vec dot ddot check breve overrightarrow"
_ALPHABETS = ("mathbb", "mathcal", "mathfrak", "mathscr")
_MATRICES = {"p": "()", "b": "[]", "v": "||", "B": "{}", "V": "‖‖"}
_WITH_COLUMNS = ("array", "tabular", "subarray", "alignat", "alignedat")
_CHARACTERS = {"-": "−", "*": "∗", "'": "′", "\\{": "{", "\\}": "}", "\\textminus": "−"}
_SPACES = {"~": "0.3em", "\\ ": "0.3em", "\\\n": "0.3em"}
_library = LatexToMathML(fancy_error=False).convert_with_local_state


def _grouped(items: list[Element]) -> Element:
    return items[0] if len(items) == 1 else new_element("mrow", *items)


def _leaf(character: str) -> Element:
    return new_element(
        "mi" if character.isalpha() else "mo", text=_CHARACTERS.get(character, character)
    )


_LEAVES = {
    character: _leaf(character) for character in (*ascii_letters, *"+=()[]./|<>", *_CHARACTERS)
}


def _is_comment(token: str) -> bool:
    return token[0] == "%" and len(token) > 1


@lru_cache(maxsize=2048)
def _symbol(command: str) -> Element | None:
    """What a command without arguments stands for, such as α, sin or a space."""
    try:
        found = fromstring(_library(f"{{{command}}}", displaystyle=False))
    except (LatexError, ParseError):
        return None
    text = "".join(found.itertext()).replace("\u2061", "")
    if not text:
        return next(found.iter("mspace"), None)
    return new_element("mi" if text.isalpha() else "mo", text=text)


class Converter:
    """`digits` lists each run of digits that is seen, with the line ends that came before it."""

    def __init__(self, tex: str) -> None:
        self.tokens = _TOKEN.findall(tex)[::-1]
        self.digits: list[tuple[str, int]] = []
        self.labels: list[Element] = []
        self.line_ends = self.depth = 0

    def math(self) -> Element:
        body = self.table(())
        for label in self.labels:
            body = new_element("mrow", body, new_element("mspace", width="1em"), label)
        return new_element("math", body)

    def take(self) -> str:
        token = self.tokens.pop() if self.tokens else ""
        self.line_ends += token.count("\n")
        return token

    def peek(self) -> str:
        while self.tokens and self.tokens[-1].isspace():
            self.take()
        return self.tokens[-1] if self.tokens else ""

    def table(self, closers: tuple[str, ...], always: bool = False) -> Element:
        rows = [[self.row(closers)]]
        while (token := self.take()) in ("&", "\\\\", "\\cr"):
            if token != "&":
                rows.append([])
                if re.match(rf"\[{_LENGTH}\]", "".join(self.tokens[:-12:-1])):
                    self.optional()
            rows[-1].append(self.row(closers))
        if len(rows) == len(rows[0]) == 1 and not always:
            return rows[0][0]
        return new_element("mtable", *(new_element("mtr", *cells) for cells in rows))

    def row(self, closers: tuple[str, ...]) -> Element:
        items: list[Element] = []
        while (token := self.peek()) not in ("", "&", "\\\\", "\\cr") and token not in closers:
            if token in _BARS:
                self.take()
                below = self.row((*closers, *_BARS))
                items = [self.fraction(token[1:], new_element("mrow", *items), below)]
            elif token in ("^", "_"):
                self.take()
                base = items.pop() if items else new_element("mrow")
                items.append(new_element("msup" if token == "^" else "msub", base, self.argument()))
            else:
                items += self.atom()
        return _grouped(items)

    def fraction(self, name: str, above: Element, below: Element) -> Element:
        if name != "choose":
            return new_element("mfrac", above, below)
        return self.fenced("()", new_element("mfrac", above, below, linethickness="0"))

    def fenced(self, fences: str, inner: Element) -> Element:
        opening, closing = (new_element("mo", text=fence) for fence in fences)
        return new_element("mrow", opening, inner, closing)

    def argument(self) -> Element:
        if self.peek().isdecimal() and len(self.tokens[-1]) > 1:  # \frac12
            self.tokens[-1:] = [self.tokens[-1][1:], self.tokens[-1][0]]
        return _grouped(self.atom())

    def optional(self) -> Element | None:
        if self.peek() != "[":
            return None
        self.take()
        return self.table(("]",))

    def unseen(self, optional: bool = False) -> None:
        count = len(self.digits)
        self.optional() if optional else self.argument()
        del self.digits[count:]

    def atom(self) -> list[Element]:
        token = self.take()
        if token in _LEAVES:
            return [_LEAVES[token]]
        self.depth += 1
        found = (
            self.meaning(token) if self.depth < MAX_DEPTH else [new_element("mi", text=ILLEGIBLE)]
        )
        self.depth -= 1
        return found

    def meaning(self, token: str) -> list[Element]:
        if token.isdecimal():
            self.digits.append((token, self.line_ends))
            return [new_element("mn", text=token)]
        if token == "{":
            return [self.table(("}",))]
        if token in ("}", "$", "") or token.startswith("\\end") or _is_comment(token):
            return []
        if token == "," and re.match(r"\s+(?!0\d\d)", "".join(self.tokens[:-3:-1])):
            return [new_element("mo", text=","), new_element("mspace", width="0.3em")]  # 3, 100
        if token in _SPACES:
            return [new_element("mspace", width=_SPACES[token])]
        if token[0] != "\\":
            return [_leaf(token)]
        if token.startswith("\\begin"):
            return [self.environment(token.partition("{")[2].rstrip("*}"), token)]
        return self.command(token.rstrip("*"))

    def environment(self, name: str, beginning: str) -> Element:
        if name in _WITH_COLUMNS:
            self.unseen(optional=True)
            self.unseen()
        elif name.endswith("matrix") and "*" in beginning:
            self.unseen(optional=True)
        table = self.table((beginning.replace("begin", "end", 1),), always=True)
        if name.endswith("matrix") and name[0] in _MATRICES:
            return self.fenced(_MATRICES[name[0]], table)
        return self.fenced("{}", table) if name.endswith("cases") else table

    def command(self, token: str) -> list[Element]:
        name = token[1:]
        if token in _ARGUMENTS:
            return self.wrapped(token)
        if name in _FRACTIONS or name.endswith("binom"):
            kind = "choose" if name.endswith("binom") else name
            return [self.fraction(kind, self.argument(), self.argument())]
        if name == "sqrt":
            index, inner = self.optional(), self.argument()
            return [
                new_element("msqrt", inner) if index is None else new_element("mroot", inner, index)
            ]
        if name in ("left", "right"):
            return [] if self.peek() == "." and self.take() else self.atom()
        if name in ("overset", "stackrel", "underset"):
            mark = self.argument()
            return [new_element("munder" if "under" in name else "mover", self.argument(), mark)]
        if name in _ACCENTS.split():
            return [new_element("mover", self.argument(), new_element("mo", text="ˆ"))]
        if name in _ALPHABETS:
            letter = self.argument()
            return [
                new_element("merror", letter) if "".join(letter.itertext()).isdigit() else letter
            ]
        if name == "tag":
            count = len(self.digits)
            self.labels.append(self.fenced("()", self.argument()))
            del self.digits[count:]
            return []
        if name == "pmod":
            parts = new_element("mtext", text="mod "), self.argument()
            return [
                new_element("mspace", width="1em"),
                self.fenced("()", new_element("mrow", *parts)),
            ]
        if (symbol := _symbol(token)) is not None:
            return [symbol]
        arguments = []
        while self.tokens and self.tokens[-1] == "{":
            arguments.append(self.argument())
        return [new_element("merror", *arguments, text=ILLEGIBLE)]

    def wrapped(self, token: str) -> list[Element]:
        found = []
        for kind in _ARGUMENTS[token]:
            if kind in "[-":
                self.unseen(optional=kind == "[")
            else:
                found.append(self.text() if kind == "t" else self.argument())
        if token.endswith("brace") and self.peek() in ("^", "_"):  # its caption is no index
            self.take()
            self.labels.append(self.argument())
        if token == "\\hspace":
            return [new_element("mspace", width="0.3em")]
        if found and len(word := "".join(found[0].itertext())) > 1 and word.isalpha():
            return found if "t" in _ARGUMENTS[token] else [new_element("mi", text=word)]
        return found

    def text(self) -> Element:
        """Words, in which spaces count and $…$ is mathematics again."""
        if self.peek() != "{":
            return self.argument()
        self.take()
        items, words = [], ""
        while self.tokens and self.tokens[-1] != "}":
            token = self.tokens[-1]
            if token[0] in "\\${":
                inner = self.atom() + ([self.table(("$",))] if token == "$" else [])
                items += [new_element("mtext", text=words), *inner]
                words = ""
            else:
                self.digits += [(token, self.line_ends)] * token.isdecimal()
                words += self.take().replace("~", " ")
        self.take()
        return new_element("mrow", *items, new_element("mtext", text=words))
