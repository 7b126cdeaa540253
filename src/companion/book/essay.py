"""`lab.md` and `chapter.md`: prose, with illustrations placed between its paragraphs."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from markdown_it.token import Token

from companion.book import files
from companion.book.document import fixed_html, title_of, tokens_of
from companion.book.references import Link, Pages, References
from companion.core.problems import Problem


@dataclass(frozen=True)
class Essay:
    """`after` has the HTML that follows each illustration that it places, by that one's folder."""

    title: str
    opening: str
    after: dict[str, str]
    links: list[Link]
    images: dict[str, bytes]


def read_essay(
    root: Path, file: str, pages: Pages, parts: Collection[str], title: str = ""
) -> Essay:
    """It may place the illustrations in the folders `parts`. Given a `title`, it needs none."""
    references = References(root, file, pages, parts)
    with tokens_of(files.read(root, file), file, references) as tokens:
        if not title or (tokens and tokens[0].tag == "h1"):
            title, tokens = title_of(tokens), tokens[3:]
        after = {name: fixed_html(stretch) for name, stretch in _stretches(tokens).items()}
    return Essay(title, after.pop(""), after, references.links, references.images)


def _stretches(tokens: list[Token]) -> dict[str, list[Token]]:
    """By the illustration that each follows; the first is under ""."""
    stretch: list[Token] = []
    stretches, rest = {"": stretch}, iter(tokens)
    for token in rest:
        inline = [child for child in token.children or [] if child.type != "softbreak"]
        if not (placed := [child for child in inline if child.type == "part"]):
            stretch.append(token)
            continue
        if placed != inline or token.level != 1 or stretch.pop().type != "paragraph_open":
            remedy = "Give it a line of its own, between blank ones."
            raise Problem("an illustration stands inside text", remedy, line=placed[0].meta["line"])
        next(rest)  # the paragraph's end
        for part in placed:
            if part.content in stretches:
                cause = "this illustration is placed twice"
                raise Problem(cause, "Keep one.", line=part.meta["line"])
            stretches[part.content] = stretch = []
    return stretches
