"""Numbers that only steer TeX: lengths, counters and penalties, written without braces."""

import re

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.macros import Macro
from companion.check.manuscript.latex.tokens import Lexeme, is_plain, is_word, typed

UNIT = r"(?:true *)?(?:pt|em|ex|in|cm|mm|pc|bp|sp|mu|px|fil+)"
_NUMBER = re.compile(rf"([-+ ]*)(?:(\d{{1,12}}(?:\.\d*)?|\.\d+|`.?|\"[\dA-F]+) *({UNIT})? ?)?")
_UNIT = re.compile(rf"{UNIT}\b ?")
_NARROW = re.compile(r"-|0?\.\d+ *e[mx]|[0-2]?(?:\.\d*)? *mm|\d?(?:\.\d*)? *pt")
_KEYWORD = re.compile(r" *(?:plus|minus|height|width|depth|to|spread|by)(?=[-+\d. ]*(?:\d|\Z))")


def _expands(engine: Engine, token: Lexeme) -> bool:
    """Not an \\else or the like, which the conditional that is being decided must still find."""
    is_macro = isinstance(engine.meanings.get(token[0]), Macro)
    return (is_macro or token[0] == "\\csname") and engine.expand(token)


def _take(engine: Engine, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """The start of the text ahead, once the macros there are expanded."""
    stream = engine.stream
    while (token := stream.next()) and _expands(engine, token):
        pass
    if not token:
        return None
    found = pattern.match(token[0]) if is_plain(token[0]) else None
    if rest := token[0][found.end() if found else 0 :]:
        stream.pending.append((rest, token[1]))
    return found


def quantity(engine: Engine) -> int | None:
    """Takes a number, a length or a register. Only a whole number has a value."""
    stream = engine.stream
    found = _take(engine, _NUMBER)
    if found and not found[2]:  # a sign, and then perhaps a macro
        found = _take(engine, _NUMBER)
    signs, digits, unit = found.groups("") if found else ("", "", "")
    if found and digits and not unit and found[0][-1] != " " and (apart := _take(engine, _UNIT)):
        unit = apart[0]
    ahead = stream.peek(past_spaces=False) or " "
    meaning = engine.meanings.get(ahead)
    if meaning is _NUMBERED and not unit:
        stream.atom()
        _take(engine, _NUMBER)
        return None
    is_register = meaning is REGISTER or (meaning is None and is_word(ahead) and not digits)
    if not unit and (is_register or ahead in ("\\value", "\\@illegible") or digits == "`"):
        stream.atom()
        if ahead == "\\value":
            stream.argument()
        return None
    return int(digits) * (-1) ** signs.count("-") if digits.isdecimal() and not unit else None


def _assign(engine: Engine, _: Lexeme) -> None:
    engine.stream.accept("=")
    quantity(engine)
    _keywords(engine, _)


def _keywords(engine: Engine, _: Lexeme) -> None:
    while _KEYWORD.match(engine.stream.peek()) and _take(engine, _KEYWORD):
        quantity(engine)


def _register(engine: Engine, token: Lexeme) -> None:
    if re.match(r"=|[-+]?[\d.]", engine.stream.peek(past_spaces=False).lstrip()):
        _assign(engine, token)


def _numbered(engine: Engine, token: Lexeme) -> None:
    quantity(engine)
    _register(engine, token)


def _new_register(engine: Engine, _: Lexeme) -> None:
    name = typed(engine.stream.argument()).strip()
    if name.startswith("\\") and name not in engine.standard:
        engine.scopes.define(name, REGISTER, is_global=True)


def _space(engine: Engine, token: Lexeme) -> None:
    """A wide one parts two equations, where a narrow one only adjusts one."""
    engine.stream.accept("*")
    is_narrow = _NARROW.match(engine.name())
    engine.stream.push([("\\ " if is_narrow else "\\quad", token[1])])


def _set_box(engine: Engine, _: Lexeme) -> None:
    quantity(engine)
    engine.stream.accept("=")


REGISTER = Primitive(_register, anywhere=True)
_NUMBERED = Primitive(_numbered, anywhere=True)
COMMANDS = {
    "parindent parskip baselineskip lineskip textwidth textheight linewidth columnwidth hsize "
    "vsize leftskip rightskip hangindent hangafter tabcolsep arraycolsep arrayrulewidth fboxsep "
    "fboxrule itemsep parsep topsep leftmargin rightmargin labelsep labelwidth itemindent "
    "unitlength columnsep tolerance hbadness vbadness hfuzz vfuzz looseness clubpenalty "
    "widowpenalty hyphenpenalty emergencystretch abovedisplayskip belowdisplayskip spacefactor "
    "paperwidth paperheight medskipamount bigskipamount smallskipamount spaceskip xspaceskip "
    "parfillskip marginparsep marginparwidth dimen@ count@ @tempdima @tempdimb @tempcnta "
    "@tempcntb tw@ z@ p@ @ne m@ne @M": REGISTER,
    "@skip kern mkern mskip penalty moveleft moveright box copy unhbox unvbox "
    "@plus @minus": Primitive(_assign, anywhere=True),
    "@keywords hrule vrule": Primitive(_keywords, anywhere=True),
    "count dimen skip wd ht dp catcode lccode uccode mathcode": _NUMBERED,
    "hspace": Primitive(_space, expands=True),
    "setbox": Primitive(_set_box, anywhere=True),
    "@quantity": Primitive(lambda engine, _: quantity(engine), anywhere=True),
    "newlength newdimen newskip newcount newbox newsavebox": Primitive(
        _new_register, anywhere=True
    ),
}
