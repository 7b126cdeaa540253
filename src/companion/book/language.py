"""What a book's language tag stands for: signs from Unicode's CLDR, and a catalogue of words."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from companion.book import files
from companion.core.language import PLAIN, Locale
from companion.core.problems import Problem
from companion.reads import note_read
from companion.resources import STATIC
from companion.words import CATALOGUE

OWN_WORDS = f"static/{CATALOGUE}"
# Phrases whose keys start so travel in each slide's bundle.
CORE_PHRASES = ("value.", "typed.", "mark.", "field.", "law.", "notebook.")
_ABOUT_THE_FILE = {"language", "plural", "translation"}


class Phrasebook(NamedTuple):
    """`untranslated` counts the phrases that are in English for want of the book's language."""

    phrases: dict[str, Any]
    untranslated: int


def read_words(root: Path, tag: str) -> Phrasebook:
    """English, under our translation if there is one, under the book's own phrases."""
    language = _subtags(tag)[0]
    ours = _read(STATIC / CATALOGUE)
    english = json.loads(ours)
    translation = json.loads(_read(STATIC / CATALOGUE.replace(".", f".{language}.")) or "{}")
    note_read(root / OWN_WORDS)
    theirs = files.read(root, OWN_WORDS) if (root / OWN_WORDS).is_file() else ours
    changes = translation | ({} if theirs == ours else _checked(theirs, english))
    left = english.keys() - changes.keys() - _ABOUT_THE_FILE
    return Phrasebook(english | changes, 0 if language == "en" else len(left))


def locale_of(tag: str, phrases: Mapping[str, Any]) -> Locale:
    said = {key: phrase for key, phrase in phrases.items() if key.startswith(CORE_PHRASES)}
    decimal, group, pair = _signs(tag)
    return {"decimal": decimal, "group": group, "pair": pair, "phrases": said}


@cache
def _signs(tag: str) -> tuple[str, str, str]:
    """Of the longest start of the tag that CLDR knows."""
    subtags = _subtags(tag)
    while subtags and subtags != ["en"]:  # most books need not wait for Babel to load
        import babel

        try:
            known = babel.Locale.parse("_".join(subtags))
        except (ValueError, babel.UnknownLocaleError):
            subtags.pop()
            continue
        symbols = known.number_symbols["latn"]
        return symbols["decimal"], symbols["group"], known.list_patterns["standard"]["2"]
    return PLAIN["decimal"], PLAIN["group"], PLAIN["pair"]


def _subtags(tag: str) -> list[str]:
    return re.split("[-_]", tag.strip().lower())


def _read(path: Path) -> str:
    note_read(path)
    return path.read_text("utf-8") if path.is_file() else ""


def _checked(theirs: str, english: Mapping[str, Any]) -> dict[str, Any]:
    """A book's catalogue need have only the phrases that it changes."""
    try:
        changes = dict(json.loads(theirs))
        for key, phrase in changes.items():
            forms = [phrase["other"], *phrase.values()] if isinstance(phrase, dict) else [phrase]
            places = set(re.findall(r"\{\w+\}", str(english[key])))
            if extra := set(re.findall(r"\{\w+\}", "".join(forms))) - places:
                raise ValueError(f"'{key}' has no value for {min(extra)}")
            if isinstance(phrase, dict) and not isinstance(english[key], dict):
                raise ValueError(f"'{key}' has no count to choose a plural by")
    except (ValueError, TypeError, KeyError) as error:
        cause = f"{type(error).__name__}: {error}"
        remedy, line = "Compare it with the file that it replaces.", getattr(error, "lineno", 1)
        raise Problem(cause, remedy, file=OWN_WORDS, line=line) from None
    return changes
