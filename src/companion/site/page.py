"""An illustration at its default setting, as the templates see it."""

from functools import cached_property
from urllib.parse import quote

from markupsafe import Markup

from companion.book.entry import Entry
from companion.book.markup import plain_text
from companion.cache import digest
from companion.core.plot.shapes import Drawing, Ellipse
from companion.core.plot.svg import svg
from companion.core.plot.tex import as_html, plain
from companion.runtime.pack import PACKAGE_PREFIX
from companion.site.rendered import Rendered


class Page:
    """`heavy` says that it imports one of the book's further packages."""

    lettered, plain = staticmethod(as_html), staticmethod(plain)

    def __init__(self, entry: Entry, rendered: Rendered, packs: list[str]) -> None:
        self.entry, self.rendered = entry, rendered
        self.path, self.address, self.document = entry.path, entry.address, entry.document
        self.anchor = quote(entry.path.rpartition("/")[2])
        self.controls, self.defaults = rendered.controls, rendered.defaults
        self.guesses, self.tested, self.fields = rendered.guesses, rendered.tested, rendered.fields
        self.longest, self.packs = rendered.longest, packs
        self.heavy = any(pack.startswith(PACKAGE_PREFIX) for pack in self.packs)
        self.dragged = [name for name, c in self.controls.items() if c.is_folded and not c.follows]
        self.precomputed = bool(entry.precomputed)
        self.frames = rendered.frames_path
        self.live = set(rendered.frame)
        fixed = {name: part["template"] for name, part in entry.document.parts.items()}
        html = fixed | rendered.invitation | rendered.frame
        self.html = {name: Markup(text) for name, text in html.items()}
        self.summary = plain_text(html.get("question", html["description"]))

    @cached_property
    def data(self) -> dict[str, object]:
        bundle = self.rendered.bundle
        if self.precomputed:
            return {"key": digest(bundle), "precomputed": True}
        return {"key": digest(bundle), "bundle": bundle, "heavy": self.heavy}

    @property
    def first_panel(self) -> Markup:
        first = self.rendered.figure.drawings[0]
        return Markup(first.html or svg(first))

    def qr_code(self, site: str) -> Markup:
        """Dark on white in either theme, as a scanner expects."""
        import segno  # most pages have none

        code = segno.make_qr(site + self.address, error="M")
        return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))

    @cached_property
    def thumbnail(self) -> Markup:
        """The first panel that shows something without its words, or else the first with them."""
        drawings = self.rendered.figure.drawings
        return Markup(svg(next(filter(_has_ink, map(_wordless, drawings)), drawings[0])))


def _has_ink(drawing: Drawing) -> bool:
    return any(isinstance(mark, Ellipse) or mark.runs for mark in (*drawing.marks, *drawing.front))


def _wordless(drawing: Drawing) -> Drawing:
    axes = [shape for shape in drawing.backdrop if shape.style in ("grid", "rule")]
    marks = [mark for mark in drawing.marks if not (mark.role and mark.role.answer)]
    front = tuple(dot for dot in drawing.front if not (dot.role and dot.role.answer))
    return drawing._replace(labels=[], backdrop=axes, marks=marks, front=front)
