"""`chapters/book.toml`."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.book.colours import PALETTE, Colour
from companion.book.language import OWN_WORDS, locale_of, read_words
from companion.book.sections import HEADED
from companion.book.toml import FILE as FILE
from companion.book.toml import checked_table, mistake_at, read_toml, text_list
from companion.core.language import Locale
from companion.core.problems import Problem, suggest

LANGUAGE_TAG = r"[A-Za-z]{2,3}([-_]\w+)*"

_BOOK_KEYS: dict[str, type] = {
    "title": str,
    "summary": str,
    "edition": str,
    "language": str,
    "url": str,
    "colours": dict,
    "manuscripts": dict,
    "false_sums": list,
    "errata": list,
    "packages": list,
    "headings": dict,
    "chapters": dict,
}
_CHAPTER_KEYS: dict[str, type] = {"number": int, "title": str, "summary": str}
_MANUSCRIPT_KEYS: dict[str, type] = {"files": list, "title": str, "about": str, "public": bool}
_ERRATUM_KEYS: dict[str, type] = dict.fromkeys(
    ("edition", "illustration", "where", "printed", "correct", "note"), str
)
_ERRATUM_HEADER = re.compile(r'^[ \t]*\[\[[ \t"]*errata[ \t"]*\]\]', re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True)
class ChapterConfig:
    folder: str
    number: int
    title: str
    summary: str


@dataclass(frozen=True)
class ManuscriptConfig:
    """`title` and `about` tell readers what this text is. More is quoted of a `public` one."""

    files: list[str]
    title: str
    about: str = ""
    public: bool = False


@dataclass(frozen=True)
class KnownErratum:
    """`where` is the claim, label or sum. An empty `edition` or `illustration` stands for any."""

    line: int
    where: str
    printed: str
    correct: str
    edition: str = ""
    illustration: str = ""
    note: str = ""


@dataclass(frozen=True)
class Config:
    """`packages` gives the line on which each is listed."""

    title: str
    summary: str
    edition: str
    language: str
    locale: Locale
    url: str
    colours: dict[str, Colour]
    manuscripts: dict[str, ManuscriptConfig]
    false_sums: list[str]
    errata: list[KnownErratum]
    packages: dict[str, int]
    headings: dict[str, str]
    chapters: list[ChapterConfig]
    warnings: list[str]

    def manuscript_files(self, root: Path) -> dict[str, Sequence[Path]]:
        return {
            name: [root / file.replace("\\", "/") for file in each.files]
            for name, each in self.manuscripts.items()
        }


def read_config(root: Path) -> Config:
    if not (root / FILE).is_file():
        raise Problem(f"{root} has no {FILE}", "Name the folder that holds chapters/.")
    text, typed_book = read_toml(root)
    book = checked_table(text, typed_book, _BOOK_KEYS, required=("title", "chapters"))
    headings = checked_table(text, book.get("headings", {}), dict.fromkeys(HEADED, str), "headings")
    chapters = []
    for folder, table in book["chapters"].items():
        if not isinstance(table, dict) or not re.fullmatch(r"\w[\w -]*", folder):
            raise mistake_at(
                text, folder, f"'{folder}' is not a chapter", "Write [chapters.FOLDER]."
            )
        if not (root / "chapters" / folder).is_dir():
            folders = [path.name for path in (root / "chapters").iterdir() if path.is_dir()]
            raise mistake_at(
                text, folder, f"chapters/{folder} does not exist", suggest(folder, folders)
            )
        table = checked_table(text, table, _CHAPTER_KEYS, folder, required=("number", "title"))
        summary = table.get("summary", "")
        chapters.append(ChapterConfig(folder, table["number"], table["title"], summary))
    if not chapters:
        raise mistake_at(
            text, "chapters", "there are no chapters", "Add a [chapters.FOLDER] table."
        )
    language = _language(text, book.get("language", "en"))
    phrases, untranslated = read_words(root, language)
    in_english = (
        f"there is no translation for '{language}', so {untranslated} of the interface's "
        f"phrases are in English. Translate them in {OWN_WORDS}."
    )
    return Config(
        title=book["title"],
        summary=book.get("summary", ""),
        edition=book.get("edition", ""),
        language=language,
        locale=locale_of(language, phrases),
        url=_url(text, book.get("url", "").strip()),
        colours=PALETTE | _colours(text, book.get("colours", {})),
        manuscripts={
            name: _manuscript(text, name, typed)
            for name, typed in book.get("manuscripts", {}).items()
        },
        false_sums=text_list(text, "false_sums", book["false_sums"])
        if book.get("false_sums")
        else [],
        errata=list(_errata(text, book.get("errata", []), book.get("manuscripts", {}))),
        packages={
            name: text.count("\n", 0, max(0, text.find(name))) + 1
            for name in (
                text_list(text, "packages", book["packages"]) if book.get("packages") else []
            )
        },
        headings={name: phrases[f"heading.{name.replace(' ', '-')}"] for name in HEADED} | headings,
        chapters=sorted(chapters, key=lambda chapter: chapter.number),
        warnings=[in_english] if untranslated else [],
    )


def _manuscript(text: str, name: str, typed: object) -> ManuscriptConfig:
    """Its files alone, or a table. TOML also makes a table of a bare name with a dot, like v1.2."""
    if not isinstance(typed, dict) or not (_MANUSCRIPT_KEYS.keys() & map(str.lower, typed)):
        return ManuscriptConfig(text_list(text, name, typed, "manuscripts"), name)
    listed = {k: [v] if k.lower() == "files" and type(v) is str else v for k, v in typed.items()}
    table = checked_table(text, listed, _MANUSCRIPT_KEYS, name, required=("files",))
    paths, title = text_list(text, "files", table["files"], name), table.get("title", "").strip()
    return ManuscriptConfig(
        paths, title or name, table.get("about", ""), table.get("public", False)
    )


def _errata(text: str, entries: list[Any], editions: Collection[str]) -> Iterator[KnownErratum]:
    headers = [found.start() for found in _ERRATUM_HEADER.finditer(text)]
    if len(headers) != len(entries) or not all(isinstance(each, dict) for each in entries):
        remedy = "Give each a line [[errata]] of its own, as 'companion check' shows."
        raise mistake_at(text, "errata", "these are not errata", remedy)
    for start, typed in zip(headers, entries, strict=True):
        lines_above = text.count("\n", 0, start)
        own = "\n" * lines_above + text[start:]  # so that a mistake is sought from here on
        table = checked_table(own, typed, _ERRATUM_KEYS, "errata", ("where", "printed", "correct"))
        if edition := table.get("edition", "").strip():
            spellings = {name.casefold(): name for name in editions} | {n: n for n in editions}
            table["edition"] = spellings.get(edition) or spellings.get(edition.casefold())
            if not table["edition"]:
                cause = f"there is no edition '{edition}' in [manuscripts]"
                raise mistake_at(own, "edition", cause, suggest(edition, editions), "errata")
        yield KnownErratum(lines_above + 1, **table)


def _language(text: str, tag: str) -> str:
    if not re.fullmatch(LANGUAGE_TAG, tag.strip()):
        raise mistake_at(
            text, "language", f"'{tag}' is not a language tag", 'Write one like "en" or "de".'
        )
    return tag.strip()


def _url(text: str, url: str) -> str:
    """Empty, or ending in a slash."""
    if url and not re.fullmatch(r"(?i)https?://[^\s/?#][^\s?#]*", url):
        remedy = 'Write where the site is published, like "https://example.org/book/".'
        raise mistake_at(text, "url", f"'{url}' is no web address", remedy)
    return url and url.removesuffix("/") + "/"


def _colours(text: str, typed: dict[str, Any]) -> dict[str, Colour]:
    colours = {}
    for name, pair in checked_table(text, typed, dict.fromkeys(PALETTE, list), "colours").items():
        if len(pair) != 2 or not all(re.fullmatch(r"#[\da-fA-F]{6}", str(c)) for c in pair):
            remedy = 'Give one for light pages and one for dark, like ["#07786f", "#45cdbb"].'
            raise mistake_at(text, name, f"'{name}' is not two colours", remedy, "colours")
        colours[name] = Colour(*map(str.lower, pair))
    return colours
