"""Numbers, units, raised text and accents that are written with commands."""

import re
import unicodedata
from functools import partial

from companion.check.manuscript.flow import MAX_SCRIPT
from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.symbols import ACCENTS, UNIT_PREFIXES, UNITS
from companion.check.manuscript.latex.tokens import INLINE, Lexeme, is_plain, split, typed

_WORDS = re.compile(r"(?<![\\\w])(?:[^\W\d_]| )+")
_SCIENTIFIC = re.compile(r"(.*?)[eEdD]([-+]?\d+)")


def _number(engine: Engine, token: Lexeme) -> None:
    """siunitx takes a comma for the decimal point, and ignores spaces."""
    tokens = engine.stream.argument()
    source = re.sub(r"\\,| ", "", typed(engine.expanded(tokens)).replace("\\pm ", "±"))
    source = source.replace(",", ".").replace("+-", "±")
    if "\\" in source:
        engine.stream.push([("\\ensuremath", token[1]), ("{", token[1]), *tokens, ("}", token[1])])
        return
    if found := _SCIENTIFIC.fullmatch(source):
        factor = f"({found[1]})" if "±" in found[1] else found[1]
        factor += "\\times" * bool(factor.strip("-+"))
        source = f"\\ensuremath{{{factor} 10^{{{found[2]}}}}}"
    engine.stream.push(split(source, tokens[0][1] if tokens else token[1]))


def _unit(engine: Engine, token: Lexeme) -> None:
    source = _spelled_unit([text for text, _ in engine.stream.argument()])
    if engine.in_maths or "^" in source or "\\" in source:
        source = _WORDS.sub(r"\\text{\g<0>}", source)
        source = f"\\ensuremath{{{source}}}"
    engine.stream.push(split(source, token[1]))


def _spelled_unit(texts: list[str]) -> str:
    r"""J s for \joule\second or J.s. What follows \per comes last, after a slash."""
    above, below, prefix, power = [""], list[str](), "", ""
    side = latest = above
    for text in texts:
        name = text.removeprefix("\\")
        if name == text or not name.isalpha():
            literal = re.sub(r"[.~]|\\,", " ", text)
            latest[-1] += f" {prefix}{literal.lstrip()}" if prefix else literal
            prefix = ""
        elif name == "per":
            side = below
        elif name in UNIT_PREFIXES:
            prefix = UNIT_PREFIXES[name]
        elif name in ("square", "cubic"):
            power = "^2" if name == "square" else "^3"
        elif name in ("squared", "cubed", "tothe", "cdot"):
            latest[-1] += {"squared": "^2", "cubed": "^3", "tothe": "^", "cdot": " "}[name]
        elif name in UNITS or not name.startswith(("math", "text")):
            side.append(prefix + UNITS.get(name, name) + power)
            latest, side, prefix, power = side, above, "", ""
    divisor = f"({' '.join(below)})" if len(below) > 1 else "".join(below)
    return " ".join(" ".join(above).split()) + f"/{divisor}" * bool(below)


def _script(engine: Engine, token: Lexeme, sign: str) -> None:
    """The letters of 4th stay plain, and so does a passage in raised type."""
    tokens, place = engine.stream.argument(), token[1]
    text = engine.spelled(tokens)
    if len(text) <= MAX_SCRIPT and (sign == "_" or not text.isalpha()):
        tokens = [*split(f"\\ensuremath{{{sign}{{", place), *tokens, *split("}}", place)]
    engine.stream.push(tokens)


def _raised(engine: Engine, token: Lexeme) -> None:
    """A box of digits that is shifted beside a word or number is its power or index."""
    shift, tokens = engine.name(), engine.stream.argument()
    digits = "".join(text for text, _ in tokens if is_plain(text)).strip()
    is_script = re.search("[1-9]", shift) and re.fullmatch(r"[-−]?\d+", digits)
    command = "\\textsubscript" if shift.startswith("-") else "\\textsuperscript"
    command = command if is_script and (engine.in_maths or engine.page.is_in_a_word) else "\\mbox"
    engine.stream.push([(command, token[1]), ("{", token[1]), *tokens, ("}", token[1])])


def _accent(engine: Engine, token: Lexeme, mark: str) -> None:
    tokens = engine.expanded(engine.stream.argument())
    if not typed(tokens).strip():  # over nothing it is a character, as in 2\^{}3
        tokens = [(INLINE + token[0][1:], token[1])]
    elif is_plain(text := tokens[0][0].replace("ı", "i")) and text[0].isalpha():
        tokens[0] = unicodedata.normalize("NFC", text[0] + mark + text[1:]), tokens[0][1]
    else:  # over a digit it may mark a recurring decimal
        tokens = [("\\@doubt", token[1]), *tokens, ("\\@doubt", token[1])]
    engine.stream.push(tokens)


COMMANDS = {
    "@number": Primitive(_number, expands=True),
    "@raised": Primitive(_raised, expands=True),
    "@unit": Primitive(_unit, expands=True),
    "textsuperscript": Primitive(partial(_script, sign="^"), expands=True),
    "textsubscript": Primitive(partial(_script, sign="_"), expands=True),
    **{name: Primitive(partial(_accent, mark=mark)) for name, mark in ACCENTS.items()},
}
