"""TeX in a label. A label can change with every frame, so the browser's Python must set it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from companion.core.problems import Problem, suggest

SCRIPT_SIZE = 0.75
SCRIPT_SHIFTS = {1: -0.36, 0: 0.0, -1: 0.2}  # in ems of the line, downwards

# As in prose, "$5 or $10" holds no equation.
_MATHS = re.compile(r"(?<!\\)\$(?! )(.+?)(?<![ \\])\$(?!\d)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.")


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "varsigma sigma tau upsilon varphi chi psi omega partial epsilon vartheta "
    "varkappa phi varrho varpi"
)
_SPACED = _pairs(
    "times × cdot · div ÷ pm ± mp ∓ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ sim ∼ "
    "simeq ≃ equiv ≡ propto ∝ in ∈ notin ∉ subset ⊂ cup ∪ cap ∩ to → rightarrow → leftarrow ← "
    "mapsto ↦ ll ≪ gg ≫ Rightarrow ⇒ leftrightarrow ↔ mid | otimes ⊗ oplus ⊕ perp ⊥ "
    "= = < < > > + + - −"
)
_SIGNS = {
    **{name: chr(0x1D6FC + place) for place, name in enumerate(_GREEK.split())},
    **_pairs(
        "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω infty ∞ nabla ∇ "
        "sum ∑ prod ∏ int ∫ ell ℓ hbar ℏ circ ∘ degree ° prime ′ dots … ldots … cdots ⋯ top ⊤ "
        "langle ⟨ rangle ⟩ vert | lvert | rvert | | ‖ lVert ‖ rVert ‖ star ⋆ ast ∗ dagger † "
        "emptyset ∅ angle ∠ AA Å % % $ $ & & # # _ _ { { } }"
    ),
    **dict.fromkeys((",", ";", ":", " ", "quad", "qquad"), " "),
    **dict.fromkeys(("!", "left", "right", "big", "Big", "displaystyle"), ""),
}
_FUNCTIONS = "sin cos tan sinh cosh tanh arcsin arccos arctan log ln exp min max lim det arg Pr"
_ACCENTS = {"hat": "\u0302", "bar": "\u0304", "tilde": "\u0303", "vec": "\u20d7", "dot": "\u0307"}
_ACCENTS |= {"widehat": "\u0302", "overline": "\u0304", "widetilde": "\u0303", "ddot": "\u0308"}
# Where each alphabet's A is in Unicode, and the letters that are elsewhere.
_ALPHABETS = {
    "mathit": (0x1D434, _pairs("h ℎ")),
    "mathbf": (0x1D400, {}),
    "boldsymbol": (0x1D468, {}),
    "mathcal": (0x1D49C, _pairs("B ℬ E ℰ F ℱ H ℋ I ℐ L ℒ M ℳ R ℛ e ℯ g ℊ o ℴ")),
    "mathbb": (0x1D538, _pairs("C ℂ H ℍ N ℕ P ℙ Q ℚ R ℝ Z ℤ")),
}
_UPRIGHT = ("mathrm", "operatorname", "mathsf", "mathdefault", "mathregular", "text", "textrm")


class Span(NamedTuple):
    """`level` is 1 if it is raised, and -1 if it is lowered."""

    text: str
    level: int = 0


@lru_cache(maxsize=1024)
def spans(label: str) -> tuple[Span, ...]:
    """Of a label that may hold `$TeX$`."""
    if "$" not in label:
        return (Span(label),)
    pieces: list[Span] = []
    for number, text in enumerate(_MATHS.split(label)):
        if number % 2:
            pieces += _group(iter(_TOKEN.findall(text.replace(r"^\circ", "°"))), "mathit", 0)
        else:
            pieces.append(Span(text.replace(r"\$", "$")))
    levels = groupby((piece for piece in pieces if piece.text), key=lambda piece: piece.level)
    return tuple(Span("".join(piece.text for piece in run), level) for level, run in levels)


def plain(label: str) -> str:
    """For where nothing can be raised: a list of options, or a screen reader."""
    return "".join(["", "^", "_"][level] + text for text, level in spans(label))


def as_html(label: str) -> Markup:
    tags = {0: "{}", 1: "<sup>{}</sup>", -1: "<sub>{}</sub>"}
    return Markup().join(Markup(tags[level]).format(text) for text, level in spans(label))


def _group(tokens: Iterator[str], alphabet: str, level: int) -> list[Span]:
    """As far as the closing brace, or the end."""
    found: list[Span] = []
    for token in tokens:
        if token == "}":
            break
        sign = "" if alphabet == "text" else _SPACED.get(token.removeprefix("\\"))
        if sign:  # one that follows nothing, or a bracket, or another sign, belongs to what is next
            is_between = found and not level and not found[-1].text.endswith((" ", "(", "["))
            found.append(Span(f" {sign} " if is_between else sign, level))
        elif token != " " or alphabet == "text":
            found += _atom(token, tokens, alphabet, level)
    return found


def _atom(token: str, tokens: Iterator[str], alphabet: str, level: int) -> list[Span]:
    def argument(alphabet: str = alphabet, level: int = level) -> list[Span]:
        first = next((each for each in tokens if each != " "), "")
        if first == "{":
            return _group(tokens, alphabet, level)
        return _atom(first.replace("-", "−"), tokens, alphabet, level)

    def bracketed(inner: list[Span]) -> list[Span]:
        is_one = re.fullmatch(r"\w*", "".join(text for text, _ in inner))
        return inner if is_one else [Span("(", level), *inner, Span(")", level)]

    if token == "{":
        return _group(tokens, alphabet, level)
    if token in ("^", "_"):
        return argument(level=level or (1 if token == "^" else -1))
    if not token.startswith("\\"):
        return [
            Span({"'": "′", "~": " ", ",": ",\u2009"}.get(token) or _letter(token, alphabet), level)
        ]
    name = token[1:]
    if name in _SIGNS or name in _SPACED:
        return [Span(_SIGNS.get(name, _SPACED.get(name, "")), level)]
    if name in _FUNCTIONS.split():
        return [Span(f"{name}\u2009", level)]
    if name in _ALPHABETS or name in _UPRIGHT:
        return argument("text" if name.startswith("text") else name)
    if name in _ACCENTS:
        return [*argument(), Span(_ACCENTS[name], level)]
    if name in ("frac", "tfrac", "dfrac"):
        return [*bracketed(argument()), Span("/", level), *bracketed(argument())]
    if name == "sqrt":
        return [Span("√", level), *bracketed(argument())]
    known = [*_SIGNS, *_SPACED, *_ACCENTS, *_ALPHABETS, *_UPRIGHT, "frac", "sqrt"]
    hint = suggest(name, known)
    remedy = (
        hint if hint.startswith("Did") else "Type the sign itself, or put the equation in prose."
    )
    raise Problem(f"a label cannot show the TeX command {token}", remedy)


def _letter(character: str, alphabet: str) -> str:
    if alphabet not in _ALPHABETS or not (character.isascii() and character.isalpha()):
        return character
    first, elsewhere = _ALPHABETS[alphabet]
    place = ord(character.lower()) - ord("a") + 26 * character.islower()
    return elsewhere.get(character) or chr(first + place)
