"""Reads `chapters/book.toml` as people type it, and finds the line of a mistake."""

import re
import tomllib
from pathlib import Path
from typing import Any

from companion.book import files
from companion.core.problems import Problem, suggest

FILE = "chapters/book.toml"
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a [table]",
    list: "a [list]",
}
_BEFORE_VALUE = re.compile(r"^[^=\n]*=[ \xa0]*", re.MULTILINE)
_CURLY_IN_LIST = re.compile(r"""(^[ \t]*|[=\[,][ \t]*)“([^"“”\n]*)”(?=\s*(?:[=,\]#]|$))""")
_CURLY_STRING = re.compile(r"""^([\w "-]+=\s*)[“‘]([^"\n]*)[”’](\s*(?:#.*)?)$""", re.MULTILINE)


def read_toml(root: Path) -> tuple[str, dict[str, Any]]:
    """Its text, for finding lines in, and what it says."""
    text = _BEFORE_VALUE.sub(lambda found: found[0].replace("\xa0", " "), files.read(root, FILE))
    text = _CURLY_STRING.sub(r'\1"\2"\3', text)
    text = "\n".join(map(_straight_quotes, text.split("\n")))
    return text, _parse(text)


def _straight_quotes(line: str) -> str:
    """A line that has straight quotes of its own means its curly ones."""
    return line if '"' in line else _CURLY_IN_LIST.sub(r'\1"\2"', line)


def text_list(text: str, key: str, value: object, table: str = "") -> list[str]:
    items = value if isinstance(value, list) else [value]
    if not items or not all(isinstance(item, str) and item.strip() for item in items):
        remedy = 'Write "text", or a list like ["one", "two"]. Put a name with a dot in quotes.'
        raise mistake_at(text, key, f"'{key}' is not text or a list of texts", remedy, table)
    return [str(item).strip() for item in items]


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        number = re.search(r"\d+", place)
        line = int(number[0]) if number else len(text.splitlines())
        remedy = 'A line reads key = "text" or key = 5.'
        raise Problem(cause, remedy, file=FILE, line=line) from None


def checked_table(
    text: str,
    typed: dict[str, Any],
    kinds: dict[str, type],
    name: str = "",
    required: tuple[str, ...] = (),
) -> dict[str, Any]:
    table = {}
    for key, value in typed.items():
        known = key.lower()
        if known not in kinds:
            raise mistake_at(text, key, f"unknown key '{key}'", suggest(key, kinds), name)
        if known in table:
            raise mistake_at(text, key, f"'{known}' is set twice", "Keep one.", name)
        if type(value) is not kinds[known]:
            remedy = f"Make it {_KINDS[kinds[known]]}."
            raise mistake_at(text, key, f"'{key}' has the wrong type", remedy, name)
        table[known] = value
    for key in required:
        if key not in table:
            raise mistake_at(text, name, f"'{key}' is missing", f"Add it, as {_KINDS[kinds[key]]}.")
    return table


def mistake_at(text: str, key: str, cause: str, remedy: str, table: str = "") -> Problem:
    """tomllib keeps no positions, so look for the key below its table's header."""
    position = 0
    for word in filter(None, (table, key)):
        pattern = re.compile(rf'^[ \t]*(\[[^\]\n]*)?"?{re.escape(word)}"?\s*[=\].]', re.MULTILINE)
        if found := pattern.search(text, position):
            position = found.start()
    return Problem(cause, remedy, file=FILE, line=text.count("\n", 0, position) + 1)
