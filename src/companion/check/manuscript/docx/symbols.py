"""Characters of Word's symbol fonts, which stand in Unicode's private area."""

import re

from companion.core.reading.keys import ILLEGIBLE

# Adobe's Symbol font, from code 0x20 and from code 0xA1.
_LOW = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
    "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑"
_SYMBOL = {
    area + code: character
    for area in (0, 0xF000)
    for first, characters in ((0x20, _LOW), (0xA1, _HIGH))
    for code, character in enumerate(characters, first)
}
_PRIVATE = re.compile("[\ue000-\uf8ff]")


def shown(text: str, font: str) -> str:
    """With ILLEGIBLE for each character whose shape only its font knows."""
    if font == "Symbol":
        text = text.translate(_SYMBOL)
    return text if text.isascii() else _PRIVATE.sub(ILLEGIBLE, text)


def coded(code: str, font: str) -> str:
    """Of a character given by its hexadecimal code."""
    if not re.fullmatch("[0-9a-fA-F]{1,4}", code):
        return ILLEGIBLE
    return shown(chr(int(code, 16) | 0xF000 if len(code.lstrip("0")) < 3 else int(code, 16)), font)
