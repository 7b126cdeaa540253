"""Numbers that only steer TeX: lengths, counters and penalties, written without braces."""

import re

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.tokens import Lexeme, is_plain, is_word, typed

UNIT = r"(?:true *)?(?:pt|em|ex|in|cm|mm|pc|bp|sp|mu|px|fil+)"
_NUMBER = re.compile(rf"([-+ ]*)(?:(\d{{1,12}}(?:\.\d*)?|\.\d+|`.?|\"[\dA-F]+) *({UNIT})? ?)?")
_KEYWORD = re.compile(r" *(?:plus|minus|height|width|depth|to|spread|by)(?=[-+\d. ]*(?:\d|\Z))")


def _take(engine: Engine, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """The start of the text ahead, once the macros there are expanded."""
    stream = engine.stream
    while (token := stream.next()) and engine.expand(token):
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
    if found and not found[2]:
        found = _take(engine, _NUMBER)
    signs, digits, unit = found.groups("") if found else ("", "", "")
    if digits and not unit and not found[0].endswith(" "):  # type: ignore[index]
        unit = "pt" if _take(engine, re.compile(f"{UNIT} ?")) else ""
    ahead = stream.peek(past_spaces=False) or " "
    meaning = engine.meanings.get(ahead)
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


def _set_box(engine: Engine, _: Lexeme) -> None:
    quantity(engine)
    engine.stream.accept("=")


REGISTER = Primitive(_register, anywhere=True)
COMMANDS = {
    "parindent parskip baselineskip lineskip textwidth textheight linewidth columnwidth hsize "
    "vsize leftskip rightskip hangindent hangafter tabcolsep arraycolsep arrayrulewidth fboxsep "
    "fboxrule itemsep parsep topsep leftmargin rightmargin labelsep labelwidth itemindent "
    "unitlength columnsep tolerance hbadness vbadness hfuzz vfuzz looseness clubpenalty "
    "widowpenalty hyphenpenalty emergencystretch abovedisplayskip belowdisplayskip spacefactor "
    "paperwidth paperheight medskipamount bigskipamount smallskipamount z@ p@ @ne m@ne "
    "@M": REGISTER,
    "@skip kern mkern mskip penalty raise lower moveleft moveright box copy unhbox unvbox "
    "@plus @minus": Primitive(_assign, anywhere=True),
    "@keywords hrule vrule": Primitive(_keywords, anywhere=True),
    "count dimen skip wd ht dp catcode": Primitive(_numbered, anywhere=True),
    "setbox": Primitive(_set_box, anywhere=True),
    "@quantity": Primitive(lambda engine, _: quantity(engine), anywhere=True),
    "newlength newdimen newskip newcount newbox newsavebox": Primitive(
        _new_register, anywhere=True
    ),
}
